/** Calls on values of unknown type, which fitted a method of their name and would not now. */
import { misfitOf } from "../../resolve/faults/arguments.ts";
import { lackOf, namedBy } from "../../resolve/faults/lacks.ts";
import { referentsAt } from "../../resolve/link-file.ts";
import { Resolver } from "../../resolve/resolver.ts";
import { linkingOf } from "../graph/view.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";

export function doubtfulCalls(
  { changes, old, now, after }: Comparison,
  holders: (words: string[]) => string[],
): Fault[] {
  const resigned = [...changes.values()].flatMap(({ path, language, symbols }) =>
    symbols.flatMap(({ state, symbol: { name, qualified, key, kind } }) => {
      if (state !== "signature changed" || kind !== "method") return [];
      const [was, is] = [old, now].map((units) => {
        const all = units.at(path)?.named(name) ?? [];
        const container = all.find((one) => one.key === key)?.container;
        return all.filter((one) => container && one.container === container);
      });
      return { name, subject: qualified, linking: linkingOf(language)!, was: was!, is: is! };
    }),
  );
  const byName = Map.groupBy(resigned, ({ name }) => name);
  return (byName.size > 0 ? [...new Set(holders([...byName.keys()]))] : []).flatMap((file) => {
    const unit = after.files.has(file) ? now.begin(after.files.get(file)!.id) : undefined;
    const r = new Resolver(now);
    return (unit?.code.sites ?? []).flatMap((site): Fault[] => {
      const named = namedBy(site);
      return (site.role === "call" && named !== site.expr ? (byName.get(named.name) ?? []) : []).flatMap((method) => {
        const [earlier, later] = [method.was, method.is].map((all) =>
          all.map((one) => misfitOf(one, site.expr.args, method.linking)),
        );
        const [misfit] = later!;
        if (
          method.linking.family !== unit!.linking.family ||
          !earlier!.includes(undefined) ||
          !misfit ||
          later!.includes(undefined)
        )
          return [];
        if (!referentsAt(r, site).guess || lackOf(r, named)?.doubt !== "receiver") return [];
        return { kind: "arguments", misfit, file, line: site.line, subject: method.subject, isProven: false };
      });
    });
  });
}
