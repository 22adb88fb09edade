/** Spring: MVC and WebFlux, the container, events and settings. */
import type { CodeFile, Framework } from "../../facts/framework.ts";
import { imports } from "../kit/calls.ts";
import { entryPoints, injections, passesOnBases, registerBeans } from "./beans.ts";
import { publications, registerListeners } from "./events.ts";
import { functionalRoutes, hasRouterFunctions, inlineRoute } from "./functional.ts";
import { mappedRoutes } from "./mappings.ts";
import { repositoryUses } from "./repositories.ts";
import { settings, settingUses } from "./settings.ts";

export const spring: Framework = {
  name: "spring",
  title: "Spring",
  covers: ["routes", "Feign and HTTP interfaces", "injection", "repositories", "events", "settings", "entry points"],
  family: "jvm",
  isUsedBy,
  // An annotation of the project's own may stand for Spring's.
  concerns: (file) =>
    isUsedBy(file) ||
    file.code.declarations.some((one) => one.form === "class" && (one.annotations.length > 0 || passesOnBases(one))),
  settings,

  inlineName: (call, code) => {
    const name = inlineRoute(call);
    return name && hasRouterFunctions({ path: "", code }) ? name : undefined;
  },
  register(file) {
    file.code.isKeptWhole ||= hasRouterFunctions(file);
    registerBeans(file);
    registerListeners(file);
  },
  link: (file, program) =>
    [injections, publications, repositoryUses, settingUses].flatMap((uses) => uses(file, program)),
  routing: (file, program) => [
    ...mappedRoutes(file, program),
    ...(hasRouterFunctions(file) ? functionalRoutes(file, program) : []),
    ...entryPoints(file, program),
  ],
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^org\.springframework\./);
}
