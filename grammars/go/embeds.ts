/** `//go:embed` imports files: one by its path, all below a folder, or those that a pattern matches. */
import { childOf, parentOf } from "../../src/base/folders.ts";
import type { Extractor } from "../../src/extract/extractor.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Project, Resolution } from "../../src/facts/linking.ts";

export const EMBED = "embed";

/** A directive stands before a variable, so one in a string or a comment seldom passes. */
const DIRECTIVE =
  /^[ \t]*\/\/go:embed (.*)(?=(?:\s*\/\/.*)*\s*(?:var\s+)?\w+[ \t]+(?:string|\[\]byte|[\w.]*[A-Z]\w*)\b)/gm;

export function importEmbedded(x: Extractor): void {
  for (const { 1: patterns, index } of x.lines.text.matchAll(DIRECTIVE)) {
    for (const [written] of patterns!.matchAll(/"[^"]*"|`[^`]*`|\S+/g))
      x.import({ start: index, end: index }, written.replace(/^["`]|["`]$/g, ""), { style: EMBED });
  }
}

export function embeddedBy(pattern: string, from: string, project: Project): Resolution {
  const entriesOf = (folder: string): string[] => [...project.list(folder), ...project.folders(folder)];
  let matches = [parentOf(from)];
  for (const part of pattern.replace(/^all:/, "").split("/")) {
    const matcher = /[*?[]/.test(part) && matcherOf(part);
    matches = matches.flatMap((folder) =>
      matcher ? entriesOf(folder).filter((path) => matcher.test(baseName(path))) : childOf(folder, part),
    );
  }
  const isTaken = (path: string): boolean => pattern.startsWith("all:") || !/^[._]/.test(baseName(path));
  const filesAt = (path: string): string[] => {
    // No link is embedded, and one to a folder above would never end.
    if (project.realPath(path) !== path) return [];
    return project.has(path) ? [path] : entriesOf(path).filter(isTaken).flatMap(filesAt);
  };
  const files = matches.flatMap(filesAt).sort();
  return files.length > 0 ? { files } : undefined;
}

function matcherOf(part: string): RegExp {
  const source = part.replace(/\[\^?(?:\w-\w|\w)+\]|\*+|\W/g, (token) => {
    if (token[0] === "*") return ".*";
    // An expression refuses a range that runs backwards.
    if (token.length > 1) return /^\[\^?(a-z|A-Z|0-9|\w)+\]$/.test(token) ? token : ".";
    return token === "?" ? "." : `\\${token}`;
  });
  return new RegExp(`^${source}$`);
}
