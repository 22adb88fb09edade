/** What is found by a name that nothing declares: a field's validator, and an attribute that is set on the application. */
import { membersIn, type Offer, type OfferRule } from "../../facts/offers.ts";

/** WTForms, Django's forms and Django REST framework's serializers each look for some of these. */
const HOOKS = ["validate", "filter", "clean", "get"];

export const offers: OfferRule = ({ path, text, symbols }) => {
  if (!path.endsWith(".py")) return [];
  const fields = membersIn(symbols).filter(([{ kind, signature }]) => kind === "field" && /Field\(/.test(signature));
  const attributes = /\b(flask|quart)\b/.test(text)
    ? (text.match(/(?<=^[ \t]*(?:app|g)\.)\w+(?= *=[^=])/gm) ?? [])
    : [];
  return [
    ...fields.flatMap(([{ name, qualified, signature }, owner]): Offer | [] => {
      if (/\bmodels\./.test(signature)) return [];
      return {
        id: `form field ${name}`,
        subject: qualified,
        words: HOOKS.flatMap((hook) => (hook !== "get" || /MethodField/.test(signature) ? `${hook}_${name}` : [])),
        isUse(spot) {
          const head = spot.text
            .slice(0, spot.start)
            .match(/^[ \t]*class \w+\([^)]*/gm)
            ?.findLast((one) => !/class Meta\b/.test(one));
          const [own, ...bases] = head?.match(/\w+/g)?.slice(1) ?? [];
          return (
            spot.before.endsWith("def ") && (bases.includes(owner.name) || (own === owner.name && spot.path === path))
          );
        },
      };
    }),
    ...[...new Set(attributes)].map(
      (name): Offer => ({
        id: `flask attribute ${name}`,
        subject: `the attribute ${name}`,
        words: [name],
        isUse: ({ before, after }) => /\b((current_)?app|g)\.$/.test(before) && !/^ *=[^=]/.test(after),
      }),
    ),
  ];
};
