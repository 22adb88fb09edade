import { expect, test } from "bun:test";
import { checkRoutes, inMemory } from "../support/memory.ts";

test("routers are mounted across files, through constants", () =>
  checkRoutes(
    {
      "app.js": `
        import express from "express";
        import shelves from "./shelves.js";
        import { API } from "./paths.js";
        const app = express();
        app.use([API, "/v0"], express.json(), shelves);
        app.get("title");
        app.all("/ping", (req, res) => res.end());`,
      "paths.js": 'const ROOT = "/api";\nexport const API = `${ROOT}/v1`;',
      "shelves.js": `
        import { Router } from "express";
        const router = Router();
        function list() {}
        function guard() {}
        router.get("/", guard, list);
        export default router;`,
    },
    ["GET /api/v1 list", "GET /v0 list", "* /ping * /ping"],
  ));

test("a router is followed into a function, and out of one", () =>
  checkRoutes(
    {
      "app.js": `
        const express = require("express");
        const app = express();
        const admin = express.Router();
        require("./users")(admin);
        app.use("/admin", admin).use("/tins", require("./tins").make());`,
      "users.js": `
        module.exports = (router) => { router.delete("/users/:id(\\\\d+)", remove); };
        function remove() {}
        function unrelated(cache) { cache.get("/users", remove); }`,
      "tins.js": `
        const { Router } = require("express");
        exports.make = function () {
          const router = Router();
          router.route("/:id").get(wrap(show)).put(async () => {});
          return router;
        };
        function show() {}`,
    },
    ["DELETE /admin/users/{id} remove", "GET /tins/{id} show", "PUT /tins/{id} make.PUT /:id"],
  ));

test("a test's own server gives no routes", () =>
  checkRoutes({ "a.test.js": 'import express from "express";\nexpress().get("/a", () => {});' }, []));

test("a router is known however it is exported", () =>
  checkRoutes(
    {
      "app.js": `
        import express from "express";
        import { tins, jars } from "./all.js";
        const app = express();
        app.use("/tins", tins).use("/jars", jars).use("/pots", require("./pots.cjs")).use("/pans", require("./pans.cjs"));`,
      "all.js": 'export { default as tins } from "./tins.js";\nexport * from "./jars.js";',
      "tins.js":
        'import { Router } from "express";\nfunction list() {}\nexport default Router().use("/", Router().get("/", list));',
      "jars.js": `
        import * as express from "express";
        export const jars = new express.Router();
        jars.get("/:id", guard, caught(async () => {}));`,
      "pots.cjs": 'const router = require("express").Router();\nrouter.put("/", () => {});\nmodule.exports = router;',
      "pans.cjs": 'const router = (module.exports = require("express").Router());\nrouter.put("/", () => {});',
    },
    ["GET /tins list", "GET /jars/{id} GET /:id", "PUT /pots PUT /", "PUT /pans PUT /"],
  ));

test("each call of a factory makes a router of its own", () =>
  checkRoutes(
    {
      "make.js": 'import { Router } from "express";\nexport function make() { const r = Router(); return r; }',
      "app.js": `
        import express from "express";
        import { make } from "./make.js";
        function one() {}
        function two() {}
        const a = make();
        const b = make();
        a.get("/one", one);
        b.get("/two", two);
        express().use("/a", a).use("/b", b);`,
    },
    ["GET /a/one one", "GET /b/two two"],
  ));

test("a router is followed through fields and declared types", () =>
  checkRoutes(
    {
      "tins.ts": `
        import { Router } from "express";
        export class Tins {
          router: Router;
          constructor() { this.router = Router(); this.router.get("/:id", this.show.bind(this)); }
          show() {}
        }
        export function jars(): Router { const router = Router(); router.get("/", list); return router; }
        function list() {}`,
      "app.ts": `
        import express from "express";
        import { Tins, jars } from "./tins";
        class App {
          app: express.Application;
          constructor() { this.app = express(); this.app.use("/tins", new Tins().router); this.app.use("/jars", jars()); }
        }`,
    },
    ["GET /tins/{id} Tins.show", "GET /jars list"],
  ));

test("a loop over a table mounts each row, on a field that started empty", () =>
  checkRoutes(
    {
      "tins.js":
        'const router = require("express").Router();\nrouter.get("/", list);\nfunction list() {}\nmodule.exports = router;',
      "server.js": `
        const express = require("express");
        class Server { app = undefined; constructor() { this.app = express(); } }
        module.exports = { Server };`,
      "app.js": `
        const { Server } = require("./server");
        const tins = require("./tins");
        const jars = require("express").Router().put("/", () => {});
        const app = new Server().app;
        const table = [{ path: "/a", router: tins }, { path: "/b", router: jars }];
        table.forEach((row) => app.use(row.path, row.router));
        const more = [{ path: "/c", router: tins }];
        for (const { path, router } of more) app.use(path, router);
        app.get("/ping", () => {});`,
    },
    ["GET /a list", "PUT /b PUT /", "GET /c list", "GET /ping GET /ping"],
  ));

test("a test's inline handlers are no symbols", async () => {
  const { facts } = await inMemory({ "a.test.js": 'import express from "express";\nexpress().get("/a", () => {});' });
  expect(facts.get("a.test.js").symbols).toEqual([]);
});

test("an escaped colon starts no parameter", () =>
  checkRoutes({ "app.js": String.raw`require("express")().get("/tins/:id\\:open", open); function open() {}` }, [
    "GET /tins/{id}:open open",
  ]));
