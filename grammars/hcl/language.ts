/** HCL and Terraform: blocks by their last label, locals, and the attributes at the top of a file. */
import type { Facts, Kind } from "../../src/extract/facts.ts";
import type { Language } from "../../src/extract/language.ts";
import type { Lines } from "../../src/extract/lines.ts";
import type { Draft } from "../../src/extract/symbols.ts";
import { Source } from "../proto/source.ts";
import { linking } from "./imports.ts";
import { LEXICON } from "./lexicon.ts";

export const hcl: Language = { name: "hcl", extensions: [".tf", ".tfvars", ".tofu", ".hcl", ".nomad"], scan, linking };

const KINDS = new Map<string, Kind>([
  ["resource", "struct"],
  ["data", "struct"],
  ["ephemeral", "struct"],
  ["module", "module"],
  ["variable", "variable"],
  ["output", "constant"],
]);
const MAX_DEPTH = 3;

interface Block {
  type: string;
  symbol: Draft;
  depth: number;
}

function scan(lines: Lines, path: string): Facts {
  const source = new Source(lines, LEXICON);
  body(source, 0, source.tokens.length, /\.lock\.hcl$/i.test(path) ? 0 : MAX_DEPTH);
  return source.facts();
}

function body(source: Source, from: number, to: number, maxDepth: number, block?: Block): void {
  const { tokens } = source;
  const depth = block?.depth ?? 0;
  const parent = block?.symbol;
  const seen = new Set<string>();
  for (let first = from, next = from; first < to; first = next) {
    next = source.skip(first);
    if (!tokens[first]!.isWord) continue;
    const type = source.text(first);
    if (source.text(next) === "=") {
      while (next < to && !tokens[next]!.startsLine && source.text(next) !== "}") next = source.skip(next);
      if (!block || (block.type === "locals" && depth === 1)) {
        source.add(type, block ? "constant" : "key", [first, first + 1, next - 1], { parent });
      } else if (depth === 1 && /^"[^"]*"$/.test(source.text(first + 2))) {
        const value = source.value(first + 2);
        if (type === "source" && /^(module|terraform)$/.test(block.type)) source.import(first, withoutSecrets(value));
        if (type === "description") block.symbol.doc ||= value.slice(0, 600);
      }
      continue;
    }
    while (next < to && !tokens[next]!.startsLine && (tokens[next]!.isWord || tokens[next]!.isString)) next++;
    if (source.text(next) !== "{") continue;
    const open = next;
    const name = source.value(open - 1);
    next = source.skip(open);
    // A nested block that is repeated without a label is a list.
    if (depth >= maxDepth || (block && open === first + 1 && seen.has(name))) continue;
    seen.add(name);
    const kind = (!block && open > first + 1 && KINDS.get(type)) || "section";
    const qualifier = open === first + 3 ? source.value(first + 1) : undefined;
    const symbol = source.add(name, kind, [first, open, next - 1], { parent, qualifier });
    body(source, open + 1, next, maxDepth, { type, symbol, depth: depth + 1 });
  }
}

/** A module's address can hold a password or a key. */
function withoutSecrets(address: string): string {
  return address.split("?", 1)[0]!.replace(/:\/\/[^/@]*@/, "://");
}
