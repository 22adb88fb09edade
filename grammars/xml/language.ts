/** XML: elements, by the name that they declare or else by their tag. A property list gives its keys. */
import { SextantError } from "../../src/errors.ts";
import type { Facts } from "../../src/extract/facts.ts";
import type { Language } from "../../src/extract/language.ts";
import type { Lines } from "../../src/extract/lines.ts";
import { type Key, keyFacts, MAX_DEPTH } from "../json/keys.ts";
import { type Element, readElements, unescaped } from "./elements.ts";

export const xml: Language = {
  name: "xml",
  extensions: [
    ...[".xml", ".xsd", ".xsl", ".xslt", ".wsdl", ".xaml", ".axaml", ".resx", ".nuspec", ".pom"],
    ...[".csproj", ".fsproj", ".vbproj", ".vcxproj", ".props", ".targets"],
    ...[".plist", ".entitlements", ".stringsdict", ".xcprivacy"],
  ],
  filenames: /^(app|web|packages|nuget)\.config$|\.xml\.dist$/,
  data: true,
  scan,
  describe: async (bytes) => {
    if (String.fromCharCode(...bytes.subarray(0, 6)) !== "bplist") return undefined;
    throw new SextantError("binary property list; convert it with plutil -convert xml1");
  },
};

const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const NAMING = /^(?:\w+:)?(name|key|id)$/i;
/** An id with a serial number in it marks a record. */
const SERIAL = /\d\d|\d$/;

function scan(lines: Lines, path: string): Facts {
  const { text } = lines;
  // The older property lists are not XML, and stay plain text.
  if (/\.plist$/i.test(path) && !text.trimStart().startsWith("<")) return { symbols: [], header: [] };
  const { roots, comments, error } = readElements(text);
  const keys = roots[0]?.tag === "plist" ? plistKeys(roots[0].children[0], text, 1) : elementKeys(roots, 0);
  // The root element takes a level without saying anything.
  const facts = keyFacts(lines, path, { keys, comments, error }, MAX_DEPTH + 1);
  for (const symbol of facts.symbols) symbol.doc = symbol.doc.replace(/<!--\s*|\s?-->/g, "").trim();
  return facts;
}

function plistKeys(dictionary: Element | undefined, text: string, depth: number): Key[] {
  if (dictionary?.tag !== "dict" || depth > MAX_DEPTH) return [];
  return dictionary.children.flatMap((key, index) => {
    if (key.tag !== "key") return [];
    const value = dictionary.children[index + 1];
    const name = unescaped(text.slice(key.contentStart, key.end).split("<", 1)[0]!);
    return [{ name, start: key.start, end: (value ?? key).end, children: plistKeys(value, text, depth + 1) }];
  });
}

/** Siblings with one tag and no name are an array: a run of them is one key, and a later run counts only if it adds some. */
function elementKeys(elements: Element[], depth: number): Key[] {
  if (depth > MAX_DEPTH) return [];
  const runs: { key: Key; inner: Element[] }[] = [];
  const known = new Set<string>();
  let previous = "";
  for (const element of elements) {
    const label = labelOf(element);
    const news = element.children.filter((child) => !known.has(`${label.signature}\n${labelOf(child).signature}`));
    if (label.signature !== previous) {
      previous = "";
      if (known.has(label.signature) && news.length === 0) continue;
      runs.push({ key: { ...label, start: element.start, end: element.end, children: [] }, inner: [] });
    }
    const run = runs.at(-1)!;
    run.key.end = element.end;
    previous = label.signature;
    known.add(label.signature);
    for (const child of news) {
      run.inner.push(child);
      known.add(`${label.signature}\n${labelOf(child).signature}`);
    }
  }
  return runs.map(({ key, inner }) => ({ ...key, children: elementKeys(inner, depth + 1) }));
}

function labelOf({ tag, attributes }: Element): { name: string; signature: string } {
  if (attributes.length > 2) {
    for (const [, attribute, double, single] of attributes.slice(0, 2000).matchAll(ATTRIBUTE)) {
      const role = NAMING.exec(attribute!)?.[1]?.toLowerCase();
      const name = role ? unescaped(double ?? single!).replace(/^@\+?id\//, "") : "";
      if (!/\p{L}/u.test(name) || (role === "id" && SERIAL.test(name))) continue;
      return { name, signature: `<${tag} ${attribute}="${name}">` };
    }
  }
  return { name: tag, signature: `<${tag}>` };
}
