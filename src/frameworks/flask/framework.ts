/** Flask: an application or a blueprint has routes, and registers Jinja's filters, tests and functions. */
import { register } from "../../facts/expr.ts";

import type { CodeFile, Framework } from "../../facts/framework.ts";
import { imports } from "../kit/calls.ts";
import { mayAddRoutes } from "../kit/decorators.ts";
import { registerDecorated } from "../kit/registrations.ts";
import { routesIn } from "./routes.ts";

const REGISTERS = /^(?:add_)?(?:app_)?template_(filter|test|global)$/;
const METHODS = new Set([
  ...["filters", "tests", "globals"],
  ..."route resource add_url_rule add_resource add_namespace register_blueprint init_app errorhandler app_errorhandler".split(
    " ",
  ),
  ...["", "app_", "add_", "add_app_"].flatMap((start) =>
    ["filter", "test", "global"].map((sort) => `${start}template_${sort}`),
  ),
]);

export const flask: Framework = {
  name: "flask",
  title: "Flask, Flask-RESTful, Flask-RESTX",
  covers: ["routes", "hooks", "template filters"],
  family: "python",
  isUsedBy,
  // The application is often imported from a module of the project's.
  concerns: (file) => isUsedBy(file) || mayAddRoutes(file, METHODS),
  keepsWhole: true,
  routing: routesIn,

  register({ code }) {
    registerDecorated(code, (method) => {
      const sort = REGISTERS.exec(method)?.[1];
      return sort ? { registry: registryOf(sort) } : undefined;
    });
    // `environment.filters.update(name=function)`, or the same with a map.
    for (const { expr } of code.sites) {
      const table = expr.op === "call" && expr.of!.name === "update" ? expr.of!.of : undefined;
      const sort = table?.op === "member" && /^(filter|test|global)s$/.exec(table.name)?.[1];
      if (!sort) continue;
      for (const { op, name, of } of expr.args.flatMap((arg) => (arg.op === "list" ? arg.args : arg)))
        if (op === "named" && name) register(code, registryOf(sort), name, of!);
    }
  },
};

function registryOf(sort: string): string {
  return `jinja ${sort === "global" ? "function" : sort}`;
}

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^(flask(_rest\w+|_smorest)?|quart|apiflask)(\.|$)/);
}
