/** Moving a file. In the fixtures, `«old|new»` marks what a move rewrites. */
import { describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { bytesIn, moveFile } from "./support/moves.ts";
import { project } from "./support/sextant.ts";

process.env.SEXTANT_HOME = project().env.HOME;

const side = (files, at, encode = Buffer.from) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, encode(text.replace(/«([^|]*)\|([^»]*)»/g, `$${at}`))]),
  );
const shown = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, bytes.toString("latin1")]));

/** Unless it is `oneWay`, the reverse move must give back the same bytes. Returns the lines that were listed. */
async function checkMove(from, to, files, { encode, oneWay } = {}) {
  const before = side(files, 1, encode);
  const { [from]: moved, ...others } = side(files, 2, encode);
  const { root } = project(before);
  const { unproven } = await moveFile(root, from, to);
  expect(shown(bytesIn(root))).toEqual(shown({ ...others, [to]: moved }));
  if (!oneWay) {
    await moveFile(root, to, from);
    expect(shown(bytesIn(root))).toEqual(shown(before));
  }
  return unproven.map(({ file, line, kind }) => `${file}:${line} ${kind}`);
}

async function checkRefusal(from, to, files, reason) {
  const { root } = project(files);
  await expect(moveFile(root, from, to)).rejects.toThrow(reason);
  expect(shown(bytesIn(root))).toEqual(files);
}

const SCRIPTS = {
  "tsconfig.json": `{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }\n`,
  "package.json": `{ "name": "shop", "main": "./src/«cart|store/basket».ts", "imports": { "#app/*": "./src/*.ts" } }\n`,
  "src/cart.ts": `import { tax } from '«.|..»/tax.js';
import logo from "«.|..»/built/logo.svg?url";
import { rate } from "@/tax";
export const worker = new URL("«.|..»/tax.ts", import.meta.url);
export function total() { return tax() + rate; }
`,
  "src/tax.ts": "export function tax() {}\nexport const rate = 1;\n",
  "src/other/cart.ts": "export const other = 1;\n",
  "src/other/use.ts": `import { other } from "./cart";\nimport {\n  total,\n} from "../«cart|store/basket»";\ntotal(other);\n`,
  "src/main.ts": `export * from "./«cart|store/basket».js";
import { total } from "@/«cart|store/basket»";
import "#app/«cart|store/basket»";
vi.mock('./«cart|store/basket»', () => import(\`./«cart|store/basket»\`));
const { worker } = require("./«cart|store/basket».ts");
total();
`,
};

const MODULES = {
  "shop/__init__.py": "",
  "shop/store/__init__.py": "",
  "shop/tax.py": "def tax(): ...\n",
  "shop/cart.py":
    "from «.|..»tax import tax\nfrom «.|..» import tax as taxes\nfrom «.|..»_version import v\ndef total(): return tax()\n",
  "shop/views.py":
    "from .«cart|store.basket» import total\nfrom .«|store» import «|basket as »cart\ntotal(cart.total())\n",
  "main.py": `import shop.«cart|store.basket»
import shop.«cart|store.basket» as c, os
from shop import «cart, |»tax  # both«|
from shop.store import basket as cart»
from shop.«cart|store.basket» import (
    total,
)
shop.«cart|store.basket».total(f"{shop.«cart|store.basket».total()}")
patch("shop.«cart|store.basket».total", "see shop.cart.total", "other.cart")
`,
};

describe("JavaScript and TypeScript", () => {
  test("each import keeps its style", async () =>
    expect(await checkMove("src/cart.ts", "src/store/basket.ts", SCRIPTS)).toEqual([]));

  test("a folder's index is named by its folder", () =>
    checkMove("a/index.ts", "b/index.ts", {
      "a/index.ts": "export const a = 1;\n",
      "a/part.ts": `import { a } from "«.|../b»";\n`,
      "main.ts": `import "./«a|b»";\nimport "./«a|b»/index.js";\n`,
    }));

  test("an import takes another alias, or a relative path, when the file leaves its own", () =>
    checkMove("ui/a.ts", "lib/a.ts", {
      "tsconfig.json": `{ "compilerOptions": { "paths": { "@ui/*": ["./ui/*"], "@lib/*": ["./lib/*"] } } }`,
      "ui/a.ts": "export const a = 1;\n",
      "main.ts": `import "@«ui|lib»/a";\n`,
    }));

  test("a workspace package is still named as a package", () =>
    checkMove("packages/ui/src/button.ts", "packages/ui/src/parts/knob.ts", {
      "package.json": `{ "workspaces": ["packages/*"] }`,
      "packages/ui/package.json": `{ "name": "@shop/ui", "exports": { ".": "./src/«button|parts/knob».ts", "./*": "./src/*.ts" } }`,
      "packages/ui/src/button.ts": "export const a = 1;\n",
      "packages/app/package.json": `{ "name": "app", "dependencies": { "@shop/ui": "workspace:*" } }`,
      "packages/app/main.ts": `import "@shop/ui";\nimport "@shop/ui/«button|parts/knob»";\n`,
    }));

  test("an import that the new name would capture is kept, or the move is refused", async () => {
    const files = {
      "a.ts": "export const a = 1;\n",
      "b/index.ts": "export const b = 1;\n",
      "main.ts": `import { b } from "./b";\n`,
    };
    await checkRefusal("a.ts", "b.ts", files, 'main.ts:1 would no longer lead to "b/index.ts"');
  });

  test("tags follow an auto-imported component", () =>
    checkMove("components/shop/Cart.vue", "components/store/BasketList.vue", {
      "nuxt.config.ts": "export default {};\n",
      "package.json": `{ "dependencies": { "nuxt": "^3" } }`,
      "components/shop/Cart.vue": "<template><p /></template>\n",
      "pages/a.vue": `<template>
  <«ShopCart|StoreBasketList»>ShopCart</«ShopCart|StoreBasketList»>
  <«shop-cart|store-basket-list» />
  <Lazy«ShopCart|StoreBasketList» />
</template>
`,
    }));

  test("a component's script, markup and styles keep their paths", () =>
    checkMove("Cart.svelte", "ui/Cart.svelte", {
      "Cart.svelte": `<script>import { a } from "«.|..»/a.js";</script>\n<img src="«.|..»/a.png" />\n<style>@import "«.|..»/a.css";</style>\n`,
      "a.js": "export const a = 1;\n",
      "App.svelte": `<script>import Cart from "./«|ui/»Cart.svelte";</script>\n<Cart />\n`,
    }));

  test("what may name the file is listed, and its namesakes are not", async () => {
    const listed = await checkMove("src/cart.ts", "lib/basket.ts", {
      "src/cart.ts": "export const key = join(__dirname, 'key');\n",
      "web/cart.ts": "// See src/cart.ts.\nexport const cart = 'web/cart.ts';\n",
      "src/__mocks__/cart.ts": "",
      "README.md": "A cart.\n\nRun `bun src/cart.ts`.\n",
      "tsconfig.json": `{\n"include": ["src/**/*.ts"],\n"exclude": ["**/*.ts"] }`,
    });
    expect(listed).toEqual([
      "src/__mocks__/cart.ts:1 definition",
      "README.md:3 text",
      "lib/basket.ts:1 string",
      "tsconfig.json:2 string",
      "web/cart.ts:1 comment",
    ]);
  });

  test("a computed name that may mean the file is listed", async () => {
    const listed = await checkMove("locales/de.ts", "lang/de.ts", {
      "locales/de.ts": "export default {};\n",
      "main.ts": `import(\`./locales/\${name}.ts\`);\nimport("./other/" + name);\nimport("./locales/" + name);\n`,
    });
    expect(listed).toEqual(["main.ts:1 string", "main.ts:3 string"]);
  });

  test("a route's file is listed, with the requests that lose their route", async () => {
    const listed = await checkMove("app/api/cart/route.ts", "app/api/basket/route.ts", {
      "package.json": `{ "dependencies": { "next": "15" } }`,
      "app/api/cart/route.ts": "export function GET() {}\n",
      "lib/load.ts": `export const load = () => fetch("/api/cart");\n`,
    });
    expect(listed).toEqual(["app/api/basket/route.ts:1 definition", "lib/load.ts:1 use"]);
  });
});

describe("Python", () => {
  test("each form of import follows, as does a string that is a dotted name", async () =>
    expect(await checkMove("shop/cart.py", "shop/store/basket.py", MODULES)).toEqual(["main.py:9 string"]));

  test("a name that the package binds is not taken for its module", () =>
    checkMove("shop/total.py", "shop/sums.py", {
      "shop/__init__.py": "from .«total|sums» import total\n",
      "shop/total.py": "def total(): ...\n",
      "main.py": "from shop import total\ntotal()\n",
    }));

  test("a module at the top keeps its local name", () =>
    checkMove("cart.py", "shop/cart.py", {
      "shop/__init__.py": "",
      "cart.py": "def total(): ...\n",
      "main.py": "import «|shop.cart as »cart\nfrom «|shop.»cart import total\ncart.total()\n",
    }));

  test("a new folder in a package becomes a package, in the diff too", async () => {
    const files = { "shop/__init__.py": "", "shop/cart.py": "x = 1\n", "main.py": "from shop.cart import x\n" };
    const [written, patched] = [project(files).root, project(files).root];
    await moveFile(written, "shop/cart.py", "shop/a/b/cart.py");
    expect(Object.keys(bytesIn(written)).sort()).toEqual([
      "main.py",
      "shop/__init__.py",
      "shop/a/__init__.py",
      "shop/a/b/__init__.py",
      "shop/a/b/cart.py",
    ]);
    const { diff } = await moveFile(patched, "shop/cart.py", "shop/a/b/cart.py", true);
    execFileSync("git", ["apply"], { cwd: patched, input: diff });
    expect(bytesIn(patched)).toEqual(bytesIn(written));
  });

  test("a name leaves a list in parentheses", () =>
    checkMove("a/n.py", "b/n.py", {
      "a/__init__.py": "k = z = 1\n",
      "b/__init__.py": "",
      "a/n.py": "",
      "main.py":
        "def f():\n    from a import (\n        k,\n«        n,\n|»        z,\n    )«|\n    from b import n»\n",
    }));

  test("a name that would hide a library, or that no import can spell, is refused", async () => {
    const files = { "cart.py": "x = 1\n", "main.py": "import random\nimport cart\n" };
    await checkRefusal("cart.py", "random.py", files, 'main.py:1 would no longer lead to "random"');
    await checkRefusal("cart.py", "my-cart.py", files, 'main.py:2 would no longer lead to "cart.py"');
  });
});

describe("paths in other languages", () => {
  const CASES = {
    Ruby: [
      "lib/shop/cart.rb",
      "lib/shop/store/basket.rb",
      {
        "lib/shop/cart.rb": `require_relative "«|../»tax"\nrequire "shop/tax"\n`,
        "lib/shop/tax.rb": "require_relative '«cart|store/basket»'\n",
        "test/a_test.rb": `require "shop/«cart|store/basket»"\nrequire File.expand_path("../lib/shop/«cart|store/basket»", __dir__)\n`,
      },
    ],
    C: [
      "include/shop/cart.h",
      "include/store/cart.h",
      {
        "include/shop/cart.h": `#include "«|../shop/»tax.h"\n#include <stdio.h>\nint total(void);\n`,
        "include/shop/tax.h": `#include "«|../store/»cart.h"\n`,
        "src/a.c": `#include <«shop|store»/cart.h>\n#include "«shop|store»/cart.h"\nint main(void) { return total(); }\n`,
      },
    ],
    Sass: [
      "css/_cart.scss",
      "css/parts/_basket.scss",
      {
        "css/_cart.scss": `@use "«|../»tax";\na { background: url(«|../»img/a.png); }\n`,
        "css/_tax.scss": "$a: 1;\n",
        "css/main.scss": `@import "tax", "«cart|parts/basket»";\n`,
      },
    ],
    PHP: [
      "inc/cart.php",
      "inc/store/basket.php",
      {
        "inc/cart.php": `<?php\nrequire __DIR__ . '«|/..»/tax.php';\nfunction total() {}\n`,
        "inc/tax.php": "<?php\n",
        "web/index.php": `<?php\nrequire_once dirname(__DIR__) . "/inc/«cart|store/basket».php";\ninclude '../inc/«cart|store/basket».php';\ntotal();\n`,
      },
    ],
    Dart: [
      "lib/cart.dart",
      "lib/store/basket.dart",
      {
        "pubspec.yaml": "name: shop\n",
        "lib/cart.dart": "part '«|../»line.dart';\n",
        "lib/line.dart": "part of '«cart|store/basket».dart';\n",
        "test/a_test.dart": "import 'package:shop/«cart|store/basket».dart';\n",
      },
    ],
    Lua: [
      "lua/shop/cart.lua",
      "lua/store/basket/init.lua",
      {
        "lua/shop/cart.lua": "return {}\n",
        "lua/shop/init.lua": `local cart = require("«shop.cart|store.basket»")\n`,
      },
    ],
    shell: [
      "bin/cart.sh",
      "lib/basket.sh",
      {
        "bin/cart.sh": `. "$(dirname "$0")/«|../bin/»tax.sh"\n`,
        "bin/tax.sh": `source "$SCRIPT_DIR"/«cart|../lib/basket».sh\nsource "$ROOT/«bin/cart|lib/basket».sh"\n`,
      },
    ],
    Jinja: [
      "templates/cart.html",
      "templates/store/basket.html",
      {
        "templates/cart.html": `{% extends "base.html" %}\n`,
        "templates/base.html": `{% include '«cart|store/basket».html' %}\n`,
        "app.py": `from flask import render_template\ndef show():\n    return render_template(\n        "«cart|store/basket».html")\n`,
      },
    ],
    Blade: [
      "resources/views/shop/cart.blade.php",
      "resources/views/basket.blade.php",
      {
        "resources/views/shop/cart.blade.php": "<p>{{ $a }}</p>\n",
        "resources/views/home.blade.php": "@include('«shop.cart|basket»')\n",
        "composer.json": `{ "require": { "laravel/framework": "^11" } }`,
        "routes/web.php":
          "<?php\nuse Illuminate\\Support\\Facades\\Route;\nRoute::get('/', fn () => view('«shop.cart|basket»'));\n",
      },
    ],
    Rails: [
      "app/views/carts/_line.html.erb",
      "app/views/carts/_row.html.erb",
      {
        "config/application.rb": `require "rails/all"\nclass App < Rails::Application; end\n`,
        "app/views/carts/_line.html.erb": "<%= 1 %>\n",
        "app/views/carts/show.html.erb": `<%= render "«line|row»" %>\n<%= render partial: "carts/«line|row»" %>\n<%= t("line") %>\n`,
      },
    ],
    Rust: [
      "src/cart.rs",
      "src/basket.rs",
      {
        "Cargo.toml": `[package]\nname = "shop"\n`,
        "src/lib.rs": "pub mod «cart|basket»;\nmod tax;\npub use «cart|basket»::cart;\n",
        "src/cart.rs": "pub fn cart() {}\npub struct Line;\n",
        "src/tax.rs": `use crate::{«cart|basket»::{self, Line}};\nfn f(cart: Line) { «cart|basket»::cart(); crate::«cart|basket»::cart(); }\n`,
        "tests/a.rs": "use shop::«cart|basket»::Line;\n",
      },
    ],
    Java: [
      "src/shop/Cart.java",
      "src/store/Cart.java",
      {
        "src/shop/Cart.java":
          "package «shop|store»;\n\nimport java.util.List;\n«import store.Shelf|import shop.Tax»;\n\npublic class Cart { Tax tax; Shelf shelf; }\n",
        "src/shop/Tax.java": "package shop;\n«|\nimport store.Cart;\n»\npublic class Tax { Cart cart; }\n",
        "src/store/Shelf.java": "package store;\n«\nimport shop.Cart;\n|»\npublic class Shelf { Cart cart; }\n",
        "src/app/Main.java":
          "package app;\n\nimport «shop|store».Cart;\n\nclass Main { Cart a; «shop|store».Cart b; }\n",
      },
    ],
    Kotlin: [
      "src/shop/Cart.kt",
      "src/store/Cart.kt",
      {
        "src/shop/Cart.kt": "package «shop|store»\n\nclass Cart\nfun total() = 1\n",
        "src/shop/Tax.kt":
          "package shop\n«|\nimport store.Cart\nimport store.total\n»\nfun tax(cart: Cart) = total()\n",
      },
    ],
    Go: ["cart.go", "basket.go", { "cart.go": "package a\nfunc A() {}\n", "b.go": "package a\nfunc B() { A() }\n" }],
  };
  test.each(Object.entries(CASES))("%s", (_, [from, to, files]) => checkMove(from, to, files));
});

describe("templates", () => {
  const RAILS = { "config/application.rb": `require "rails/all"\n`, "app/views/carts/_line.html.erb": "<%= 1 %>\n" };

  test("a partial that leaves its folder is named from the top", () =>
    checkMove(
      "app/views/carts/_line.html.erb",
      "app/views/shared/_line.html.erb",
      { ...RAILS, "app/views/carts/show.html.erb": `<%= render "«|shared/»line" %>\n` },
      { oneWay: true },
    ));

  test("a pack's tags follow it", () =>
    checkMove("app/javascript/draw.js", "app/javascript/sketch.js", {
      ...RAILS,
      "app/javascript/draw.js": "draw();\n",
      "app/views/carts/show.html.erb": `<%= javascript_pack_tag 'rollbar', '«draw|sketch»', defer: true %>\n`,
      "app/helpers/tags.rb": `def tags = javascript_pack_tag("«draw|sketch»")\n`,
    }));

  test("one that is named only in a value is listed", async () => {
    const files = { ...RAILS, "app/controllers/carts_controller.rb": `ABOVE = { partial: "line" }\n` };
    expect(await checkMove("app/views/carts/_line.html.erb", "app/views/carts/_row.html.erb", files)).toEqual([
      "app/views/carts/_row.html.erb:1 definition",
      "app/controllers/carts_controller.rb:1 string",
    ]);
  });
});

describe("files as they are saved", () => {
  const ENCODINGS = {
    CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
    "a BOM": (text) => Buffer.from(`\ufeff${text}`),
    "UTF-16": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  };
  test.each(Object.entries(ENCODINGS))("%s", async (_, encode) => {
    await checkMove("src/cart.ts", "src/store/basket.ts", SCRIPTS, { encode });
    await checkMove("shop/cart.py", "shop/store/basket.py", MODULES, { encode });
  });

  test("a secret shifts no edit, and is not shown", async () => {
    const secret = `ghp_${"aB3dE5gH7".repeat(4)}`;
    const line = (name) => `const token = "${secret}"; import("./${name}"); // cart.ts\n`;
    const { root } = project({ "cart.ts": "", "main.ts": line("cart") });
    const { unproven } = await moveFile(root, "cart.ts", "basket.ts");
    expect(bytesIn(root)["main.ts"].toString()).toBe(line("basket"));
    expect(unproven).toHaveLength(1);
    expect(unproven[0].code).not.toContain(secret);
  });
});

describe("refusals", () => {
  const hidden = {
    "src/a/A.java": "package a;\npublic class A { void f() {} }\n",
    "src/a/B.java": "package a;\npublic class B { void g(A a) { a.f(); } }\n",
  };
  test.each([
    ["a.ts", "b.ts", { "a.ts": "", "b.ts": "" }, "exists"],
    ["a.ts", "a.py", { "a.ts": "" }, "keep its extension"],
    ["a.ts", 'b".ts', { "a.ts": "" }, "plainer name"],
    ["a.ts", "b.ts", { "a.ts": "", "c.ts": `// Code generated by x. DO NOT EDIT.\nimport "./a";\n` }, "generated"],
    ["a.js", "b.js", { "a.js": "", "a.d.ts": "", "c.ts": `import "./a";\n` }, "left behind"],
    ["a.go", "b/a.go", { "a.go": "package a\n" }, "another package"],
    ["a.go", "a_linux.go", { "a.go": "package a\n" }, "other builds"],
    ["src/a.rs", "src/b/a.rs", { "src/a.rs": "", "src/lib.rs": "mod a;\n" }, "another module"],
    ["src/a/A.java", "src/a/C.java", hidden, "rename that symbol"],
    ["src/a/A.java", "src/b/A.java", hidden, "make it public"],
    ["src/main/java/a/A.java", "src/test/java/a/A.java", { "src/main/java/a/A.java": "package a;\n" }, "source set"],
    ["src/A.php", "src/B.php", { "src/A.php": "<?php\nnamespace App;\nclass A {}\n" }, "autoloader"],
    [
      "app/models/a.rb",
      "app/models/b.rb",
      { "config/application.rb": "", "app/models/a.rb": "class A; end\n" },
      "Rails",
    ],
  ])("%s to %s", checkRefusal);
});

describe("unusual names", () => {
  test("a file that is called by an underscore alone", () =>
    checkMove("lib/_.js", "lib/all.js", {
      "lib/_.js": "export const a = 1;\n",
      "m.js": 'import { a } from "./lib/«_|all».js";\n',
    }));

  test("a template in another script", () =>
    checkMove("templates/ряд.html", "templates/строка.html", {
      "requirements.txt": "flask\n",
      "templates/ряд.html": "<p>{{ x }}</p>\n",
      "app.py": 'from flask import render_template\ndef page():\n    return render_template("«ряд|строка».html")\n',
    }));

  test("a pattern and a computed path in another script are listed", async () => {
    const files = {
      "языки/ru.js": "export default 1;\n",
      "m.js": "require('./языки/' + name);\n",
      "tsconfig.json": '{ "include": ["языки/*.js"] }\n',
    };
    expect(await checkMove("языки/ru.js", "lib/ru.js", files)).toEqual(["m.js:1 string", "tsconfig.json:1 string"]);
  });
});

test("a controller's symbol follows its view, and a bound attribute names no file", async () => {
  const files = {
    Gemfile: 'gem "rails"\n',
    "app/models/tin.rb": "class Tin < ApplicationRecord\nend\n",
    "app/views/tins/index.html.erb": "Tins\n",
    "app/controllers/tins_controller.rb":
      "class TinsController < ApplicationController\n  def create\n    render :«index|list», only: :index\n  end\nend\n",
    "app/javascript/row.vue": '<template>\n  <p :key="index" class="index" />\n</template>\n',
  };
  expect(await checkMove("app/views/tins/index.html.erb", "app/views/tins/list.html.erb", files)).toEqual([]);
});

test("a template in a string that loads the file is listed", async () => {
  const files = {
    "shop/templatetags/paging.py": "def pages(): pass\n",
    "tests/test_tags.py": 'Template("{% load static paging %}")\n',
  };
  const left = await checkMove("shop/templatetags/paging.py", "shop/templatetags/pages.py", files);
  expect(left).toContain("tests/test_tags.py:1 string");
});

test("an embedded file is followed in Go and Rust, and cannot leave a Go package's folder", async () => {
  const files = {
    "go.mod": "module m\n",
    "docs/a.go": 'package docs\nimport _ "embed"\n//go:embed «spec|v1/open».json\nvar spec string\n',
    "docs/spec.json": "{}\n",
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs": `const A: &str = include_str!("../docs/«spec|v1/open».json");
const B: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/«spec|v1/open».json"));
`,
  };
  expect(await checkMove("docs/spec.json", "docs/v1/open.json", files)).toEqual([]);
  await checkRefusal("docs/spec.json", "spec.json", shown(side(files, 1)), "docs/a.go:3");
});
