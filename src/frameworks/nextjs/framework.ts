/** Next.js: the `app` and `pages` routers, and the files that it runs by name. */
import type { CodeFile, Framework } from "../../facts/framework.ts";
import { ANY_METHOD, type RoutingFact } from "../../facts/routing.ts";
import { applicationOf, Exports, pathOfFolders, settingIn } from "../kit/file-routes.ts";

const SPECIAL =
  "route|page|layout|template|default|loading|(?:global-)?(?:error|not-found)|forbidden|unauthorized|sitemap|robots|manifest|(?:apple-)?icon|(?:opengraph|twitter)-image";
const APP = new RegExp(String.raw`(?:^|/)app/(.*/)?(${SPECIAL})\.[jt]sx?$`);
const PAGES = /(?:^|\/)pages\/(.*)(?<!\.d)\.[jt]sx?$/;
const TOP = /(?:^|\/)(middleware|proxy|instrumentation(-client)?|mdx-components)\.[jt]sx?$/;
const RUN =
  /^(default|generate[A-Z]\w+|get(Static(Props|Paths)|ServerSideProps)|metadata|viewport|config|dynamic(Params)?|revalidate|fetchCache|runtime|preferredRegion|maxDuration|alt|size|contentType|middleware|proxy|register|on(RequestError|RouterTransitionStart)|useMDXComponents|reportWebVitals)$/;

export const nextjs: Framework = {
  name: "nextjs",
  title: "Next.js",
  covers: ["routes", "pages", "entry points"],
  family: "javascript",
  isUsedBy,
  concerns: isUsedBy,

  routing(file, program) {
    const application = applicationOf(file, program, ["next.config"], /"next"\s*:/);
    const path = application?.path.replace(/^src\//, "") ?? "";
    if (!application || !/^(app\/|pages\/|[^/]+$)/.test(path) || !isUsedBy({ ...file, path })) return [];
    const exported = new Exports(file, program);
    const routes = path.includes("/") ? routesOf(path, settingIn(application, "basePath"), exported) : [];
    return [...routes, ...exported.entries(RUN, "Next.js export")];
  },
};

function isUsedBy({ path }: CodeFile): boolean {
  return APP.test(path) || PAGES.test(path) || TOP.test(path);
}

function routesOf(path: string, base: string, exported: Exports): RoutingFact[] {
  if (path.startsWith("pages/")) {
    const name = PAGES.exec(path)![1]!;
    if (/^_(app|document|error)$/.test(name)) return [];
    const whole = base + pathOfFolders(name.replace(/(^|\/)index$/, ""), true);
    return exported.endpoint("default", /^api(\/|$)/.test(name) ? ANY_METHOD : "GET", whole);
  }
  const [, folders = "", kind] = APP.exec(path) ?? [];
  // A private folder is not served, and a slot or an intercepted route is shown inside another page.
  if (/(^|\/)(_|@|\(\.)/.test(folders)) return [];
  const whole = base + pathOfFolders(folders.replace(/%5F/gi, "_"), true);
  return kind === "route"
    ? exported.byMethod(whole)
    : kind === "page"
      ? exported.endpoint("default", "GET", whole)
      : [];
}
