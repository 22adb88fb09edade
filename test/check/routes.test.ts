import { expect, test } from "bun:test";
import { checkEdits } from "../support/breaks.ts";

const draw = (text) => `Rails.application.routes.draw do\n${text}\nend`;
const controller = (body, base = "ActionController::Base") => `class TinsController < ${base}\n${body}\nend`;
const TINS = "app/controllers/tins_controller.rb";

test("Rails: a route breaks when its action is renamed, hidden or removed with its controller", async () => {
  for (const [text, mark] of [
    [controller("def ⟦create¦make⟧; end"), "broken removed"],
    [`⟦${controller("def create; end")}¦⟧`, "broken removed"],
    [controller("⟦¦private⟧\ndef create; end"), "broken hidden"],
    [controller("⟦def create; end¦⟧", "Devise::SessionsController"), "doubt removed"],
    [controller("⟦def create; end¦%i[create].each { |name| define_method(name) {} }⟧"), "doubt removed"],
  ])
    await checkEdits({
      "config/routes.rb": draw(`resources :tins, only: :create «${mark}»`),
      [TINS]: text,
      "lib/keys.rb": "OpenSSL::PKCS12.create(1)\ndef make_one(maker) = maker.create",
    });
});

test("Rails: an action that `resources` only implies, or whose view is left, may be missed", async () => {
  await checkEdits({
    "config/routes.rb": draw("resources :tins «doubt removed»"),
    [TINS]: controller("⟦def create; end¦⟧"),
  });
  for (const [body, mark] of [
    ["\n@tin = 1\n", "«doubt removed»"],
    ["; ", ""],
  ])
    await checkEdits({
      "config/routes.rb": draw(`resources :tins, only: :show ${mark}`),
      [TINS]: controller(`⟦def show${body}end¦⟧`),
      "app/views/tins/show.html.erb": "<%= @tin %>",
    });
});

test("Rails: a route may go with its action, be redirected, or follow it to a concern, but not be misspelled", async () => {
  for (const route of ["", 'get "tins", to: redirect("/")'])
    await checkEdits({
      "config/routes.rb": draw(`⟦get "tins", to: "tins#index"¦${route}⟧`),
      [TINS]: controller("⟦def index; end¦⟧"),
    });
  await checkEdits({
    "config/routes.rb": draw("resources :tins, only: :index"),
    [TINS]: controller("⟦def index; end¦include Listing⟧"),
    "app/controllers/concerns/listing.rb": "⟦¦module Listing\ndef index; end\nend⟧",
  });
  await checkEdits({
    "config/routes.rb": draw('get "tins", to: "tins#⟦index¦indx⟧" «doubt hidden»'),
    [TINS]: controller("def index; end"),
  });
});

test("Laravel and Symfony: a route breaks when the method that its string names goes", async () => {
  const php = "<?php\nnamespace App\\Http\\Controllers;\nclass TinController {\nfunction ⟦store¦keep⟧() {}\n}";
  await checkEdits({
    "app/Http/Controllers/TinController.php": php,
    "routes/web.php": `<?php
      use Illuminate\\Support\\Facades\\Route;
      Route::post('/a', 'TinController@store'); «broken removed»
      Route::post('/b', [App\\Http\\Controllers\\TinController::class, 'store']); «broken removed»
      Route::resource('tins', 'TinController')->only('store'); «broken removed»`,
  });
  await checkEdits({
    "src/Http/Controllers/TinController.php": php,
    "src/Kernel.php": "<?php\nuse Symfony\\Component\\HttpKernel\\Kernel;\nclass Own extends Kernel {}",
    "config/routes.yaml": `
      tins: «broken removed»
        path: /tins
        controller: App\\Http\\Controllers\\TinController::store`,
  });
});

test("Ruby: a call on a library's constant is no use of a removed method", () =>
  checkEdits({
    "lib/tin.rb": "class Tin\ndef self.⟦create¦make⟧; end\nend",
    "lib/keys.rb": "OpenSSL::PKCS12.create(1)\ndef make_one(maker) = maker.create «doubt mention»",
  }));

const server = (routes) => `import express from "express";\nconst app = express();\nfunction serve() {}\n${routes}`;

test("a socket is a request, and so may a choice of words be", () =>
  checkEdits({
    "app.js": server(`
      app.get("/⟦stream¦ws⟧", serve);
      app.post("/tins/:id/⟦seal¦shut⟧", serve);
      app.post("/tins/:id/open", serve);`),
    "web.js": `
      export const listen = (wsUrl) => new WebSocket(\`\${wsUrl}/stream\`); «broken route»
      export const flip = (id, on) => fetch(\`/tins/\${id}/\${on ? "seal" : "open"}\`, { method: "POST" }); «doubt route»`,
  }));

test("a URL whose unknown part may have led to a route that is gone is in doubt", () =>
  checkEdits({
    "app.js": server(`
      app.get("/tags", serve);
      app.get("/api/⟦tags¦labels⟧", serve);
      app.get("/tins/:id/⟦seal¦shut⟧", serve);
      app.get("/tins/:id/open", serve);`),
    "web.js": `
      export const tags = (api) => fetch(\`\${api}/tags\`); «doubt route»
      export const act = (id, verb) => fetch(\`/tins/\${id}/\${verb}\`); «doubt route»
      fetch("/tags");
      fetch("/tins/1/open");`,
  }));

test("so is a path that is spelled where no rule sees a request", () =>
  checkEdits({
    "app.js": server(`
      app.get("/auth/⟦login¦start⟧", serve);
      app.get("/tins/:id/crop", serve);
      ⟦app.post("/tins/:id/crop", serve);¦⟧`),
    "web.jsx": `
      import Login from "auth/login";
      export const Link = ({ config }) => <a href={
        config.get("url") +
        "auth/login?name=" + config.name «doubt route»
      } title="login" />;
      export const show = ({ send, id }) => send(\`/tins/\${id}/crop\`);
      export const crop = ({ send, id }) => send(\`/tins/\${id}/crop\`, { «doubt route»
        method: "POST",
      });
      // See "/auth/login".
      export const other = "https://example.org/auth/login";`,
    "probe.yml": 'path: "/auth/login" «doubt route»',
  }));

test("Vue: an injected function sends requests, and is missed when it is no longer provided", async () => {
  const files = (route, provided, marks) => ({
    "app.js": server(`app.get("${route}", serve);`),
    "builder/top.vue": `
      <script>
      export default {
        provide() { return { ${provided} }; },
        methods: { send(path) { return fetch(path); } },
      };
      </script>`,
    "builder/part.vue": `
      <script>
      export default {
        inject: ["send"], ${marks[0]}
        mounted() { this.send("/tins"); }, ${marks[1]}
      };
      </script>`,
    "builder/setup.vue": `
      <script setup>
      import { inject } from "vue";
      const send = inject("send"); ${marks[0]}
      send("/tins"); ${marks[1]}
      </script>`,
  });
  await checkEdits(files("/⟦tins¦cans⟧", "send: this.send", ["", "«broken route»"]));
  await checkEdits(files("/tins", "send: ⟦this.send¦computed(() => this.send)⟧", ["", ""]));
  await checkEdits(files("/tins", "⟦send: computed(() => this.send)¦⟧", ["«doubt hidden»", ""]));
  await checkEdits(files("/tins", "⟦send: this.send¦⟧", ["«doubt hidden»", ""]));
});

test("Rails: a gem's routes miss the controller that they are told to use", () =>
  checkEdits({
    "config/routes.rb": draw("devise_for :users, controllers: { sessions: 'tins' } «doubt removed»"),
    [TINS]: `⟦${controller("", "Devise::SessionsController")}¦⟧`,
  }));

test("Laravel: a controller that is its own action needs `__invoke`", () =>
  checkEdits({
    "app/Seal.php": "<?php\nnamespace App;\nclass Seal {\nfunction ⟦__invoke¦run⟧() {}\n}",
    "routes/web.php": `<?php
      use Illuminate\\Support\\Facades\\Route;
      Route::post('/a', App\\Seal::class); «broken removed»`,
  }));

const flaskSite = (registers, mark) => ({
  "auth.py": `
    from flask import Blueprint
    bp = Blueprint("auth", __name__)
    @bp.route("/login")
    def login(): ...`,
  "app.py": `
    from flask import Flask, url_for
    from auth import bp
    app = Flask(__name__)
    ${registers}
    url_for("auth.login") ${mark}
    manager.login_view = "auth.login" ${mark && "«doubt route»"}
    render("auth.login")`,
});

test.each([
  ["⟦app.register_blueprint(bp)¦⟧", "«broken route»"],
  ["⟦app.register_blueprint(bp)¦app.discover(app)⟧", "«doubt route»"],
  ["⟦app.register_blueprint(bp)¦def make():\n        for one in (bp, bp): app.register_blueprint(one)⟧", ""],
])("a blueprint has routes only while it is registered: %s", (registers, mark) =>
  checkEdits(flaskSite(registers, mark)),
);

const nestSite = ({
  controllers = "Tins",
  imports = "TinModule",
  path = ":id",
  param = "id",
  request = "",
  route = "",
}) => ({
  "main.ts": `
    import { Module } from "@nestjs/common";
    import { NestFactory } from "@nestjs/core";
    import { TinModule } from "./tin.module";
    @Module({
      imports: [${imports}],
    })
    export class App {}
    NestFactory.create(App);`,
  "tin.module.ts": `
    import { Module } from "@nestjs/common";
    import { Tins } from "./tins";
    @Module({
      controllers: [${controllers}],
    })
    export class TinModule {}`,
  "tins.ts": `
    import { Controller, Get, Param } from "@nestjs/common";
    @Controller("tins")
    export class Tins {
      @Get("${path}") show(@Param("${param}") id: string) { return id; } ${route}
    }`,
  "web.ts": `fetch("/tins/1"); ${request}`,
});

test.each([
  { controllers: "⟦Tins¦⟧", request: "«broken route»" },
  { imports: "⟦TinModule¦⟧", request: "«broken route»" },
  { controllers: "⟦Tins¦...found⟧", request: "«doubt route»" },
  { imports: "⟦TinModule¦TinModule.forRoot()⟧" },
  { path: ":⟦id¦tinId⟧", route: "«broken arguments»" },
  { path: ":⟦id¦tinId⟧", param: "⟦id¦tinId⟧" },
])("a NestJS route needs its modules, and the parameters that its handler asks for: %j", (edit) =>
  checkEdits(nestSite(edit)),
);

test("a request in a template's script may have lost its route", () =>
  checkEdits({
    "app.py": `
      from flask import Flask
      app = Flask(__name__)
      @app.post("/⟦translate¦tr⟧")
      def translate(): ...`,
    "templates/base.html": `{{ title }}<script>\nfetch('/translate', { method: 'POST' }); «doubt route»\n</script>`,
  }));

test("a named route that has only lost a method is told by that method", async () => {
  const { faults } = await checkEdits({
    "app.py": `
      from flask import Flask
      app = Flask(__name__)
      @app.route("/clear", methods=["⟦GET¦POST⟧"])
      def clear(): ...`,
    "test_app.py": `
      from flask import url_for
      def test_clear(client):
          client.get(url_for("clear")) «broken route»`,
  });
  expect(faults.map(({ subject }) => subject)).toEqual(["GET /clear"]);
});
