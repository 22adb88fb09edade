/** Astro: the frontmatter and the markup are one module, and the scripts, which run in the browser, are another. */
import type { Lines } from "../../src/base/lines.ts";
import type { Language, Region, Scanned } from "../../src/extract/language.ts";
import { tagsOf } from "../../src/extract/scanning/tags.ts";
import { local } from "../../src/facts/expr.ts";
import { UNKNOWN } from "../../src/facts/facts.ts";
import { linking } from "../javascript/imports.ts";
import { declareProps, propsTakenFrom } from "../javascript/props.ts";
import { componentFacts, scriptRegion, withRules } from "../typescript/component.ts";
import { typescriptSyntax } from "../typescript/language.ts";
import { type Dialect, Markup } from "../typescript/markup.ts";
import { marked } from "../typescript/markup-rules.ts";

const server = withRules(typescriptSyntax, {
  with_statement: marked(),
  program: (node, x) => {
    x.visitChildren(node);
    const declared = x.fileScope.own("Props");
    declareProps(node, x).push(
      declared ? x.site(local(declared), node) : (propsTakenFrom(/^Astro\.props\b/, node, x) ?? UNKNOWN),
    );
  },
});
const FRONTMATTER = /^(\s*(?:<!--.*?-->\s*)?---)(.*?\n)[ \t]*---/s;
const MAX_NESTING = 32;

export const astro: Language = {
  name: "astro",
  extensions: [".astro"],
  guests: [server, typescriptSyntax],
  linking,
  scan,
};

function scan(lines: Lines, path: string): Scanned {
  const { text } = lines;
  const [whole = "", fence = "", frontmatter = ""] = FRONTMATTER.exec(text) ?? [];
  const markup = new Markup(text, server);
  markup.regions.push({ guest: server, start: fence.length, end: fence.length + frontmatter.length, after: ";" });
  const scripts: Region[] = [];
  let nesting = 0;
  const dialect: Dialect = {
    opener: "{",
    verbatim: "is:raw",
    element: (element) => {
      if (/^([A-Z][\w$]*|[\w$]+(\.[\w$]+)+)$/.test(element.name)) markup.expression(element);
    },
    code: (at) => {
      const first = markup.regions.length;
      let [start, before] = [at + 1, "with($markup)["];
      // Elements in an expression become a function that holds their code.
      const end = markup.closerOf(at, (from) => {
        if (nesting >= MAX_NESTING) return text.length;
        markup.write(before, { start, end: from }, "(()=>{");
        nesting++;
        [start, before] = [markup.read({ start: from, end: text.length }, dialect, true), "})"];
        nesting--;
        return Math.max(start, from + 1);
      });
      if (end < 0) markup.regions.length = first;
      else markup.write(before, { start, end }, "];");
      return Math.max(at, end) + 1;
    },
  };
  markup.read({ start: whole.length, end: text.length }, dialect);
  for (const tag of tagsOf(" ".repeat(whole.length) + text.slice(whole.length))) {
    const region = tag.name === "script" && tag.form !== "close" && scriptRegion(tag, text, typescriptSyntax);
    if (region) scripts.push(region);
  }
  return componentFacts(lines, path, markup, scripts);
}
