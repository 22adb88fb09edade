/**
 * Go's build constraints. Where files declare one name for different builds, edges go to the ordinary build: Linux on
 * amd64 with no custom tags, whatever machine indexes, so that an index depends on the project alone.
 *
 * @module
 */

const HOLDS = /^(linux|unix|amd64|gc|cgo|go1\.\d+)$/;
const SYSTEMS =
  "aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows zos";
const PROCESSORS = "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm";
const SUFFIX = new RegExp(
  `(?:_(${SYSTEMS.replaceAll(" ", "|")}))?(?:_(${PROCESSORS.replaceAll(" ", "|")}))?(?:_test)?\\.go$`,
);

export function inOrdinaryBuild(path: string, condition: string): boolean {
  const [, system, processor] = SUFFIX.exec(path) ?? [];
  return [system, processor].every((tag) => !tag || HOLDS.test(tag)) && (condition === "" || holds(condition));
}

function holds(condition: string): boolean {
  const tokens = condition.slice(0, 1000).match(/[\w.]+|&&|\|\||[!()]/g) ?? [];
  const take = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());
  function any(): boolean {
    let value = all();
    while (take("||")) value = all() || value;
    return value;
  }
  function all(): boolean {
    let value = one();
    while (take("&&")) value = one() && value;
    return value;
  }
  function one(): boolean {
    if (take("!")) return !one();
    if (!take("(")) return HOLDS.test(tokens.shift() ?? "");
    const value = any();
    take(")");
    return value;
  }
  return any();
}
