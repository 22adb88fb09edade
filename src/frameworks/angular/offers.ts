/** What Angular's templates name: selectors, pipes, inputs, outputs, and the members of components and of their data. */
import type { SymbolFact } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import { membersIn, type Offer, type OfferRule, type Spot, type TextsWith } from "../../facts/offers.ts";

/** An interpolation, a bound attribute or the head of a block, up to a name in it. */
const IN_EXPRESSION =
  /(\{\{((?!\}\})[\s\S])*|\s[[(*][\w.@()[\]-]+=("[^"]*|'[^']*)|@(if|else if|for|switch|case|defer)\s*\([^{]*|@let\s[^;]*)$/;
const SELECTED = /[\w)\]$]\s*[?!]?\.$/;
const TYPE = /\binterface (\w+)[^}]*|\b(?:class|type) (\w+)[^{;]*/g;
const BINDS = /@(?:In|Out)put\(\s*(?:['"]([\w-]+))?|=\s*(input|output(?:FromObservable)?|model)(?:\.required)?\s*[<(]/;

export const offers: OfferRule = ({ path, text, symbols }) => {
  if (!path.endsWith(".ts")) return [];
  const lines = text.split("\n");
  const textOf = ({ start, end }: SymbolFact): string => lines.slice(start - 1, end).join("\n");
  const classes = text.includes("@angular/core") ? symbols.filter(({ kind }) => kind === "class") : [];
  const heads = new Map(classes.map((type) => [type, textOf(type).split(`class ${type.name}`, 1)[0]!]));
  return [
    ...[...heads].flatMap(([type, head]) => declaredBy(type, head)),
    ...membersIn(symbols).flatMap(([member, owner]) => {
      const { name, qualified } = member;
      const head = heads.get(owner);
      const code = head === undefined ? "" : textOf(member);
      const [binds, given, maker] = member.kind === "field" || /^\s*@/.test(code) ? (BINDS.exec(code) ?? []) : [];
      const bound = given ?? /\balias:\s*['"]([\w-]+)/.exec(code)?.[1] ?? name;
      const names = !binds ? [] : maker === "model" ? [bound, `${bound}Change`] : [bound];
      return [memberOffer(member, owner, head), ...names.map((word) => bindingOffer(word, qualified, head!))];
    }),
  ];
};

function declaredBy({ name }: SymbolFact, head: string): Offer[] {
  const pipe = /@Pipe\([\s\S]*?\bname:\s*['"](\w+)/.exec(head)?.[1];
  const listed = [...head.matchAll(/\b(?:in|out)puts:\s*\[([^\]]*)/g)].flatMap(
    ([, list]) => list!.match(/\w+(?=['"])/g) ?? [],
  );
  return [
    ...selectorsIn(head).map((word) =>
      offer("selector", word, `the selector ${word}`, (spot) =>
        spot.before.endsWith("<") ? /^[\s/>]/.test(spot.after) : isAttribute(spot),
      ),
    ),
    ...(pipe ? [offer("pipe", pipe, `the pipe ${pipe}`, ({ before }) => /[^|]\|\s*$/.test(before))] : []),
    ...listed.map((word) => bindingOffer(word, `${name}.${word}`, head)),
  ];
}

/** Of `button[tin], app-tin`: `tin` and `app-tin`. */
function selectorsIn(head: string): string[] {
  const written = /\bselector:\s*(['"`])([\s\S]*?)\1/.exec(head)?.[2] ?? "";
  return written.split(",").flatMap((one) => /\[([\w-]+)/.exec(one)?.[1] ?? /^[\w-]+/.exec(one.trim())?.[0] ?? []);
}

/** A base has no selector, and lends its inputs to any component. */
function bindingOffer(word: string, subject: string, head: string): Offer {
  const selectors = selectorsIn(head);
  return offer("binding", word, subject, (spot) => {
    if (!isAttribute(spot)) return false;
    const names = (tagBefore(spot) + word + spot.after.split(/<[a-z/]/i, 1)[0]).split(/[^\w-]+/);
    return selectors.length > 0 ? selectors.some((one) => names.includes(one)) : !!names[1]?.includes("-");
  });
}

function memberOffer({ name, qualified }: SymbolFact, owner: SymbolFact, head: string | undefined): Offer {
  const ownTemplate = baseName(/\btemplateUrl:\s*['"`]([^'"`]+)/.exec(head ?? "")?.[1] ?? "");
  const isBase = owner.kind === "class" && !/@(Component|Injectable|Pipe)\(/.test(head ?? "");
  let kin: string[] | undefined;
  return offer("member", name, qualified, (spot, textsWith) => {
    const { path, before, after } = spot;
    if (/['"-]$/.test(before) && /^['"-]/.test(after)) return false;
    if (!IN_EXPRESSION.test(before)) return false;
    const host = hostOf(spot, textsWith);
    // The type of what a member is read from is not known, so a common name takes a component that knows its owner.
    if (SELECTED.test(before) && !before.endsWith("this.")) {
      kin ??= kinOf(owner.name, textsWith);
      return host.includes("@Component(") && (/[a-z\d][A-Z]/.test(name) || kin.some((type) => has(host, type)));
    }
    if (/[{,]\s*$/.test(before) && after.startsWith(":")) return false;
    if (has(host, `class ${owner.name}`)) return path.endsWith(".ts") || baseName(path) === ownTemplate;
    const isInherited = has(host, `extends ${owner.name}`) || (isBase && /\bclass \w+\S*\s+extends\b/.test(host));
    return isInherited && !has(host, name);
  });
}

/** A type, those that extend it, and the shapes that hold one. */
function kinOf(type: string, textsWith: TextsWith): string[] {
  const declared = textsWith(type).flatMap(({ text }) => [...text.matchAll(TYPE)]);
  return [type, ...declared.flatMap(([whole, shape, heir]) => (has(whole, type) ? (shape ?? heir)! : []))];
}

/** The code of the components that a template belongs to. */
function hostOf({ path, text }: Spot, textsWith: TextsWith): string {
  if (path.endsWith(".ts")) return text;
  const name = baseName(path);
  const hosts = textsWith(name).filter((one) => [..."/'\""].some((mark) => one.text.includes(mark + name)));
  return hosts.flatMap((one) => (one.path.endsWith(".ts") ? one.text : [])).join("\n");
}

function has(code: string, words: string): boolean {
  return ` ${code.replace(/[^\w$]+/g, " ")} `.includes(` ${words} `);
}

function isAttribute(spot: Spot): boolean {
  const isNamed = /\s(\[\(?|\(|\*)?$/.test(spot.before) && /^[\])=\s/>]/.test(spot.after);
  return isNamed && /^<[^>"]*$/.test(tagBefore(spot).replace(/"[^"]*"/g, ""));
}

/** From the last opening tag on. */
function tagBefore({ text, start }: Spot): string {
  let at = text.lastIndexOf("<", start);
  while (at > 0 && !/[a-z]/i.test(text[at + 1]!)) at = text.lastIndexOf("<", at - 1);
  return text.slice(Math.max(0, at), start);
}

function offer(sort: string, word: string, subject: string, isUse: Offer["isUse"]): Offer {
  return {
    id: `angular ${sort} ${word}`,
    subject,
    words: [word],
    isUse: (spot, textsWith) => isInTemplate(spot) && isUse(spot, textsWith),
  };
}

function isInTemplate({ path, text, start }: Spot): boolean {
  if (!path.endsWith(".ts")) return /\.(html|svg)$/.test(path);
  const opening = text.lastIndexOf("template:", start);
  return opening >= 0 && /^template:\s*(`[^`]*|'[^'\n]*|"[^"\n]*)$/.test(text.slice(opening, start));
}
