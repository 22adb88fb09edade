/** Reads a component's tag from the text. Only `check` asks, so an index holds no attribute. */
import type { Lines } from "../../src/base/lines.ts";
import { matchAt } from "../../src/extract/scanning/text.ts";
import type { ComponentTag } from "../../src/facts/strictness.ts";
import { type Dialect, type Element, Markup } from "../typescript/markup.ts";
import { tagName } from "./components.ts";

/** The framework's own, and those that a library adds to every tag. */
const RESERVED = /^(key|ref|css|tw|sx|slot|(data|aria)-.*|.*:.*)$/;
const MAX_NESTING = 32;

export function tagsNamed(name: string, line: number, lines: Lines, path: string): ComponentTag[] {
  const { text } = lines;
  const isVue = /\.vue$/i.test(path);
  return [...lines.slice(line).matchAll(/<(?:[\w$]+\.)*([\w$-]+)(?=[\s/<>]|$)/g)].flatMap(
    (match): ComponentTag | [] => {
      if (isVue ? tagName(match[1]!) !== tagName(name) : match[1] !== name) return [];
      const start = lines.startOf(line) + match.index;
      const element: Element = { name, start, end: pastTypeArguments(text, start + match[0].length), attributes: [] };
      const { end, isSpread } = readTag(text, element, isVue);
      const isSingle = text[end - 1] === "/";
      // Anything else is a type's argument.
      if (text[end] !== ">" || (!isSingle && !text.includes(`</${match[0].slice(1)}`, end))) return [];
      if (!isSingle && /[\w$]/.test(text[start - 1] ?? "") && !/\s[\w-]+=/.test(text.slice(start, end))) return [];
      const tag: ComponentTag = { given: new Map(), implied: isSingle ? [] : ["children"], isSpread };
      for (const { name: written, start: at } of element.attributes) {
        const prop = isVue ? vueProp(written) : written.replace(/^bind:/, "");
        if (isVue && /^v-bind$|^(v-bind)?:\[/.test(written)) tag.isSpread = true;
        else if (RESERVED.test(prop)) tag.implied.push(prop);
        else tag.given.set(prop, lines.lineAt(at));
      }
      if (!isSingle)
        for (const [, snippet] of text.slice(end).matchAll(/\{#snippet (\w+)/g)) tag.implied.push(snippet!);
      return tag;
    },
  );
}

/** `{name}` is an attribute too. */
function readTag(text: string, element: Element, isVue: boolean): { end: number; isSpread: boolean } {
  const markup = new Markup(text);
  let [nesting, isSpread] = [0, false];
  const dialect: Dialect = {
    opener: isVue ? "{{" : "{",
    code: (at) => {
      const isBare = nesting === 0 && !/=\s*$/.test(text.slice(Math.max(0, at - 40), at));
      const [, dots, name] = (isBare && matchAt(/\{\s*(?:(\.\.\.)|([\w$]+)\s*\})/y, text, at)) || [];
      if (dots) isSpread = true;
      if (name) element.attributes.push({ name, start: at, end: at, value: undefined });
      const end = markup.closerOf(at, (from) => {
        if (++nesting > MAX_NESTING) return text.length;
        const past = markup.read({ start: from, end: text.length }, dialect, true);
        nesting--;
        return Math.max(past, from + 1);
      });
      return end < 0 ? text.length : end + 1;
    },
    comments: !isVue,
  };
  const end = markup.attributes(element, dialect);
  return { end, isSpread };
}

function pastTypeArguments(text: string, at: number): number {
  return at + (matchAt(/<(?:=>|[^<>]|<[^<>]*>)*>/y, text, at)?.[0].length ?? 0);
}

function vueProp(written: string): string {
  const name = written
    .replace(/\..*/, "")
    .replace(/^v-model$/, "modelValue")
    .replace(/^(v-on:|@)/, "on-")
    .replace(/^(v-bind|v-model)?:/, "");
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}
