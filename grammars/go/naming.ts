/** What a new name means for Go. */
import type { Naming } from "../../src/facts/naming.ts";

/** The standard library's interfaces, which a type implements without saying so. */
const METHODS = [
  String.raw`(String|GoString|Error)\(\) string`,
  String.raw`(Read|Write)\(\w* ?\[\]byte\) \(\w* ?int, \w* ?error\)`,
  String.raw`(ReadAt|WriteAt|ReadFrom|WriteTo|Seek|ServeHTTP|RoundTrip|Unwrap|(Un)?[mM]arshal(JSON|Text|Binary|XML|YAML))\(`,
  String.raw`(Less|Swap)\(\w+( int)?, \w+ int\)`,
  String.raw`Scan\(\w+ (any|interface\{\})\) error|Value\(\) \(driver\.Value`,
  String.raw`Format\(\w+ fmt\.State|Is\(\w+ error\) bool|WriteHeader\(\w+ int\)|Header\(\) http\.Header|Hijack\(\)`,
];

/** These often implement one, and often do not. */
const COMMON =
  /\) ((Close|Flush|Sync|Err) ?\(\) error|Len\(\) int|(Push|Pop|Lock|Unlock|Timeout|Temporary|Accept|TableName)\(|Set\(\w+ string\) error)/;

export const naming: Naming = {
  keywords: `break case chan const continue default defer else fallthrough for func go goto if import interface map
    package range return select struct switch type var _ init`,
  protocol: new RegExp(String.raw`^func (main|init|TestMain)\(|^func \(.*?\) (${METHODS.join("|")})`),
  isDuckTyped: true,
  isExposed({ symbol: { name, qualified, kind, signature }, head, isUsed, text }) {
    if (!/^\p{Lu}/u.test(name)) return false;
    if (kind === "field") return /\s/.test(head) && !/\w:"[\w-]/.test(head);
    const assertion = new RegExp(String.raw`\b_\s+\w+\.\w+\s*=\W*(new\()?${qualified.split(".")[0]}\b`);
    return kind === "method" && (!isUsed || COMMON.test(signature) || assertion.test(text));
  },
  whyUnfit({ name: old, signature }, name) {
    const [prefix] = /\*testing\.[TBF]\)$/.test(signature) ? (/^(Test|Benchmark|Fuzz)/.exec(old) ?? []) : [];
    return prefix && !new RegExp(`^${prefix}(?![a-z])`).test(name)
      ? `go test runs it because it starts with ${prefix}`
      : undefined;
  },
};
