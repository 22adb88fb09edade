/** Types that a compiler or an autoloader will no longer find, as when a file or its class was renamed alone. */
import { type Declaration, Flag } from "../../facts/facts.ts";
import type { Units } from "../../resolve/units.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";

/** For the file that both versions are begun on. */
export function misfiledTypes({ old, now }: Comparison, hasEarlier: boolean): Fault[] {
  const found = misfiledIn(now);
  if (found.length === 0 || (hasEarlier && misfiledIn(old).length > 0)) return [];
  const { path: file, linking } = now.current;
  // Without a compiler, a new file may be one that is loaded by its path.
  const isNeeded = hasEarlier || linking.closed?.typed?.test(file) === true;
  return found.map(({ type: { line, name }, isCertain }) => ({
    kind: "hidden",
    how: "misfiled",
    file,
    line,
    subject: name,
    isProven: isCertain && isNeeded,
  }));
}

function misfiledIn(units: Units): { type: Declaration; isCertain: boolean }[] {
  const { code, linking, path } = units.current;
  const { misfiled, typed } = linking.closed ?? {};
  if (!misfiled) return [];
  const types = code.declarations.filter((one) => one.form === "class" && !one.container && one.is(Flag.exported));
  const found = types.flatMap((type) => {
    const verdict = misfiled(type, path, units.project(linking));
    return verdict ? { type, isCertain: verdict === "certain" } : [];
  });
  // An autoloader brings the others along with the one that it finds.
  return typed || found.length === types.length ? found : [];
}
