/** The views that actions, view components and pages' handlers render. */
import { projectOf } from "../../../grammars/csharp/projects.ts";
import { childOf, followPath } from "../../base/folders.ts";
import { COMPONENT, type Declaration, type Expr } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import { argumentOf, calleeOf, callsIn } from "../kit/calls.ts";
import { baseNamesOf, callsLibrary } from "../kit/dotnet.ts";
import { usesAt } from "../kit/messages.ts";
import { isAction, isController, isString, namesOf, ownerIn } from "./controllers.ts";
import { isPageHandler } from "./pages.ts";

export function renderedViews(file: CodeFile, program: Program): ImplicitUse[] {
  const viewAt = (paths: (string | undefined)[]): Declaration[] => {
    const path = paths.find((one) => one && program.project.has(one));
    return [path && program.exportOf(path, COMPONENT)].flatMap((view) => view || []);
  };
  const handlers = /\.cshtml\.cs$/i.test(file.path) ? file.code.declarations.filter(isPageHandler) : [];
  return [
    ...handlers.flatMap(({ key, line }) => usesAt({ owner: key, line }, viewAt([file.path.slice(0, -".cs".length)]))),
    ...callsIn(file).flatMap((site) => {
      const method = /^(Partial)?View$/.test(calleeOf(site.expr).name) ? ownerIn(file, site.owner, program) : undefined;
      if (!method?.container || !callsLibrary(site.expr, program)) return [];
      const root =
        projectOf(file.path, program.project) ??
        /^(.*?)\/?((Areas\/[^/]+\/)?\w*(Controllers|Components)\/.*|[^/]*)$/.exec(file.path)![1]!;
      return usesAt(site, viewAt(placesOf(site.expr, method, program).map((place) => followPath(root, place))));
    }),
  ];
}

/** From the project's folder, in the order in which they are tried. */
function placesOf(call: Expr, method: Declaration, program: Program): string[] {
  const type = method.container!;
  const isComponent = baseNamesOf(type, program).includes("ViewComponent");
  if (!isComponent && !isController(type, program)) return [];
  const { area, controller, action } = namesOf(method, type, program);
  const first = argumentOf(call, 0, "viewName");
  const usual = isComponent ? "Default" : isAction(method) ? action : undefined;
  const name = isString(first, program) || (first && call.args.length > 1) ? program.textOf(first) : usual;
  if (!name) return [];
  if (/\.cshtml$/i.test(name)) return [name.replace(/^~?\//, ""), `Views/${controller}/${name}`];
  const folders = isComponent
    ? ["Views", "Pages"].map((top) => `${top}/Shared/Components/${type.name.replace(/ViewComponent$/, "")}`)
    : [
        ...(area ? [`Areas/${area}/Views/${controller}`, `Areas/${area}/Views/Shared`] : [`Views/${controller}`]),
        "Views/Shared",
        "Pages/Shared",
      ];
  return folders.map((folder) => childOf(folder, `${name}.cshtml`));
}
