/** Finds the secrets of formats that give them no telling name: `.netrc` and `.pgpass`. */
import { isLiteral, type Span } from "./values.ts";

const NETRC = /(?:^|\s)(?:machine\s+\S+|default)\s+(?:login\s+\S+\s+)?password\s+(\S+)/dg;
const PGPASS = /^[\w.*-]+:(?:\d{2,5}|\*):[\w*-]+:[\w.@*-]+:(\S+?)\r?$/dgm;
/** Such files are a few lines long. */
const MAX_CHARS = 20_000;

export function credentialLines(text: string): Span[] {
  if (text.length >= MAX_CHARS) return [];
  const head = /^(?![#\s]).*/m.exec(text)?.[0] ?? "";
  const format = /^(machine \S|default\s+login)/.test(head) ? NETRC : head.search(PGPASS) === 0 && PGPASS;
  if (!format) return [];
  return [...text.matchAll(format)].filter(([, value]) => isLiteral(value!)).map(({ indices }) => indices![1]!);
}
