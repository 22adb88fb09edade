/** Routers that are mounted in a loop over a table that is written out. */
import { test } from "bun:test";
import { checkRoutes } from "../support/memory.ts";

test("FastAPI", () =>
  checkRoutes(
    {
      "main.py": `
        from fastapi import APIRouter, FastAPI
        app = FastAPI(); tins = APIRouter(); lids = APIRouter(); jars = APIRouter()
        @tins.get("/tins")
        def tin(): pass
        @lids.get("/lids")
        def lid(): pass
        @jars.get("/jars")
        def jar(): pass
        for version in ("v1", "v2"):
            app.include_router(tins, prefix=f"/api/{version}")
        for prefix, router in [("/a", lids), ("/b", jars)]:
            app.include_router(router, prefix=prefix)
        OLD = {"/old": lids}
        for prefix, router in OLD.items():
            app.include_router(router, prefix=prefix)`,
    },
    ["GET /api/v1/tins tin", "GET /api/v2/tins tin", "GET /a/lids lid", "GET /b/jars jar", "GET /old/lids lid"],
  ));

test("Flask", () =>
  checkRoutes(
    {
      "app.py": `
        from flask import Blueprint, Flask
        shop = Blueprint("shop", __name__)
        @shop.route("/tins")
        def tin(): pass
        def make():
            app = Flask(__name__)
            for code in ["en", "de"]:
                prefix = "/" + code
                app.register_blueprint(shop, url_prefix=prefix, name=code)
            return app`,
    },
    ["GET /en/tins tin", "GET /de/tins tin"],
  ));

test("Django", () =>
  checkRoutes(
    {
      "urls.py": `
        from django.urls import include, path
        def tin(request): pass
        inner = [path("tins/", tin)]
        urlpatterns = [path(f"{code}/", include([path("tin/", tin)])) for code in ("en", "de")]
        for prefix in ["v1/", "v2/"]:
            urlpatterns.append(path(prefix, include(inner)))`,
    },
    ["* /en/tin/ tin", "* /de/tin/ tin", "* /v1/tins/ tin", "* /v2/tins/ tin"],
  ));

test("Express", () =>
  checkRoutes(
    {
      "app.js": `
        import express from "express";
        const app = express(), tins = express.Router(), lids = express.Router();
        function tin() {}
        function lid() {}
        tins.get("/tins", tin);
        lids.get("/lids", lid);
        for (const version of ["v1", "v2"]) app.use(\`/api/\${version}\`, tins);
        for (const [prefix, router] of [["/a", lids]]) app.use(prefix, router);
        for (const [prefix, router] of Object.entries({ "/b": lids })) app.use(prefix, router);
        ["c"].forEach((name) => app.use("/" + name, lids));`,
    },
    ["GET /api/v1/tins tin", "GET /api/v2/tins tin", "GET /a/lids lid", "GET /b/lids lid", "GET /c/lids lid"],
  ));

test("Fastify", () =>
  checkRoutes(
    {
      "app.js": `
        import Fastify from "fastify";
        const app = Fastify();
        function tin() {}
        async function tins(server) { server.get("/tins", tin); }
        for (const prefix of ["/v1", "/v2"]) app.register(tins, { prefix });`,
    },
    ["GET /v1/tins tin", "GET /v2/tins tin"],
  ));

test("gin", () =>
  checkRoutes(
    {
      "go.mod": "module shop",
      "main.go": `
        package main
        import "github.com/gin-gonic/gin"
        func tin(c *gin.Context) {}
        func main() {
          r := gin.New()
          for _, version := range []string{"v1", "v2"} {
            group := r.Group("/api/" + version)
            group.GET("/tins", tin)
          }
        }`,
    },
    ["GET /api/v1/tins tin", "GET /api/v2/tins tin"],
  ));

test("axum", () =>
  checkRoutes(
    {
      "Cargo.toml": '[package]\nname = "shop"',
      "src/main.rs": `
        use axum::{routing::get, Router};
        async fn tin() {}
        fn tins() -> Router { Router::new().route("/tins", get(tin)) }
        fn app() -> Router {
            let mut app = Router::new();
            for prefix in ["/v1", "/v2"] { app = app.nest(prefix, tins()); }
            app
        }`,
    },
    ["GET /v1/tins tin", "GET /v2/tins tin"],
  ));
