/** How the client that is generated from a schema spells its models, enums and fields. */
import { uncapitalized } from "../../src/base/cases.ts";
import { isScript, membersIn, type Offer, type OfferRule } from "../../src/facts/offers.ts";

const TYPES =
  `Select Include GetPayload WhereInput WhereUniqueInput OrderByWithRelationInput CreateInput CreateManyInput
  UpdateInput UncheckedCreateInput UncheckedUpdateInput FindManyArgs`.split(/\s+/);
const QUERY = /^\s*\.(find(Many|Unique|First)|create|update|upsert|delete|count|aggregate|groupBy)\w*\(/;

export const offers: OfferRule = ({ path, symbols }) => {
  if (!path.endsWith(".prisma")) return [];
  const types = symbols.filter(({ kind }) => kind === "struct" || kind === "enum");
  return [
    ...types.map(
      ({ name }): Offer => ({
        id: `prisma ${name}`,
        subject: name,
        words: [name, uncapitalized(name), ...TYPES.map((end) => name + end)],
        isUse({ path, text, word, before, after }) {
          if (!isScript(path)) return false;
          if (word === uncapitalized(name) && before.endsWith(".")) return QUERY.test(after);
          return (
            /\b(Prisma|\$Enums)\.$/.test(before) ||
            (word === name && importsType(text, name) && /^[\w\s,]*\}\s*from\s*\S*prisma/.test(after))
          );
        },
      }),
    ),
    ...membersIn(symbols).map(
      ([{ name, qualified }, owner]): Offer => ({
        id: `prisma ${qualified}`,
        partOf: `prisma ${owner.name}`,
        subject: qualified,
        words: [name],
        isUse({ path, text, before, after }) {
          if (!isScript(path)) return false;
          if (owner.kind === "enum") return before.endsWith(`${owner.name}.`);
          const isQueried = text
            .split(`.${uncapitalized(owner.name)}`)
            .slice(1)
            .some((rest) => QUERY.test(rest));
          const isKey = before.endsWith(".") || (/[{,]\s*$/.test(before) && /^\s*[:,}]/.test(after));
          return isKey && (isQueried || importsType(text, owner.name));
        },
      }),
    ),
  ];
};

function importsType(text: string, name: string): boolean {
  return [...text.matchAll(/\{([\w\s,]*)\}\s*from\s*\S*prisma/g)].some(([, names]) =>
    names!.split(/\W+/).includes(name),
  );
}
