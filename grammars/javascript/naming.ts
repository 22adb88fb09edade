/** What a new name means for JavaScript and TypeScript, and for the components that hold them. */
import { kebab } from "../../src/base/cases.ts";
import type { Token } from "../../src/facts/facts.ts";
import { asPair, type Form, type Longhand, type Naming, pairAround } from "../../src/facts/naming.ts";

export const naming: Naming = {
  name: /^#?[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  keywords: "constructor",
  whyUnfit({ name: old, kind, parent }, name) {
    if (old.startsWith("#") !== name.startsWith("#"))
      return "a # makes a member private, and can be neither added nor dropped";
    const isMember = parent >= 0 && (kind === "method" || kind === "field");
    return !isMember && RESERVED.test(name) ? "it is a keyword" : undefined;
  },
  protocol:
    /^(?:(?:public|static|async) )*(constructor|toJSON|toString|valueOf|then)\b|^export (async )?function (generateStaticParams|generateMetadata|getStaticPaths)\(/,
  inherited:
    /\b(render|component(Did|Will)\w+|shouldComponentUpdate|getDerivedState\w+|ng[A-Z]\w+|\w+edCallback|_(read|write|transform|flush|final|destroy))\(/,
  override: /\boverride\b/,
  isDuckTyped: true,
  longhand(token, { path, text }) {
    if (token.nodes[0]?.type.startsWith("shorthand_property_identifier")) return asPair(token);
    const isBound =
      /\.vue$/i.test(path) && /\s(v-bind)?:$/.test(textBefore(token, text)) && /[\s/>]/.test(text[token.end] ?? "");
    if (isBound) return { start: token.start, end: token.end, write: (key, value) => `${key}="${value}"` };
    return MARKUP.test(path) ? attributeAt(token, text) : undefined;
  },
  shorthand(token, { path, text }) {
    const key = MARKUP.test(path) && text[token.end] === "}" && /(?<=\s)(\w+)=\{$/.exec(textBefore(token, text));
    if (!key) return pairAround(token, text, /^pair(_pattern)?$/);
    const halves = [key[1]!, text.slice(token.start, token.end)];
    return { start: token.start - key[0].length, end: token.end + 1, halves, write: (name) => `{${name}}` };
  },
  moduleOf: (path) => /^(.*?)(\.d\.[cm]?ts|\.[cm]?jsx?)$/i.exec(path)?.[1] ?? path,
  forms(name, { symbol: { kind, signature, name: old, parent }, path }) {
    const component = /([^/]*)\.(vue|svelte|astro)$/i.exec(path)?.[1];
    if (component && (kind === "field" || /^export let\b/.test(signature))) return attributesFor(name, component);
    if (parent >= 0 && !component) return [];
    const isDirective = /^v[A-Z]/.test(old);
    if (!isDirective && !/^[A-Z].*[A-Z]/.test(old)) return [];
    const before = isDirective ? /\s$/ : /<\/?$/;
    return [{ text: kebab(name), before, after: /^(?![\w-])/, mayBeIn: (path) => /\.vue$/i.test(path), follows: true }];
  },
  // A type's fields often describe JSON, and a decorated one a column.
  isExposed: ({ symbol, head, owner }) =>
    symbol.kind === "field" &&
    (head.startsWith("@") ||
      (/^(interface|type)$/.test(owner?.kind ?? "") && !/Props$|Options$/.test(owner!.name) && !head.includes("=>"))),
  exportingHook: "setup",
};

const RESERVED =
  /^(await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|false|finally|for|function|if|implements|import|in|instanceof|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|typeof|undefined|var|void|while|with|yield|eval|arguments)$/;
const MARKUP = /\.(svelte|astro)$/i;
const TAG_REACH = 2000;

function textBefore({ start }: Token, text: string): string {
  return text.slice(Math.max(0, start - TAG_REACH), start);
}

/** `<Row {item}>` and `bind:item` name an attribute too. */
function attributeAt(token: Token, text: string): Longhand | undefined {
  const { start, end } = token;
  const before = textBefore(token, text);
  const write = (key: string, value: string) => `${key}={${value}}`;
  if (/\s(bind|class|style):$/.test(before) && text[end] !== "=") return { start, end, write };
  const isInTag = /<[\w.:-]+\s[^<>]*$/.test(before.replace(/\{[^{}]*\}|"[^"]*"/g, '""'));
  return isInTag && /\s\{$/.test(before) && text[end] === "}" ? { start: start - 1, end: end + 1, write } : undefined;
}

/** How the users of a component give it a prop. */
function attributesFor(name: string, component: string): Form[] {
  const mayBeIn = (path: string, text: string) =>
    /\.(vue|svelte|astro|html)$/i.test(path) && (text.includes(component) || text.includes(kebab(component)));
  const around = { before: /\s(:|\{|bind:|v-bind:|v-model:)?$/, after: /^(=|\}|\s*\/?>|\r?\n|\s+[:@\w-]+=)/, mayBeIn };
  return [name, kebab(name)].map((text) => ({ ...around, text }));
}
