/** Twig: code renders templates by name, and an extension registers filters, functions and tests, as objects or by attributes. */
import { templateNamed } from "../../extract/imports/templates.ts";
import { local, register } from "../../facts/expr.ts";
import { HOLE } from "../../facts/facts.ts";
import type { Framework } from "../../facts/framework.ts";
import { argumentOf, callsIn, imports } from "../kit/calls.ts";
import { usesAt } from "../kit/messages.ts";
import { callbackOf, writtenText } from "../kit/registrations.ts";

const CALLABLE = /^(?:As)?Twig(?:_Simple)?(Filter|Function|Test)$/;

export const twig: Framework = {
  name: "twig",
  title: "Twig",
  covers: ["views", "filters", "functions", "tests"],
  family: "php",
  isUsedBy: (file) => imports(file, /^(Twig[\\_]|Symfony\\(Bundle\\FrameworkBundle|Bridge\\Twig)\\)/),
  concerns: () => true,

  /** A template's name is known by its ending, whatever it is given to. */
  link({ path, code }, program) {
    const marks = code.declarations.flatMap(({ annotations, key, line }) =>
      annotations.map((expr) => ({ expr, owner: key, line })),
    );
    return [...callsIn({ path, code }), ...marks].flatMap((site) => {
      const renders = /render|^(load|stream)$|template/i.test(site.expr.of?.name ?? "");
      const given = site.expr.args.flatMap((arg, at) =>
        arg.op === "text" || (renders && at === 0) ? (program.textOf(arg) ?? []) : [],
      );
      const names = given.filter((name) => name.endsWith(".twig") && !name.includes(HOLE));
      return usesAt(
        site,
        names.flatMap((name) => templateNamed("twig", name, path, program) ?? []),
      );
    });
  },

  register(file) {
    const { code } = file;
    if (!imports(file, /^Twig[\\_]/)) return;
    const registryOf = (type = ""): string | undefined => {
      const sort = CALLABLE.exec(type)?.[1];
      return sort && `twig ${sort.toLowerCase()}`;
    };
    for (const { expr, owner } of code.sites) {
      const registry = expr.op === "new" ? registryOf(expr.of?.name) : undefined;
      const name = registry && writtenText(argumentOf(expr, 0, "name"));
      if (name) register(code, registry, name, callbackOf(argumentOf(expr, 1, "callable"), owner, code));
    }
    for (const method of code.declarations.filter(({ annotations }) => annotations.length > 0)) {
      for (const mark of method.annotations) {
        const registry = registryOf(mark.of?.name);
        const name = registry && writtenText(argumentOf(mark, 0, "name"));
        if (name) register(code, registry, name, local(method));
      }
    }
  },
};
