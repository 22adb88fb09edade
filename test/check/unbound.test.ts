/** Names that lack their import, lost keys of constant objects, and types in the wrong file. */
import { test } from "bun:test";
import { checkBreaks, checkEdits } from "../support/breaks.ts";

const COMPOSER = { "composer.json": '{"autoload": {"psr-4": {"App\\\\": "app/"}, "classmap": ["app/Old"]}}' };
const TIN = "<?php\nnamespace App\\Models;\nclass Tin { static function first() {} }";

test("PHP: a class without its use line is sought in the file's own namespace", () =>
  checkEdits({
    ...COMPOSER,
    "app/Models/Tin.php": TIN,
    "app/Models/Lid.php": "<?php\nnamespace App\\Models;\nclass Lid {}",
    "app/Http/Near.php": "<?php\nnamespace App\\Http;\nclass Near { function f() { throw new \\Exception(); } }",
    "app/Http/Shop.php": `
      <?php
      namespace App\\Http;
      ⟦use App\\Models\\Tin;¦⟧
      ⟦use Illuminate\\Support\\Facades\\Log;¦⟧
      class Shop {
        function run(Tin $tin) { «broken hidden»
          Log::info(strlen(PHP_EOL)); «broken hidden»
          new Gone();
          ⟦¦new Lid(); «broken missing»⟧
          ⟦¦new Exception(); «broken missing»⟧
          ⟦¦new Unheard(); «doubt missing»⟧
          ⟦¦new Near(new \\DateTime(), new \\App\\Models\\Lid());⟧
        }
      }`,
    "routes/web.php": `
      <?php
      ⟦use Illuminate\\Support\\Facades\\Route;¦⟧
      Route::has(new DateTime());
      ⟦¦Tin::first(); «doubt missing»⟧`,
  }));

const JAVA = {
  "m/Tin.java": "package m;\nimport java.math.BigDecimal;\npublic class Tin { BigDecimal price; }",
  "m/Record.java": "package m;\npublic class Record {}",
};

test("Java: a type needs its import", () =>
  checkEdits({
    ...JAVA,
    "s/Kind.java": "package s;\nenum Kind { Tin }",
    "s/Shop.java": `
      package s;
      ⟦import java.util.List;¦⟧
      class Shop<T> {
        List<T> all; «broken hidden»
        ⟦¦Tin tin; «broken missing»⟧
        ⟦¦Object seen = new HashSet<String>(); «broken missing»⟧
        ⟦¦Object none = BigDecimal.ZERO; «broken missing»⟧
        ⟦¦Unheard other; «doubt missing»⟧
        ⟦¦Record own; ShopBuilder built; IllegalStateException failure;⟧
        ⟦¦void f(Kind kind) { switch (kind) { case Tin: break; } }⟧
      }`,
  }));

test("Java: a wildcard or an unseen base may supply a type", () =>
  checkEdits({
    ...JAVA,
    "s/Wild.java": `
      package s;
      import ⟦java.util.List¦java.util.*⟧;
      class Wild {
        List<String> all;
        ⟦¦Tin tin; «doubt missing»⟧
        ⟦¦BitSet bits;⟧
      }`,
    "s/Heir.java": `
      package s;
      class Heir extends lib.Base {
        ⟦¦Tin tin; «doubt missing»⟧
        ⟦¦Entry entry;⟧
      }`,
  }));

test("Kotlin, C# and TypeScript have names that cannot be listed, so nothing is proven", () =>
  checkEdits({
    "m/Tin.kt": "package m\nclass Tin\nclass Result",
    "s/Shop.kt": "package s\n⟦¦val tin = Tin() «doubt missing»\nval done: Result<Regex>? = null⟧",
    "m/Tin.cs": "namespace M;\npublic class Tin {}\npublic class Task {}",
    "s/Shop.cs": "namespace S;\nclass Shop {\n⟦¦Tin tin; «doubt missing»\nTask task; HttpClient client;⟧\n}",
    "tin.ts": 'import { useState } from "react";\nexport class Theme {}\nexport class Tin { state = useState(); }',
    "types.d.ts": "interface Theme {}",
    "shop.ts": "export {};\n⟦¦new Tin(); «doubt missing»\nuseState(); «doubt missing»\nnew DOMParser(Deno as Theme);⟧",
  }));

test("Python and Go: a name needs its import", () =>
  checkEdits({
    "tin.py": "import json\nclass Tin:\n    data = json.loads('1')",
    "shop.py": "x = 1\n⟦¦Tin() «broken missing»\njson.dumps(x) «broken missing»\nraise OSError(frozenset())⟧",
    "bound.py": `⟦¦
      def start():
          global json
          import json
      def run(rows):
          global count
          count = 1
          return [Tin for row in rows if (Tin := row)]
      def stop():
          return json, count
      class Shelf:
          top: "Lid"
      from lids import Lid⟧`,
    "wild.py": "from lib import *\n⟦¦Tin() «doubt missing»\nother()⟧",
    "go.mod": "module shop",
    "a.go": 'package a\nimport "strings"\nvar A = strings.ToUpper("a")',
    "b.go": `
      package a
      import "gopkg.in/yaml.v3"
      var N yaml.Node
      ⟦¦var B = strings.ToLower(A) «broken missing»⟧
      ⟦¦var C = yaml.Node{Kind: 1, Alias: nil}⟧
      ⟦¦func run(steps []func(int) int, strings int) int { return steps[strings](1) }⟧`,
  }));

test("a module has what is assigned to it", () =>
  checkEdits({
    "mail.py": "x = 1",
    "use.py": "import mail\n⟦¦mail.outbox = []\nprint(mail.outbox)\nmail.inbox «broken missing»⟧",
  }));

test("a constant object's keys are followed", () =>
  checkEdits({
    "keys.ts": `
      export const keys = { ⟦add: "add", ¦⟧drop: "drop", deep: { ⟦one: 1, ¦⟧two: 2 } } as const;
      export const loose: Record<string, number> = { ⟦one: 1¦⟧ };
      const rest = { one: 1 };
      export const mixed = { ⟦one: 1, ¦⟧...rest };`,
    "use.ts": `
      import { keys, loose, mixed } from "./keys";
      keys.add; «broken removed»
      keys.deep.one; «broken removed»
      const { add } = keys; «broken removed»
      [keys.drop, loose.one, mixed.one, keys.hasOwnProperty("a")];
      ⟦¦function get({ fresh = false } = {}, more = { one: 1 }) {}⟧
      ⟦¦keys.edit; «broken missing»⟧`,
    "use.js": 'import { keys } from "./keys";\nkeys.add; «doubt removed»\n⟦¦keys.added = 1;⟧',
  }));

test("a class must be in the file that is named for it", async () => {
  const java = "package m;\npublic class Tin {} «broken hidden»\nclass Lid {}";
  await checkBreaks({ "m/Tin.java": java }, { "m/Tin.java": undefined, "m/Can.java": java });
  await checkBreaks(
    { ...COMPOSER, "app/Models/Tin.php": TIN },
    {
      "app/Models/Tin.php": undefined,
      "app/Models/Can.php": `${TIN} «broken hidden»`,
      "app/Old/any.php": "<?php\nnamespace App\\Old;\nclass Listed {}",
      "app/Pair.php": "<?php\nnamespace App;\nclass Pair {}\nclass Half {}",
    },
  );
});

test("a settings file's name may start with a digit", () =>
  checkEdits({
    "composer.json": '{"require": {"laravel/framework": "^11"}}',
    "config/2fa.php": "<?php return ['⟦demo¦trial⟧' => 1];",
    "app/use.php": "<?php\nuse Illuminate\\Support\\Str;\nconfig('2fa.demo'); «doubt removed»",
  }));

test("a template's call may no longer fit", () =>
  checkEdits({
    "user.py": "class User:\n    def avatar(self, size⟦, round=False¦⟧): pass",
    "templates/user.html": `
      {{ user.avatar(max(1, 2), "a,b") }} «doubt arguments»
      {{ user.avatar(1, round=True) }} «doubt arguments»
      {{ user.avatar([1, 2]) }} {{ user.avatar("a,b") }} {{ user.avatar(*both) }}`,
  }));
