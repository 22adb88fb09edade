/** What a module provides, exports and imports, for the constructors that ask for it. */
import type { Offer, OfferRule, Spot, TextsWith } from "../../facts/offers.ts";

const LISTS = { providers: "provider", exports: "export", imports: "import" };
/** Modules may export one another in a ring. */
const MAX_DEPTH = 4;

export const offers: OfferRule = ({ text }) => {
  const module = text.includes("@nestjs/common") && /@Module\([\s\S]*?\bclass (\w+)/.exec(text)?.[1];
  if (!module) return [];
  return Object.entries(LISTS).flatMap(([key, noun]) =>
    listed(text, key).map((name): Offer => {
      const members = [...listed(text, "providers"), ...listed(text, "controllers")];
      return {
        id: `nestjs ${module} ${key} ${name}`,
        subject: `the ${noun} ${name} of ${module}`,
        words: (textsWith) => tokensOf(name, textsWith),
        isUse(spot, textsWith) {
          const taker = injectedInto(spot);
          return (
            !!taker &&
            (key === "exports" || members.includes(taker) || listed(text, "exports").includes(name)) &&
            isUnmet(taker, spot.word, textsWith)
          );
        },
      };
    }),
  );
};

/** The names in a module's lists under a key, but for the arguments of calls, and what a provider is made from. */
function listed(module: string, key: string): string[] {
  const code = module.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "").replace(/forwardRef\(\(\) => (\w+)\)/g, "$1");
  const names = [...code.matchAll(new RegExp(`\\b${key}:\\s*\\[`, "g"))].flatMap(({ 0: opening, index }) => {
    const found: string[] = [];
    let depth = 1;
    for (const [token, provided] of code
      .slice(index + opening.length)
      .matchAll(/\bprovide:\s*['"]?(\w+)|\.?\w+|[()[\]{}]/g)) {
      if ("([{".includes(token)) depth++;
      else if (")]}".includes(token) && --depth === 0) break;
      else if (provided || (depth === 1 && /^\w/.test(token))) found.push(provided ?? token);
    }
    return found;
  });
  return [...new Set(names)];
}

function modulesWith(name: string, textsWith: TextsWith): string[] {
  return textsWith(name).flatMap(({ text }) => (text.includes("@Module(") ? text : []));
}

/** What one of the project's modules exports, or else the name itself. */
function tokensOf(name: string, textsWith: TextsWith, depth = 0): string[] {
  const module = modulesWith(name, textsWith).find((text) => new RegExp(`\\bclass ${name}\\b`).test(text));
  return module && depth < MAX_DEPTH
    ? listed(module, "exports").flatMap((one) => tokensOf(one, textsWith, depth + 1))
    : [name];
}

/** The class whose constructor asks for the word. */
function injectedInto({ text, start, before }: Spot): string | undefined {
  if (!/(\w:\s*|@Inject\(['"]?)$/.test(before) || /@Optional\(\)[^,]*$/.test(before)) return undefined;
  const above = text.slice(0, start);
  const opening = above.lastIndexOf("constructor(");
  if (opening < 0 || /\)\s*\{/.test(above.slice(opening))) return undefined;
  return above.match(/(?<=\bclass )\w+/g)?.at(-1);
}

function isUnmet(taker: string, token: string, textsWith: TextsWith): boolean {
  const isGlobal = (text: string) => /@Global\(|global: true/.test(text) && listed(text, "exports").includes(token);
  if (modulesWith(token, textsWith).some(isGlobal)) return false;
  return modulesWith(taker, textsWith).some((text) => {
    const provided = listed(text, "providers");
    if (![...provided, ...listed(text, "controllers")].includes(taker) || provided.includes(token)) return false;
    return !listed(text, "imports").some((name) => tokensOf(name, textsWith).includes(token));
  });
}
