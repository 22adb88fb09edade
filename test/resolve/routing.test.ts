/** The notations of paths, and which route a URL means. */
import { expect, test } from "bun:test";
import { routePath } from "../../src/frameworks/kit/paths.ts";
import { RouteMatcher } from "../../src/resolve/routing/matcher.ts";
import { routesOf } from "../../src/resolve/routing/table.ts";

test.each([
  ["colon", "/a/:id(\\d+)/:tab?/*rest", "/a/{id#}/{tab?}/{rest*}"],
  ["colon", "/a/:id{[0-9]+}{/:tab}", "/a/{id#}/{tab?}"],
  ["braces", "/a/{id:int}/{tab?}/{**rest}", "/a/{id#}/{tab?}/{rest*}"],
  ["braces", "/a/{id:[a-z]{2}}/{rest...}", "/a/{id}/{rest*}"],
  ["braces", "/a/{id<\\d+>}/{page=1}/{file:path}", "/a/{id#}/{page?}/{file*}"],
  ["braces", "/static/*", "/static/{rest*}"],
  ["angles", "a/<int:id>/<slug>.<path:rest>", "a/{id#}/{slug}.{rest+*}"],
  ["regex", "^a/(?P<id>[0-9]+)/([\\w-]+)\\.json(?:/all)?/?$", "a/{id#}/{value}.json/"],
])("%s: %s", (notation, written, path) => expect(routePath(written, notation)).toBe(path));

test("a date is no number", () => {
  const digits = new RouteMatcher([{ method: "GET", path: "/a/{id#}" }]);
  expect(["/a/-1", "/a/2024-01-02"].map((url) => digits.matching(url, "GET").routes.length)).toEqual([1, 0]);
});

const matcher = new RouteMatcher(
  [
    "GET /api/tins/{id}",
    "GET /api/tins/{number#}/label",
    "GET /api/tins/{name}/label",
    "GET /api/tins/new",
    "POST /api/tins",
    "GET /api/tins/{id}.csv",
    "* /files/{rest*}",
    "GET /pages/{page?}",
    "GET /{rest*}",
    "GET /api/lids/open",
    "GET /api/lids/shut",
  ].map((route) => ({ method: route.split(" ")[0], path: route.split(" ")[1] })),
);

test.each([
  ["GET /api/tins/new", "/api/tins/new"],
  ["GET /api/tins/§", "/api/tins/{id}"],
  ["GET /api/tins/7/label?x=/", "/api/tins/{number#}/label"],
  ["GET /api/tins/pea/label", "/api/tins/{name}/label"],
  ["GET /api/tins/§.csv", "/api/tins/{id}.csv"],
  ["POST /api/tins/", "/api/tins"],
  ["POST /api/tins§", "/api/tins"],
  ["POST §/tins", "/api/tins"],
  ["PUT /files/a/b", "/files/{rest*}"],
  ["GET /pages", "/pages/{page?}"],
  ["GET /api/lids/§", "? /api/lids/open /api/lids/shut"],
  ["DELETE /api/tins/1", ""],
  ["GET /API/tins/1", ""],
  ["GET /elsewhere", ""],
  ["GET §", ""],
])("%s means %j", (request, wanted) => {
  const [method, url] = request.replaceAll("§", "\0").split(" ");
  const { routes, isGuess } = matcher.matching(url, method);
  expect([...(isGuess ? ["?"] : []), ...routes.map(({ path }) => path)].join(" ")).toBe(wanted);
});

test("routers that are mounted in each other end, and names take their prefixes", () => {
  const facts = [
    { type: "router", id: "a", prefix: "/own", namePrefix: "a." },
    { type: "mount", parent: "", child: "a", prefix: "/given", replaces: true },
    { type: "mount", parent: "a", child: "b", prefix: "/b" },
    { type: "mount", parent: "b", child: "a", prefix: "/again" },
    { type: "same", ids: ["b", "c"] },
    { type: "endpoint", router: "c", method: "GET", path: "x", name: "x" },
  ];
  expect(routesOf([{ id: 1, path: "f", facts }]).map(({ path, name }) => [path, name])).toEqual([
    ["/given/b/x", "a.x"],
  ]);
});
