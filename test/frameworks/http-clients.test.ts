import { test } from "bun:test";
import { checkEdges } from "../support/memory.ts";

const ROUTES = `get /api/tins list, post /api/tins add, get /api/tins/:id show, put /api/tins/:id change,
  delete /api/tins/:id remove, get /api/jars jars, get /api/jars/:id jar, get /tins/:id page, get /api home`;
const server = [
  'const app = require("express")();',
  ...ROUTES.split(/,\s+/).map((route) => route.replace(/(\S+) (\S+) (\S+)/, 'app.$1("$2", $3); function $3() {}')),
].join("\n");
const check = (files) => checkEdges({ "server.js": server, ...files }, "request");

test("fetch takes its method from its options, and another host is no route", () =>
  check({
    "a.js": `
      const options = { method: "put" };
      fetch("/api/tins?all=1"); // => list
      window.fetch("/api/tins", { method: "POST" }); // => add
      fetch(\`/api/tins/\${id}\`, { ...options, body }); // => change
      fetch(new Request("/api/tins/" + id, { method: "DELETE" })); // => remove
      fetch(new URL("/api/jars", location.origin)); // => jars
      fetch(\`\${import.meta.env.VITE_API_URL}/jars\`); // => jars
      fetch("/api/tins", unknown); // => none
      fetch("/jars"); // => none
      fetch(\`\${baseUrl}/elsewhere\`); // => none
      fetch("https://example.com/api/tins"); // => none
      fetch(\`\${process.env.GITHUB_URL}/api/tins\`); // => none
      fetch(\`\${hook.gotifyUrl}/api/tins\`); // => none
      let url = hook.gotifyUrl;
      url = url.trim();
      fetch(\`\${url}/api/tins\`); // => none
      fetch(\`\${new URL(hook.gotifyUrl).origin}/api/tins\`); // => none
      fetch(\`\${window.location.origin}/api/tins\`); // => list
      fetch(id ? \`/api/jars/\${id}\` : "/api/jars"); // => jar, jars
      let search = "/api/tins", longer = "/api/tins";
      search += \`?q=\${q}\`;
      search = \`\${search}&page=2\`;
      longer += "/1";
      fetch(search); // => list
      fetch(longer); // => none
      new Map().get("/api/tins"); // => none`,
  }));

test("functions that return URLs are folded with their arguments", () =>
  check({
    "urls.js": `
      const under = (path) => "/api" + path;
      export const urls = { all: (kind) => under(\`/\${kind}\`), one(kind, id) { return \`\${this.all(kind)}/\${id}\`; } };`,
    "typed.ts": 'export function at(kind: string = "jars"): string { const url = `/api/${kind}`; return url; }',
    "a.js": `
      import { urls } from "./urls.js";
      import { at } from "./typed.ts";
      fetch(urls.all("tins")); // => list
      fetch(urls.one("jars", 3)); // => jar
      fetch(at()); // => jars
      fetch(at("tins")); // => list`,
  }));

test("a request through wrappers belongs to the call that gives the path", () =>
  check({
    "http.js": `
      function send(method, url) { return fetch(url, { method }); } // => none
      const full = (url) => (url.startsWith("http") ? url : \`/api\${url}\`);
      export const drop = async (path) => send("DELETE", full(path)); // => none
      export function api(path, options = {}) {
        return fetch(\`/api\${path}\`, { headers, ...options }); // => none
      }
      export const call = ({ url, method }) => fetch(url, { method });
      export const useApi = () => ({ get: (url) => send("GET", full(url)) });
      export const clientAt = (base) => ({ get: (path) => fetch(base + path) });
      export function preview(url) { return fetch(\`/api/jars?of=\${url}\`); } // => jars`,
    "a.js": `
      import { api, call, clientAt, drop, preview, useApi } from "./http.js";
      drop("/tins/1"); // => remove
      api("/tins"); // => list
      api("/tins", { method: "POST" }); // => add
      call({ url: "/api/tins/1", method: "PUT" }); // => change
      const { get } = useApi();
      get(\`/tins/\${id}\`); // => show
      clientAt("/api").get("/tins/1"); // => show
      clientAt("https://example.com").get("/tins/1"); // => none
      preview("/tins/1"); // => none`,
  }));

test("a base class's method sends what its receiver's class says", () =>
  check({
    "base.ts": `
      export interface Http { get<T>(url: string): T; put(url: string, data: unknown): void }
      export abstract class Store<T> {
        abstract root: string;
        abstract item(id: string): string;
        constructor(protected http: Http) {}
        all() { return this.http.get<T[]>(withQuery(this.root, {})); } // => none
        save(id: string) { return this.http.put(this.item(id), {}); } // => none
      }
      export class Tins extends Store<string> {
        root = "/api/tins";
        item = (id: string) => \`\${this.root}/\${id}\`;
        one(id: string) { return this.http.get(this.item(id)); } // => show
      }
      export class Resource {
        constructor(private readonly kind: string) {}
        all() { return fetch(\`/api/\${this.kind}\`); }
      }
      class Remote {
        private url: string;
        constructor(url: string) { this.url = \`/api/\${url}\`; }
        one(id: string) { return fetch(\`\${this.url}/\${id}\`); }
      }
      export class Jars extends Remote { constructor() { super("jars"); } }`,
    "a.ts": `
      import { Jars, Resource, Tins } from "./base.ts";
      function run(tins: Tins, jars: Jars) {
        jars.one("1"); // => jar
        tins.all(); // => list
        tins.save("1"); // => change
        tins.one(id); // => none
        new Resource("jars").all(); // => jars
      }`,
  }));

test("an instance of a client has its base", () =>
  check({
    "http.ts": `
      import axios, { type AxiosInstance } from "axios";
      import ky from "ky";
      export const http = axios.create({ baseURL: "/api" });
      export const make = (baseURL: string) => axios.create({ baseURL });
      export const light = ky.create({ prefixUrl: "/api" }).extend({ retry: 0 });
      export function request(config) { return http(config); }`,
    "other.ts": `
      import axios, { type AxiosInstance } from "axios";
      class Other {
        private client: AxiosInstance;
        constructor() { this.client = axios.create({ baseURL: "https://example.com" }); }
        run() { this.client.get("/api/tins"); } // => none
      }`,
    "held.js": `
      import axios from "axios";
      class Held {
        client;
        constructor() { this.client = axios.create({ baseURL: "/api" }); }
        run() { this.client.get("/tins/1"); } // => show
      }`,
    "a.ts": `
      import axios from "axios";
      import { http, light, make, request } from "./http.ts";
      http.get<string>("/tins/1"); // => show
      http({ url: "/tins", method: "post" }); // => add
      http.request({ url: "/jars" }); // => jars
      request({ url: "/tins/" + id, method: "put" }); // => change
      light.delete("tins/1"); // => remove
      make("https://example.com").get("/tins/1"); // => none
      axios.get("/tins/1"); // => page
      axios.get("/jars"); // => none
      axios.get("/tins/1", { baseURL: "/api" }); // => show`,
  }));

test("a default base may be set in another file", () =>
  check({
    "main.js": 'import axios from "axios";\naxios.defaults.baseURL = "/api";',
    "a.js": 'import axios from "axios";\naxios.get("/jars"); // => jars',
  }));

test("frameworks' clients", () =>
  check({
    "a.ts": `
      import { HttpClient } from "@angular/common/http";
      import { inject } from "@angular/core";
      import useSWR from "swr";
      class Tins {
        private other = inject(HttpClient);
        constructor(private http: HttpClient) {}
        a() { this.http.post<string>("/tins", {}); } // => add
        b() { this.other.request("DELETE", \`\${environment.apiUrl}/tins/1\`); } // => remove
      }
      useSWR("/api/jars", fetcher); // => jars
      useFetch(() => \`/api/jars/\${id}\`); // => jar
      $fetch("/api/tins", { method: "POST" }); // => add
      this.$axios.$get("/api/tins"); // => list
      $.ajax({ url: "/api/tins", type: "POST" }); // => add
      $.getJSON("/api/jars", () => {}); // => jars
      $("/api/jars"); // => none
      xhr.open("PUT", "/api/tins/1"); // => change`,
  }));

test("generated clients, and RTK Query's endpoints", () =>
  check({
    "core.ts": "export function request(config, options) {}",
    "a.ts": `
      import { createApi } from "@reduxjs/toolkit/query";
      import { request as __request } from "./core.ts";
      __request(OpenAPI, { method: "PUT", url: "/api/tins/{id}", path: { id } }); // => change
      client.DELETE("/api/tins/{id}"); // => remove
      (options.client ?? client).get({ url: "/api/jars/{id}", ...options }); // => jar
      createApi({ endpoints: (build) => ({
        all: build.query({ query: () => "jars" }), // => jars
        add: build.mutation({ query: (body) => ({ url: "/tins", method: "POST", body }) }), // => add
      }) });`,
  }));

test("tests' clients, but not their mocks", () =>
  check({
    "a.test.ts": `
      import request from "supertest";
      import { http } from "msw";
      import { test } from "@playwright/test";
      const agent = request.agent(app);
      request(app).post("/api/tins").send({}); // => add
      agent.del("/api/tins/1"); // => remove
      request("https://example.com").get("/api/tins"); // => none
      server.inject({ method: "PUT", url: "/api/tins/1" }); // => change
      app.request("/api/tins", { method: "POST" }); // => add
      http.get("/api/tins", () => {}); // => none
      test("a", async ({ request, page }) => {
        await request.get("/api/jars"); // => jars
        await page.request.post("/api/tins"); // => add
      });`,
  }));

test("forms, links and htmx in markup", () =>
  check({
    "a.html": `
      <form action="/api/tins" method="post"></form> <!-- => add -->
      <form action="/api/tins"></form> <!-- => list -->
      <form action="//example.com/api/tins"></form> <!-- => none -->
      <button hx-delete="/api/tins/1"></button> <!-- => remove -->`,
    "views/a.blade.php": `
      <a href="/tins/{{ $tin->id }}?a=1">Tin</a> <!-- => page -->
      <form action="/api/tins/{{ $id }}" method="POST"> <!-- => change -->
        @method('PUT')
      </form>`,
  }));

test("a path may start with a dot, and a type that is no method says nothing", () =>
  check({
    "a.js": `
      fetch("./api/jars"); // => jars
      fetch("/api/tins", { type: "json" }); // => list`,
  }));
