/**
 * Finds the values that are given to a secret's name, in the notations of code, configs, headers and command lines.
 *
 * The name must end in the telling word: `password_hash`, `tokenUrl` and `secretName` hold no secret.
 *
 * @module
 */
import { isKey, isPassword, looksRandom, type Span, type Style } from "./values.ts";

/** How a secret's name can end. Every text is searched for it. */
const NAME_END =
  /(?:pass|pwd|secret|token|key|auth|credential|bearer)(?:_?word|wd|_?phrase|[_-]?(?:data|id|base)|orization|_ident|s)?\d?(?![\w.-])/gi;
const NAME_CHARACTER = /[\w.-]/;
const MAX_NAME = 80;

const PASSWORD_NAME = /(^|_)(pass_?(word|wd|phrase)|pwd|requirepass|masterauth)\d?$|_pass$|^pass$|[a-z]password$/;
const SECRET_NAME = /secret(_?key(_base)?)?$/;
const KEY_NAME =
  /token$|(^|_)(auth|auth_ident|authorization|credentials?|bearer)$|(api|access|private|priv|secret|app|auth|client|master|account|encryption|signing|licen[sc]e|admin|service|subscription|shared|preshared|session|consumer|hmac|jwt|aes|tls)_?key(_data|_id)?$/;
const NO_SECRET = /public|publishable|site_?key|page|continuation|cursor|hash|digest|crypted|encoded|checksum/;

/** What stands between a name and its value. */
const JOINS = [
  // `<add key="Password" value="…"/>`, and Kubernetes' `name:` and `value:`
  /["']?,?\s+(?:- )?["']?value["']?\s*[:=]\s*/,
  // A plist, then any other XML
  /<\/key>\s*<string>|>(?:\s*<!\[CDATA\[|\s+(?=[^\s<]+\s*<\/))?/,
  // A block of YAML
  /["']?:[ \t]*[|>][+-]?\r?\n\s+/,
  // `name: Type = `
  /[ \t]*:[ \t]*&?[\w.<>[\]?']{1,30}(?: str)?[ \t]*=[ \t]*(?=["'`])/,
  /\\?["'`]?\]?[ \t]*(?::=|=>|[:=](?!=)|\|\||\?\?)(?:\s*(?=["'`])|[ \t]*)/,
  // `name string = `, `name[] = `, `name = (` before a wrapped line, and `name = """`
  /(?: string|\[\d*\])[ \t]*=[ \t]*(?=["`])|[ \t]*=[ \t]*(?:\(\r?\n\s*(?=["'])|""(?=")|''(?='))/,
  // `define("NAME", "…")`, `getenv("NAME", "…")`, `setPassword("…")` and `["--token", "…"]`
  /["'],\s*(?:default ?[=:] ?)?(?=["'])|\((?=["'])/,
  // `--token …`, `Bearer …` and `requirepass …`
  /( +)(?:\\\r?\n\s*)?/,
];
const VALUE =
  /(?:[bru@]?(?<quote>\\?["'`])(?:(?:Bearer|Basic|Token) )?([^\s"'`](?:(?!\k<quote>)\S){2,4095})\k<quote>|(?:(?:Bearer|Basic|Token) )?([^\s"'`<]{3,4096}))/;
const ASSIGNMENT = new RegExp(`(?:${JOINS.map(({ source }) => source).join("|")})${VALUE.source}`, "y");

export function assignedSecrets(text: string, style: Style): Span[] {
  const spans: Span[] = [];
  while (NAME_END.test(text)) {
    ASSIGNMENT.lastIndex = NAME_END.lastIndex;
    const match = ASSIGNMENT.exec(text);
    const span = match && secretIn(match, style);
    if (span) spans.push(span);
  }
  return spans;
}

function secretIn(match: RegExpExecArray, style: Style): Span | undefined {
  const { 0: whole, 1: spaces, 2: quote = "", 3: quoted, 4: bare, index, input } = match;
  // Most matches are in code, and are followed by a short word or a variable.
  if (style === "code" && ((quoted ?? bare!).length < 8 || (bare !== undefined && !/\d/.test(bare)))) return undefined;
  let nameStart = index;
  while (index - nameStart < MAX_NAME && NAME_CHARACTER.test(input[nameStart - 1] ?? "")) nameStart--;
  const name = input.slice(nameStart, index);
  // In a query or a connection string, the value stops where the next one starts.
  const isListed = /[?&;]/.test(input[nameStart - 1] ?? "") || (style === "code" && whole.startsWith("="));
  const value = quoted ?? bare!.replace(isListed ? /[&;\\].*/ : /\\$/, "").replace(/([,;)\]}]+|\]\]>)$/, "");
  if (style === "code" && (value.length < 8 || (quoted === undefined && !isBareSecret(value, name)))) return undefined;

  const start = index + whole.length - quote.length - (quoted ?? bare!).length;
  // What goes on after a space is prose, and what follows a mere space or a comma may be no value of the name.
  const goesOn = bare !== undefined && /^ +(?!<\/)[^\s#;/\\-]/.test(input.substr(start + bare.length, 20));
  const isLoose = goesOn || /^["'],|^\(/.test(whole) || (spaces && !/^(--|requirepass|masterauth)/.test(name));
  return isSecretOf(name, value, isLoose ? "code" : style) ? [start, start + value.length] : undefined;
}

function isSecretOf(name: string, value: string, style: Style): boolean {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[.-]/g, "_")
    .toLowerCase();
  if (NO_SECRET.test(words)) return false;
  if (PASSWORD_NAME.test(words)) return isPassword(value, style);
  // In a config, `secret: db-credentials` is as often the name of a secret that is kept elsewhere.
  if (SECRET_NAME.test(words)) return isPassword(value, style === "settings" && isName(value) ? "code" : style);
  return (KEY_NAME.test(words) || /^[A-Z\d_]+_KEY$/.test(name)) && isKey(value, style);
}

function isName(value: string): boolean {
  return /^[a-z]+\d?([-_][a-z]+\d?)*$/.test(value);
}

/** Unquoted in code, most values are variables and calls. A shell's variable, a comment or a query holds the rest. */
function isBareSecret(value: string, name: string): boolean {
  const isCode = /[([{]|^[$@]|->|::|^[a-z_]\w*\.[a-z_]/i.test(value) || !/\d/.test(value);
  return !isCode && value.length >= (/^[A-Z\d_]+$|^--/.test(name) ? 8 : 20) && looksRandom(value);
}
