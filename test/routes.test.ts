/** Routes as users meet them: listed, as names, in search and outlines, and with the requests that lead to them. */

import { describe, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseRouteName, routeNamesIn } from "../src/query/routes/route-name.ts";
import { Database } from "../src/store/database.ts";
import { project } from "./support/sextant.ts";

const SHOP = {
  "server/app.ts": `import express from "express";
import { health } from "probes";
import { users } from "./users";
const app = express();
app.use("/api/users", users);
app.get("/health", health);
`,
  "server/users.ts": `import { Router } from "express";
import { digest } from "./digest";
export const users = Router();
function show(request, response) {
  response.json(request.params.id);
}
function rotate(request) {
  digest(request.body);
}
function lock() {}
function unlock() {}
users.get("/:id", show);
users.put("/password", rotate);
users.post("/:id/lock", lock);
users.post("/:id/unlock", unlock);
users.delete("/:id", (request, response) => {
  response.end("gone");
});
`,
  "server/digest.ts": "export function digest(text) {}\n",
  "web/api.ts": `export function putUsersPassword(password) {
  return fetch("/api/users/password", { method: "PUT", body: password });
}
export function act(id, action) {
  return fetch(\`/api/users/\${id}/\${action}\`, { method: "POST" });
}
`,
  "web/api.test.ts": 'import { putUsersPassword } from "./api";\nputUsersPassword("a");\n',
};
const shop = project(SHOP);
const out = (...args) => shop.run(...args).stdout;
const json = (...args) => JSON.parse(out(...args, "--json"));

describe("the routes command", () => {
  test("lists routes under their handlers' files", () => {
    expect(out("routes")).toBe(`server/users.ts
  7 PUT /api/users/password rotate
  16 DELETE /api/users/{id}
  4 GET /api/users/{id} show
  10 POST /api/users/{id}/lock lock
  11 POST /api/users/{id}/unlock unlock
server/app.ts
  6 GET /health (no handler found)
`);
    const exported = shop.exported().flatMap(({ type, ...record }) => (type === "route" ? record : []));
    expect(new Set(json("routes"))).toEqual(new Set(exported));
  });

  test.each([
    ["post", ["lock", "unlock"]],
    ["POST unlock", ["unlock"]],
    ["/:user/lock", ["lock"]],
    ["ROTATE", ["rotate"]],
    ["GET https://shop.example/api/users/7?full=1", ["show"]],
  ])("filters by %s", (filter, handlers) => {
    expect(json("routes", filter).map(({ handler }) => handler.split("#")[1])).toEqual(handlers);
  });

  test("says why it is empty", () => {
    expect(shop.run("routes", "/api/users/pasword/x", "--json")).toMatchObject({
      status: 0,
      stdout: "[]\n",
      stderr: expect.stringContaining("among the project's 6 routes. Near routes: PUT /api/users/password"),
    });
    expect(project({ "a.ts": "" }).run("routes").stderr).toMatch(/No routes were found.*only those of .*Express/);
    expect(project({ "a.md": "" }).run("routes").stderr).toContain("No web framework is known");
  });
});

describe("a route as a name", () => {
  test.each([
    ...["{id}", "{id:int}", "{id:[0-9]{2}}", ":id", ":id?", ":id(\\d+)", "<int:id>", "[id]", "[[...id]]", "$id"],
    ...["(?P<id>[0-9]+)", "%d", "*rest", ":id(.:format)", `$\{user.id}`, "#{id}", "{id}?a=1", "{id}#top"],
  ])("reads the parameter %s", (parameter) => {
    expect(parseRouteName(`get users/${parameter}`)).toEqual({ method: "GET", path: "/users/\0", isSure: true });
  });

  test.each(["GET", "get user", "src/a.ts", "/work/a.py#f", "a.ts#GET /", "/a b"])("%s is none", (name) => {
    expect(parseRouteName(name)).toBeUndefined();
  });

  test("is found in prose and logs", () => {
    const text = 'See src/a.ts, a / b and `PUT /a/{id}`. Then "GET /b?x=1 HTTP/1.1" 500 (https://c.example/c).';
    expect(routeNamesIn(text).map(({ method, path }) => [method, path])).toEqual([
      ["PUT", "/a/\0"],
      ["GET", "/b"],
      [undefined, "/c"],
    ]);
  });

  test("stands for its handler in every tool", async () => {
    const server = await shop.connect();
    const found = async (args) => (await server.json("get_symbol", args)).map(({ name }) => name);
    const text = async (tool, args) => (await server.call(tool, args)).text;
    try {
      for (const name of [
        "GET /api/users/{id}",
        "GET /api/users/42/",
        "get http://localhost:3000/api/users/<int:pk>#a",
      ])
        expect(await found({ name })).toEqual(["show"]);
      expect(await found({ name: "/api/users/password" })).toEqual(["rotate"]);
      expect(await found({ name: "/api/users/:id" })).toEqual(["DELETE /:id", "show"]);
      expect(await found({ name: "DELETE /:id" })).toEqual(["DELETE /:id"]);
      expect(await found({ name: "server/users.ts#DELETE /:id" })).toEqual(["DELETE /:id"]);
      expect(await found({ name: "GET /api/users/1", file: "server/users.ts" })).toEqual(["show"]);

      const name = "PUT /api/users/password";
      expect(await text("read_symbol_body", { names: [name, "DELETE /api/users/1"] })).toMatch(/digest[\s\S]*"gone"/);
      expect(await text("read_symbol_body", { name, file: "server/users.ts" })).toContain("function rotate");
      expect(await text("read_symbol_body", { name, file: "web/api.ts" })).toContain(`"${name}" in web/api.ts`);
      expect(await text("find_symbol", { symbolName: name })).toContain('"symbol":"rotate"');
      expect(await text("find_references", { name, role: "request" })).toContain("2 request?: return fetch(");
      expect(await text("find_dependencies", { target: name })).toContain('"role":"request"');
      expect(await text("get_impact", { target: name })).toContain("Distance 1, requests:\n  web/api.ts put");
      expect(await server.json("find_by_keyword", { query: "/password" })).toMatchObject([
        { name: "rotate", route: name },
      ]);

      const task = `${name} accepts an empty password`;
      expect(await text("get_context", { task })).toMatch(/^server\/users.ts:7-9 rotate/);
      expect(await text("get_context", { task: name })).toMatch(/Callers of rotate:\n.*\nweb\/api.ts:1/);
      expect((await server.json("search_code", { query: task })).results[0].symbol).toBe("rotate");
      expect((await server.json("resolve_edit_target", { description: task }))[0].name).toBe("rotate");
    } finally {
      await server.close();
    }
  });

  test.each([
    ["read", "PATCH /api/users/7", "Near routes: DELETE /api/users/{id}, GET /api/users/{id}"],
    ["callers", "/users/7/lock", "Near routes: POST /api/users/{id}/lock"],
    ["impact", "GET /health", "is declared at server/app.ts:6"],
    ["graph", "GET /nothing/like/that", 'Search for a part of its path with "sextant grep"'],
  ])("%s %s says what there is", (command, name, advice) => {
    expect(shop.run(command, name)).toMatchObject({ status: 1, stderr: expect.stringContaining(advice) });
  });
});

describe("requests", () => {
  test("are followed and labelled", () => {
    expect(out("callers", "rotate")).toContain("web/api.ts:2 putUsersPassword (request, INFERRED)");
    expect(out("callees", "putUsersPassword")).toContain("rotate (request PUT /api/users/password, INFERRED)");
    expect(out("graph", "rotate")).toContain("-->|request|");
    expect(out("graph", "rotate", "--format", "dot")).toContain('[label="request"]');
    const impact = out("impact", "digest");
    expect(impact).toContain("Distance 2, requests:\n  web/api.ts putUsersPassword:2");
    expect(impact).toContain("route: PUT /api/users/password\nTests that reach it:\n  web/api.test.ts");
  });

  test("that are guesses are listed, and prove nothing", () => {
    expect(out("callers", "lock")).toContain("web/api.ts:5 act (request, AMBIGUOUS)");
    expect(json("callees", "act").downstream.map(({ symbol, confidence }) => `${symbol} ${confidence}`)).toEqual([
      "lock AMBIGUOUS",
      "unlock AMBIGUOUS",
    ]);
    expect(out("refs", "lock")).toContain("5 request(AMBIGUOUS): ");
    expect(json("impact", "lock").dependents).toContainEqual(
      expect.objectContaining({ symbol: "act", possible: true }),
    );
    expect(out("graph", "lock")).not.toContain("act");
  });

  test("a handler that nothing requests is not called unused", () => {
    const { stderr } = shop.run("callers", "DELETE /api/users/1");
    expect(stderr).toContain("It serves DELETE /api/users/{id}");
    expect(stderr).not.toContain("No use is proven");
  });
});

test("an outline shows routes only while the index is current", async () => {
  const p = project(SHOP);
  const outline = () => p.run("outline", "server/users.ts").stdout;
  expect(outline()).toContain("function show\n");
  expect(JSON.parse(p.run("list", "--json").stdout)).toEqual([]);
  p.run("index");
  expect(outline()).toContain("function show [GET /api/users/{id}]\n");
  p.write("server/app.ts", SHOP["server/app.ts"].replace("/api/", "/v2/"));
  expect(outline()).toContain("function show\n");

  const server = await p.connect();
  try {
    await server.call("update_project");
    const summary = async () => (await server.call("get_outline_summary", { file: "server/users.ts" })).text;
    // A server gives up on a worker that is slow to answer.
    let text = "";
    for (let tries = 0; tries < 200 && !text.includes("["); tries++) text = await summary();
    expect(text).toContain("function show(request, response) [GET /v2/users/{id}]");
    p.write("server/app.ts", SHOP["server/app.ts"]);
    expect(await summary()).not.toContain("/v2/");
  } finally {
    await server.close();
  }
});

test("a server's routes follow its own updates and another process's", async () => {
  const p = project(SHOP);
  const server = await p.connect();
  const isFound = async (name) => !(await server.call("get_symbol", { name })).isError;
  try {
    expect(await isFound("GET /api/users/1")).toBe(true);
    p.write("server/app.ts", SHOP["server/app.ts"].replace("/api/", "/v2/"));
    expect([await isFound("GET /api/users/1"), await isFound("GET /v2/users/1")]).toEqual([false, true]);
    p.write("server/app.ts", SHOP["server/app.ts"].replace("/api/", "/v3/"));
    p.run("update");
    expect([await isFound("GET /v2/users/1"), await isFound("GET /v3/users/1")]).toEqual([false, true]);
  } finally {
    await server.close();
  }
  p.run("clean", "--older-than", "0h", "--yes");
  expect(readdirSync(join(p.env.HOME, ".sextant"))).toEqual([]);
});

test("an outline does not wait for a writer", () => {
  const p = project(SHOP);
  const db = Database.open(JSON.parse(p.run("index", "--json").stdout).indexPath);
  try {
    db.exec("BEGIN EXCLUSIVE");
    expect(p.run("outline", "server/users.ts")).toMatchObject({
      stdout: expect.stringContaining("show\n"),
      stderr: "",
    });
  } finally {
    db.close();
  }
});

test("an entry point says what runs it", () => {
  const p = project({
    "Ping.cs": `using MediatR;
public record Ping : INotification;
public class Echo : INotificationHandler<Ping> {
  public Task Handle(Ping ping, CancellationToken token) => Task.CompletedTask;
}`,
  });
  for (const command of ["callers", "refs"]) {
    expect(p.run(command, "Echo.Handle").stderr).toBe("Its framework runs it (message handler).\n");
  }
  const { stdout } = p.run("impact", "Echo.Handle");
  expect(stdout).toContain("Run through:\n  message handler: Echo.Handle");
  expect(stdout).not.toContain("No proven dependents");
});

test("a class that serves a route is its handler, and with a method the route means its member", () => {
  const p = project({
    "settings.py": 'ROOT_URLCONF = "urls"\n',
    "urls.py":
      'from django.urls import path\nfrom views import Jar\nurlpatterns = [path("tins/<int:pk>/", Jar.as_view())]\n',
    "views.py":
      "from django.views import View\nclass Jar(View):\n    def get(self, r): pass\n    def post(self, r): pass\n",
  });
  const first = (...args) => JSON.parse(p.run(...args, "--json").stdout)[0].name;
  expect(first("read", "/tins/3/")).toBe("Jar");
  expect(first("read", "POST /tins/3/")).toBe("Jar.post");
  expect(first("search", "POST /tins/3/ fails")).toBe("Jar.post");
  expect(p.run("outline", "views.py").stdout).toContain("method post [POST /tins/{pk}/]");
});
