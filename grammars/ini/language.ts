/** INI and its relatives: sections and their keys. No dialect is the standard, so no line is an error. */

import type { Lines } from "../../src/base/lines.ts";
import type { Language } from "../../src/extract/language.ts";
import type { Range } from "../../src/extract/node.ts";
import { type Key, type Keys, keyFacts } from "../../src/extract/scanning/keys.ts";

export const ini: Language = {
  name: "ini",
  commentLine: /^\s*[#;]/,
  extensions: [".ini", ".cfg", ".cnf", ".properties", ".desktop", ".service", ".timer"],
  filenames:
    /^(\.(editorconfig|gitconfig|gitmodules|flake8|coveragerc|pylintrc)|pylintrc)$|\.ini\.(dist|example|sample)$/,
  data: true,
  keyed: true,
  scan: (lines, path, whole) => keyFacts(lines, path, read(lines), whole),
};

const SECTION = /^\[(.+?)\]\s*(?:[;#].*)?$/;
const KEY = /^([^=:]{1,200})(?:=|:(?!\/\/))/;
/** An option that is on by being there, such as `skip-networking`. */
const FLAG = /^([a-z][\w.-]*)$/i;

function read(lines: Lines): Keys {
  const keys: Key[] = [];
  const comments: Range[] = [];
  let section: Key | undefined;
  let key: Key | undefined;
  let keyIndent = 0;
  let keyIsOpen = false;
  let isContinued = false;

  for (let line = 1; line <= lines.count; line++) {
    const content = lines.slice(line).trim();
    const wasContinued: boolean = isContinued;
    isContinued = false;
    if (!content) continue;
    const indent = lines.indent(line);
    const start = lines.startOf(line) + indent;
    const end = start + content.length;
    if (!wasContinued && /^[;#!]/.test(content)) {
      comments.push({ start, end });
      continue;
    }
    isContinued = /\s\\$|[,=:]\\$/.test(content) || (wasContinued && content.endsWith("\\"));
    const heading = SECTION.exec(content.slice(0, 500))?.[1]?.trim();
    // Some files indent their keys unevenly, so a deeper `a = b` continues only a value that began below its key.
    const isDeeper = indent > keyIndent && (keyIsOpen || !/^[\w.-]+\s*=(?!=)/.test(content));
    if (key && (wasContinued || isDeeper)) {
      key.end = end;
    } else if (heading) {
      section = {
        name: heading,
        aliases: [heading.replace(/ +"/, '."')],
        kind: "section",
        signature: `[${heading}]`,
        start,
        end,
        children: [],
      };
      keys.push(section);
      key = undefined;
    } else {
      const match = KEY.exec(content) ?? (section && FLAG.exec(content));
      key = match ? { name: match[1]!.trim(), start, end, children: [] } : undefined;
      if (key) (section?.children ?? keys).push(key);
      keyIndent = indent;
      keyIsOpen = /[=:]$/.test(content);
    }
    if (section) section.end = end;
  }
  for (const each of keys) each.children = withoutRepeats(each.children);
  return { keys: withoutRepeats(keys), comments };
}

/** A key that is repeated line after line is a list. */
function withoutRepeats(keys: Key[]): Key[] {
  const kept: Key[] = [];
  for (const key of keys) {
    const last = kept.at(-1);
    if (last?.name === key.name && !key.kind && !last.kind) last.end = key.end;
    else kept.push(key);
  }
  return kept;
}
