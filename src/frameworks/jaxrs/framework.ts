/** JAX-RS: resources, the sub-resources that their methods give, and MicroProfile's clients. */

import { moduleOf } from "../../../grammars/java/modules.ts";
import { type Declaration, Flag } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program } from "../../facts/framework.ts";
import { joinPaths, ROOT, type RouterId, type RoutingFact } from "../../facts/routing.ts";
import { HTTP_METHODS, imports } from "../kit/calls.ts";
import { type ControllerRules, controllerEndpoints, declaredRequests } from "../kit/controllers.ts";
import { attributeTexts, isConcrete, markNamed, marksOf } from "../kit/marks.ts";
import { routePath } from "../kit/paths.ts";
import { picking } from "../kit/signatures.ts";

const JAX_RS = /^(javax|jakarta)\.ws\.rs\b/;
const CLIENT = /^org\.eclipse\.microprofile\.rest\.client\.inject\.RegisterRestClient$/;

export const jaxrs: Framework = {
  name: "jaxrs",
  title: "JAX-RS",
  covers: ["routes", "sub-resources", "REST clients"],
  family: "jvm",
  isUsedBy,
  // A resource may have all its annotations from an interface.
  concerns: (file) => isUsedBy(file) || file.code.declarations.some(({ bases }) => bases.length > 0),

  routing(file, program) {
    const application = `jaxrs ${moduleOf(file.path, program.project)}`;
    const pathOf = (declarations: Declaration[]): string | undefined => {
      const mark = markNamed(
        "Path",
        declarations.flatMap((one) => marksOf(one, JAX_RS, program)),
      );
      return mark && routePath(attributeTexts(mark, ["value"], program)[0] ?? "", "braces").replace(/\/$/, "");
    };
    const verbsOf = (method: Declaration): string[] =>
      marksOf(method, JAX_RS, program).flatMap(({ name }) => (HTTP_METHODS.includes(name) ? name : []));
    const pickOf = (parameter: Declaration) => {
      const [name] = attributeTexts(markNamed("PathParam", marksOf(parameter, JAX_RS, program)), ["value"], program);
      return name ? { name } : undefined;
    };
    const mappingsOf: ControllerRules["mappingsOf"] = (method) =>
      verbsOf(method).map((verb) => ({
        method: verb,
        path: pathOf([method]) ?? "",
        signatures: picking(method, pickOf),
      }));

    const facts: RoutingFact[] = [{ type: "mount", parent: ROOT, child: application }];
    for (const type of file.code.declarations.filter(({ form }) => form === "class")) {
      const lineage = program.lineageOf(type);
      const [prefix] = attributeTexts(markNamed("ApplicationPath", marksOf(type, JAX_RS, program)), ["value"], program);
      if (prefix) facts.push({ type: "router", id: application, prefix: prefix.replace(/\/?\*?$/, "") });
      const only = (prefixes: string[]): ControllerRules => ({
        prefixesOf: (one) => (one === type ? prefixes : []),
        mappingsOf,
        overridesInherit: true,
      });
      const [client] = lineage.flatMap((one) => marksOf(one, CLIENT, program));
      if (client && type.is(Flag.interface)) {
        const base = attributeTexts(client, ["baseUri"], program)[0] ?? "";
        facts.push(...declaredRequests(file, program, only([joinPaths(base, pathOf(lineage))])));
      }
      if (client || !isConcrete(type)) continue;

      const router = routerOf(type, program);
      const path = pathOf(lineage);
      const endpoints = controllerEndpoints(file, program, only([""]));
      const locators = program
        .membersOf(type)
        .filter(
          (method) => method.form === "function" && pathOf([method]) !== undefined && verbsOf(method).length === 0,
        );
      if (endpoints.length + locators.length === 0) continue;
      facts.push(...endpoints.map((endpoint) => ({ ...endpoint, router, needsRoot: true })));
      if (path !== undefined) facts.push({ type: "mount", parent: application, child: router, prefix: path });
      // A locator may give a sub-resource as one of its interfaces.
      for (const base of lineage.filter((one) => !isConcrete(one)))
        facts.push({ type: "mount", parent: routerOf(base, program), child: router });
      for (const locator of locators) {
        const given = locator.type ?? locator.value;
        const child =
          given && (program.classOf(given) ?? (given.op === "apply" ? program.classOf(given.args[0]!) : undefined));
        if (child)
          facts.push({ type: "mount", parent: router, child: routerOf(child, program), prefix: pathOf([locator]) });
      }
    }
    return facts.length > 1 ? facts : [];
  },
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, JAX_RS);
}

function routerOf(type: Declaration, program: Program): RouterId {
  return `${program.pathOf(type)}#${type.key}`;
}
