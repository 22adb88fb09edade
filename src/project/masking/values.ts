/** Judges whether a value is a secret, by its shape and by the sort of file that holds it. */

export type Span = [start: number, end: number];

/**
 * How much a secret's name counts for. In `settings` (configs) and `environment` (a copy of `.env`), a password is one
 * whatever it looks like. In `code`, and in prose and translations, only a value that looks random is.
 */
export type Style = "code" | "settings" | "environment";

const SETTINGS_FILE =
  /\.(json[c5]?|ya?ml|toml|ini|cfg|cnf|conf|config|properties|xml|plist|tfvars|tfstate|pubxml|settings|xcconfig)(?![a-z])[^/]*$|(^|\/)\.?[^./]*$/i;
/** Here `"password": "Passwort"` is a label, and an example's values are there to be read. */
const NO_SETTINGS =
  /(^|[/._-])(i18n|l10n|langs?|languages?|locales?|locali[sz]ations?|translations?|messages|strings|examples?|samples?|templates?|schemas?|openapi|swagger|dist)([/._-]|$)|-lock\.|(^|\/)(?!db|ci|qa|mq)[a-z]{2}([-_][a-z]{2,4})?\.(json|ya?ml|xml)$/i;
const VARIABLE_LINE = /^(export +)?[A-Z][A-Z\d_]*=/;
const SCRIPT = /\.(sh|bash|zsh|bat|cmd|mk|py|rb|[cm]?[jt]s|md)$|makefile$/i;

export function styleOf(path: string, text: string): Style {
  if (NO_SETTINGS.test(path) || text.startsWith("#!")) return "code";
  if (text.length < 100_000 && !SCRIPT.test(path) && holdsOnlyVariables(text)) return "environment";
  return SETTINGS_FILE.test(path) ? "settings" : "code";
}

function holdsOnlyVariables(text: string): boolean {
  const lines = text.slice(0, 1000).match(/^[^#\s].*/gm) ?? [];
  return lines.length > 0 && lines.slice(0, 5).every((line) => VARIABLE_LINE.test(line));
}

/** Words, acronyms, numbers and runs of marks. Joiners separate them, and count for nothing. */
const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\w\-./:]+/g;
/** Random letters and digits change their class about every second character, and names every fifth. */
const RANDOM_PIECE = 3;
/** Words between joiners, each with at most a number after it. */
const JOINED_WORDS = /^([a-z]{1,15}\d*|[A-Z]{1,15}\d*|\d+)([-_./:]+([A-Z]?[a-z]{1,15}\d*|[A-Z]{1,15}\d*|\d+))+$/;

/** Whether a program made it, as opposed to a person who put words and a number together. */
export function looksRandom(value: string): boolean {
  if (/^[\da-f-]{16,}$/i.test(value)) return /\d/.test(value) && /[a-f]/i.test(value);
  const pieces = value.match(PIECES) ?? [];
  if (pieces.length < 4 || JOINED_WORDS.test(value) || /,\w+[:=].*,\w+[:=]/.test(value)) return false;
  const size = pieces.join("").length / pieces.length;
  const innerNumbers = value.match(/\d(?=\D*[a-z])/gi)?.length ?? 0;
  if (innerNumbers === 0)
    return value.length >= 16 && size < RANDOM_PIECE && /[a-z]/.test(value) && /[A-Z]/.test(value);
  // Lower case alone changes its class less often, and a generator may pad what it makes.
  return size <= RANDOM_PIECE || (innerNumbers >= 2 && /[^\s_./:-]{24}/.test(value));
}

/** A variable, a template's hole, a path, an address, a hash, or something that is encrypted already. */
const INDIRECT =
  /^([<[{(@~\\]|[*&!]\w+$|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|%\w+%|\.{0,2}\/[\w.-]+(\/|$)|\w+:\/\/|arn:|env[:.(]|ENC[[(]|\$(2[abxy]?|argon2\w*|[156y]|apr1|scrypt|pbkdf2[\w-]*|P|H)\$|(pbkdf2|argon2|bcrypt|scrypt|sha\d+|md5)\w*[$:-])|[$#%]\{|\{\$|\$\(|\{\{|\{%|<%|%\(\w+\)|\{\w*\}|\.\.\.|\*{3}|(?<![a-z])x{5}/i;
const STAND_IN =
  /^(true|false|yes|no|on|off|null|nil|none|undefined|string|str|text|number|integer|boolean|object|required|optional|inherit|read|write|empty|default|test(ing)?|todo|tbd|secret|pass(word|wd)?|pwd|token)$|change.?(me|this|it)|example|placeholder|replace|redacted|dummy|^(your|insert|enter)[\W_]|[\W_]here$/i;

/** Django's keys are drawn from these, and so may start or go on as a reference does. */
const GENERATED = /^(django-insecure-)?[a-z\d!@#$%^&*()_=+-]{50}$/;

/** Whether it is the value itself, and neither leads to one nor stands in for one. */
export function isWrittenOut(value: string): boolean {
  return (!INDIRECT.test(value) && !STAND_IN.test(value)) || (GENERATED.test(value) && looksRandom(value));
}

/** Whether it could be a secret at all: one word of printable ASCII, written out in full. */
export function isLiteral(value: string): boolean {
  return /^[!-~]+$/.test(value) && isWrittenOut(value);
}

/** A label, a dotted name, the version of a package, or marks alone. */
const NO_PASSWORD = /^([A-Z][a-z]+:?|[a-zA-Z_]+(\.[a-zA-Z_]+)+|[\^=>v]*\d+\.[\dx*].*|\W+)$/;

/** For a value that stands where a password does. */
export function isPassword(value: string, style: Style): boolean {
  if (style === "code") return value.length >= 8 && isLiteral(value) && looksRandom(value);
  // In another script, only a digit tells a password from a label.
  if (!isLiteral(/\d/.test(value) ? value.replace(/[^\0-\x7f]/g, "a") : value)) return false;
  return value.length >= 3 && (style === "environment" || !NO_PASSWORD.test(value));
}

/** For a value that stands where a key or a token does. Those names have other meanings, so its shape must agree. */
export function isKey(value: string, style: Style): boolean {
  if (!isLiteral(value)) return false;
  if (style === "environment") return value.length >= 8;
  return value.length >= (style === "code" ? 16 : 10) && looksRandom(value);
}
