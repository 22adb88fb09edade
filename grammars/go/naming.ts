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

export const naming: Naming = {
  keywords: `break case chan const continue default defer else fallthrough for func go goto if import interface map
    package range return select struct switch type var _ init`,
  protocol: new RegExp(String.raw`^func (main|init|TestMain)\(|^func \(.*?\) (${METHODS.join("|")})`),
  isDuckTyped: true,
};
