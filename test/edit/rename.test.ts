/** What a rename changes, leaves and refuses, language by language. */
import { describe, expect, test } from "bun:test";
import { MASK } from "../../src/base/placeholders.ts";
import { carryOut } from "../../src/edit/apply.ts";
import { editedText } from "../../src/edit/plan.ts";
import { checkRename, planned, refusalOf } from "../support/renames.ts";

describe("JavaScript and TypeScript", () => {
  test("imports and re-exports follow, while an alias and a namesake keep their names", () =>
    checkRename(
      {
        "pay.ts":
          "export function «pay»(n: number): void;\nexport function «pay»(n) { return n && «pay»(«pay»(n - 1)); }\n",
        "index.ts": 'export { «pay» } from "./pay";\nexport { «pay» as settle } from "./pay";\n',
        "a.ts": 'import { «pay» } from "./index";\nimport * as all from "./pay";\n«pay»(1); all.«pay»(2);\n',
        "b.ts": 'import { «pay» as charge, settle as pay } from "./index";\ncharge(1); pay(2);\n',
        "c.ts": "function pay() {}\npay();\nfunction other(pay) { return pay(); }\n",
      },
      "pay.ts#«pay»",
      "remit",
    ));

  test("a default import is a name of its own", () =>
    checkRename(
      { "pay.ts": "export default function «pay»() {}\n«pay»();\n", "a.ts": 'import pay from "./pay";\npay();\n' },
      "pay.ts#«pay»",
      "remit",
    ));

  test("a shorthand property keeps its key, unless it is a module's export", () =>
    checkRename(
      {
        "pay.js": "function «pay»() {}\nmodule.exports = { «pay» };\n",
        "b.js": 'const { «pay» } = require("./pay");\nexports.«pay» = «pay»;\n',
        "a.js": 'const { «pay» } = require("./pay");\nconst api = { «pay|pay: remit» };\napi.pay();\n«pay»();\n',
      },
      "pay.js#«pay»",
      "remit",
    ));

  test("a member takes its overrides and its interface along, and destructuring keeps its variable", () =>
    checkRename(
      {
        "a.ts": `
          export interface Sink { «write»(text: string): void }
          export class File implements Sink { «write»(text: string) {} }
          export class Log extends File { override «write»(text: string) { super.«write»(text); } }
          export function use(sink: Sink, log: Log, any) {
            sink.«write»("a");
            const { «write|emit: write» } = log;
            write("b");
            any.write("c");
          }
          export const typed: Sink = { «write»() {} },
            loose = { write() {} };
          // Sink.write() blocks, so write little.
        `,
      },
      "a.ts#File.«write»",
      "emit",
      ["a.ts:8 use", "a.ts:11 definition", "a.ts:12 comment"],
    ));

  test("a parameter property is renamed with the parameter's uses", () =>
    checkRename(
      {
        "a.ts":
          "class A {\n  constructor(private «size»: number) {\n    check(«size»);\n  }\n  get() { return this.«size»; }\n}\n",
      },
      "a.ts#A.«size»",
      "length",
    ));

  test("both tags of a component change", () =>
    checkRename(
      {
        "row.tsx": "export function «Row»({ children }) { return <li>{children}</li>; }\n",
        "list.tsx": 'import { «Row» } from "./row";\nexport const List = () => <«Row»><«Row» /></«Row»>;\n',
      },
      "row.tsx#«Row»",
      "Line",
    ));

  test("templates follow", async () => {
    await checkRename(
      {
        "A.vue":
          '<template>\n  <b @click="«save»()">{{ «save» }}</b>\n</template>\n<script setup>\nfunction «save»() {}\n</script>\n',
      },
      "A.vue#«save»",
      "store",
    );
    await checkRename(
      {
        "A.svelte":
          "<script>\nfunction «save»() {}\n</script>\n<b on:click={«save»}>{«save»()}</b>\n<Row «{save}|save={store}» />\n",
      },
      "A.svelte#«save»",
      "store",
    );
  });
});

describe("Python", () => {
  test("imports, `__all__` and an explicit re-export follow", () =>
    checkRename(
      {
        "shop/pay.py": '__all__ = ["«pay»"]\n\ndef «pay»(pay=None):\n    return pay\n',
        "shop/__init__.py": "from .pay import «pay» as «pay»\n",
        "a.py": "from shop.pay import *\nimport shop.pay as module\n«pay»(pay=1)\nmodule.«pay»()\npatch('shop.pay')\n",
      },
      "shop/pay.py#«pay»",
      "remit",
      ["a.py:5 string"],
    ));

  test("a field is also its constructor's keyword, unless that is a parameter of its own", async () => {
    await checkRename(
      {
        "a.py":
          "@dataclass\nclass Cart:\n    «total»: int\n\ndef f(total):\n    return Cart(«total»=g(total=total)).«total»\n",
      },
      "a.py#Cart.«total»",
      "sum",
      ["a.py:3 exposed", "a.py:6 use"],
    );
    await checkRename(
      {
        "a.py": "class Cart:\n    def __init__(self, total):\n        self.«total» = total\n\nCart(total=1).«total»\n",
      },
      "a.py#Cart.«total»",
      "sum",
    );
  });

  test("a fixture takes the parameters that ask for it", () =>
    checkRename(
      {
        "conftest.py": "import pytest\n\n@pytest.fixture\ndef «cart»():\n    return []\n",
        "test_a.py": "def test_empty(«cart»):\n    assert not «cart»\n\ndef helper(cart):\n    return cart\n",
      },
      "conftest.py#«cart»",
      "basket",
    ));
});

test("Go: a receiver and an embedded field follow their type", () =>
  checkRename(
    {
      "go.mod": "module shop\n",
      "a.go": `
        package shop

        type «Base» struct{ n int }

        func (b *«Base») Size() int { return b.n }

        type Cart struct {
        	*«Base»
        }

        func size(c Cart) int { return c.«Base».n + Cart{«Base»: &«Base»{}}.Size() }
      `,
    },
    "a.go#«Base»",
    "Core",
  ));

test("Rust: shorthand is written out, and a trait's method takes its implementations", async () => {
  const crate = (text) => ({ "Cargo.toml": '[package]\nname = "shop"\n', "src/lib.rs": text });
  await checkRename(
    crate(
      "pub struct Cart { «total»: u8 }\nfn make(total: u8) -> Cart {\n    Cart { «total|sum: total» }\n}\nfn read(c: Cart) -> u8 {\n    let Cart { «total|sum: total» } = c;\n    total\n}\n",
    ),
    "src/lib.rs#Cart.«total»",
    "sum",
  );
  await checkRename(
    crate(
      "trait Priced { fn «price»(&self) -> u8; }\nstruct Tea;\nimpl Priced for Tea { fn «price»(&self) -> u8 { 1 } }\nfn f(t: Tea) { assert_eq!(t.«price»(), Priced::«price»(&t)); }\n",
    ),
    "src/lib.rs#Tea.«price»",
    "cost",
  );
});

test("Java: a class takes its constructors and its file, and a method its overloads", async () => {
  await checkRename(
    {
      "shop/«Cart».java":
        "package shop;\npublic class «Cart» {\n  public «Cart»() {}\n  «Cart»(int n) { this(); }\n  public static class Row {}\n}\n",
      "app/Main.java":
        "package app;\nimport shop.«Cart»;\nimport shop.«Cart».Row;\nclass Main { «Cart».Row row; Object o = new «Cart»(), c = «Cart».class; }\n",
    },
    "shop/«Cart».java#«Cart»",
    "Basket",
  );
  await checkRename(
    {
      "shop/Cart.java":
        "package shop;\npublic class Cart {\n  public static void «add»() {}\n  public static void «add»(int n) { «add»(); }\n}\n",
      "app/Main.java":
        "package app;\nimport static shop.Cart.«add»;\nclass Main { Runnable r = shop.Cart::«add»; void f() { «add»(1); } }\n",
    },
    "shop/Cart.java#Cart.«add»",
    "put",
  );
});

test("C++: a prototype, a destructor and members outside the class follow", async () => {
  const files = (type, method) => ({
    "cart.h": `class ${type} {\n public:\n  ${type}();\n  ~${type}();\n  int ${method}();\n};\n`,
    "cart.cpp": `#include "cart.h"\n${type}::${type}() {}\n${type}::~${type}() {}\nint ${type}::${method}() { return 1; }\nint f() { ${type} c; return c.${method}(); }\n`,
  });
  await checkRename(files("«Cart»", "total"), "cart.h#«Cart»", "Basket");
  await checkRename(files("Cart", "«total»"), "cart.h#Cart.«total»", "sum");
});

test("Ruby: views and callbacks follow, and a namesake stays", () =>
  checkRename(
    {
      Gemfile: 'gem "rails"\n',
      "config/routes.rb": "Rails.application.routes.draw do\n  resources :stories\nend\n",
      "app/models/story.rb":
        "class Story < ApplicationRecord\n  before_save :touch,\n    if: :«open?»\n  def «open?»\n  end\n  def open\n  end\nend\n",
      "app/models/door.rb": "class Door\n  def open?\n  end\n  def shut? = !open?\nend\n",
      "app/controllers/stories_controller.rb":
        "class StoriesController < ApplicationController\n  def show\n    @story = Story.new\n  end\nend\n",
      "app/views/stories/show.html.erb": "<% if @story.«open?» %>yes<% end %>\n",
    },
    "app/models/story.rb#Story.«open?»",
    "live?",
    ["app/models/story.rb:4 inherited"],
  ));

test.each([
  ["a.c", "static int «pay»(void);\nint f(void) { return «pay»(); }\nstatic int «pay»(void) { return 1; }\n", "«pay»"],
  [
    "a.cs",
    "class «Cart» { public «Cart»() {} static «Cart» Make() => new «Cart»(); string n = nameof(«Cart»); }\n",
    "«Cart»",
  ],
  ["a.kt", "class Cart(val «total»: Int)\nfun f() = Cart(«total» = 1).«total»\n", "Cart.«total»"],
  ["a.scala", "object Till { def «pay»(n: Int) = n }\nobject Main { val n = Till.«pay»(1) }\n", "Till.«pay»"],
  [
    "a.php",
    "<?php\nclass Cart { private $«total»; function f($total) { return $this->«total» + $total; } }\n",
    "Cart.«total»",
  ],
  ["a.swift", "struct Cart { func «pay»(by n: Int) {} }\nfunc f(c: Cart) { c.«pay»(by: 1) }\n", "Cart.«pay»"],
  ["a.dart", "class «Cart» {\n  «Cart»();\n  «Cart».empty();\n}\nvar c = «Cart».empty();\n", "«Cart»"],
  [
    "a.ex",
    "defmodule Till do\n  def «pay»(0), do: 0\n  def «pay»(n), do: «pay»(n - 1)\n  def f, do: Till.«pay»(1)\nend\n",
    "«pay»",
  ],
  ["a.lua", "local M = {}\nfunction M.«pay»() end\nM.«pay»()\nreturn M\n", "M.«pay»"],
  ["a.sh", "«pay»() {\n  echo pay\n}\n«pay» && «pay» 1\n", "«pay»"],
])("%s", (path, text, symbol) =>
  checkRename({ [path]: text }, `${path}#${symbol}`, /^[«\w]*«[A-Z]/.test(symbol) ? "Other" : "other"),
);

test("generated code is left and listed", () =>
  checkRename(
    { "a.ts": "export function «pay»() {}\n", "generated/b.ts": 'import { pay } from "../a";\n' },
    "a.ts#«pay»",
    "remit",
    ["generated/b.ts:1 generated"],
  ));

test.each([
  ["a name that is none", { "a.py": "def f(): pass\n" }, "a.py#f", "g(); x", "not a valid name"],
  ["a keyword", { "a.py": "def f(): pass\n" }, "a.py#f", "lambda", "keyword"],
  ["a sibling", { "a.py": "def f(): pass\ndef g(): pass\n" }, "a.py#f", "g", "g (a.py:2) has that name"],
  ["an import", { "a.py": "from os import g\ndef f(): pass\n" }, "a.py#f", "g", "has that name"],
  [
    "an importer's own name",
    { "a.ts": "export function f() {}\n", "b.ts": 'import { f } from "./a";\nimport { g } from "lib";\n' },
    "a.ts#f",
    "g",
    "b.ts",
  ],
  [
    "a name in its package",
    { "a.go": "package a\nfunc f() {}\n", "b.go": "package a\nfunc g() {}\n" },
    "a.go#f",
    "g",
    "g (b.go:2)",
  ],
  [
    "a base's member",
    { "a.py": "class A:\n    def g(self): pass\nclass B(A):\n    def f(self): pass\n" },
    "a.py#B.f",
    "g",
    "A.g",
  ],
  [
    "a subclass's member",
    { "a.py": "class A:\n    def f(self): pass\nclass B(A):\n    def g(self): pass\n" },
    "a.py#A.f",
    "g",
    "a.py:4",
  ],
  ["a local that would shadow it", { "a.py": "def f(): pass\ndef h(g):\n    return f()\n" }, "a.py#f", "g", "a.py:3"],
  ["a built-in that it would capture", { "a.py": "def f(): pass\nprint(len([]))\n" }, "a.py#f", "len", "a.py:2"],
  [
    "a stand-in for a library's method",
    { "a.rs": "trait Cut { fn trim_it(&self); }\n#[cfg(old)]\nimpl Cut for str { fn trim_it(&self) {} }\n" },
    "a.rs#Cut.trim_it",
    "g",
    "extends a library's type",
  ],
  [
    "a library's override",
    { "A.java": "class A extends Thread { @Override public void go() {} }\n" },
    "A.java#A.go",
    "g",
    "library's base",
  ],
  [
    "a library's trait",
    { "a.rs": "struct A;\nimpl Drop for A { fn drop(&mut self) {} }\n" },
    "a.rs#A.drop",
    "g",
    "library's base",
  ],
  [
    "a call of the base's",
    { "a.py": "from lib import Base\nclass A(Base):\n    def save(self):\n        super().save()\n" },
    "a.py#A.save",
    "g",
    "lib.Base",
  ],
  [
    "the language's own",
    { "a.go": 'package a\ntype A int\nfunc (A) String() string { return "" }\n' },
    "a.go#A.String",
    "G",
    "by that name",
  ],
  [
    "an attribute whose variable is taken",
    { "a.rb": "class A\n  attr_reader :f\n  def h = @g\nend\n" },
    "a.rb#A.f",
    "g",
    "a.rb:3 has that name",
  ],
  [
    "a test that would not run",
    { "a_test.go": "package a\nfunc TestA(t *testing.T) {}\n" },
    "a_test.go#TestA",
    "CheckA",
    "go test",
  ],
  [
    "an action that names its URL",
    {
      Gemfile: 'gem "rails"\n',
      "config/routes.rb": "Rails.application.routes.draw do\n  resources :stories do\n    post :vote\n  end\nend\n",
      "app/controllers/stories_controller.rb":
        "class StoriesController < ApplicationController\n  def vote; end\nend\n",
    },
    "app/controllers/stories_controller.rb#StoriesController.vote",
    "g",
    "its URL would change",
  ],
  ["generated code", { "generated/a.py": "def f(): pass\n" }, "generated/a.py#f", "g", "generated code"],
  ["a file that exists", { "A.java": "class A {}\n", "B.java": "\n" }, "A.java#A", "B", "B.java, which exists"],
  ["a language without calls", { "a.hs": "f :: Int\nf = 1\n" }, "a.hs#f", "g", "not followed"],
])("refuses %s", async (_, files, address, name, reason) => {
  expect(await refusalOf(files, address, name)).toContain(reason);
});

test("a class that fits an interface by its members is renamed with it", () =>
  checkRename(
    {
      "a.ts": `
        export interface Sink { «write»(): void; end(): void }
        export class Log { «write»() {} end() {} }
        export class Pen { write() {} }
      `,
    },
    "a.ts#Log.«write»",
    "emit",
    ["a.ts:3 definition"],
  ));

test("PHP and Ruby: a class is found through its namespace, and takes its file", async () => {
  await checkRename(
    {
      "src/«Cart».php":
        "<?php\nnamespace Shop;\nclass «Cart» { static function make(): «Cart» { return new «Cart»(); } }\n",
      "src/Till.php":
        "<?php\nnamespace App;\nuse Shop\\{«Cart», Other};\nuse Shop\\«Cart» as Bag;\n«Cart»::make(); Bag::make(); \\Shop\\«Cart»::class;\n",
    },
    "src/«Cart».php#«Cart»",
    "Basket",
  );
  await checkRename(
    {
      "lib/«shop|web_shop».rb": "module «Shop»\n  class Cart\n  end\nend\n",
      "main.rb": "«Shop»::Cart.new\n",
    },
    "lib/«shop|web_shop».rb#«Shop»",
    "WebShop",
  );
});

test("Rust: a namesake from another trait stays", async () => {
  const text = `trait Paint { fn fmt(&self); }
struct N;
impl Paint for N { fn fmt(&self) {} }
impl Display for N { fn fmt(&self, f: F) {} }
fn f(n: N) { n.fmt() }
`;
  const { edits } = await planned({ "a.rs": text }, "a.rs", ({ name }) => name === "fmt", "paint");
  expect(editedText(edits[0])).toBe(text.replace(/fmt(?!\(&self, f)/g, "paint"));
});

test("nothing is written from a part of the index", async () => {
  const call = { workspace: { root: "/nowhere" }, notes: { add() {}, has: (type) => type === "building" } };
  await expect(carryOut(call, { dryRun: true }, async () => ({ edits: [] }))).rejects.toThrow("being built");
});

/** Each row has a title, the files, the symbol in the first of them, its new name and the lines that are left. */
function checkEach(rows) {
  test.each(rows)("%s", (_, files, symbol, name, left) =>
    checkRename(files, `${Object.keys(files)[0]}#${symbol}`, name, left),
  );
}

describe("definitions that must keep one name", () =>
  checkEach([
    [
      "a script and its declarations",
      {
        "a.js": "export function «pay»() {}\n",
        "a.d.ts": "export declare function «pay»(): void;\n",
        "b.ts": 'import { «pay» } from "./a";\n',
      },
      "«pay»",
      "remit",
      [],
    ],
    [
      "a subclass's field",
      { "a.py": "class A:\n    «size» = 1\nclass B(A):\n    «size» = 2\nclass C:\n    size = 3\n" },
      "B.«size»",
      "width",
      [],
    ],
    [
      "two mixins of one class",
      {
        "a.py": "class A:\n    def «go»(self): pass\nclass B:\n    def «go»(self): pass\n",
        "b.py": "from a import A, B\nclass C(A, B): pass\n",
      },
      "A.«go»",
      "run",
      [],
    ],
    [
      "a base's method that serves an interface",
      {
        "A.java":
          "interface I { void «go»(); }\nclass A { public void «go»() {} }\nclass B extends A implements I { static int go; }\n",
      },
      "I.«go»",
      "start",
      [],
    ],
    [
      "Kotlin's property",
      {
        "a.kt":
          "class B(override val «size»: Int) : A\ninterface A { val «size»: Int }\nval o = object : A { override val «size» = 2 }\n",
      },
      "B.«size»",
      "width",
      [],
    ],
    [
      "Scala's value for a method",
      { "a.scala": "trait T { def «size»: Int }\nclass V extends T { val «size» = 1 }\n" },
      "T.«size»",
      "width",
      [],
    ],
    [
      "Scala's companion",
      {
        "a.scala":
          "class «Book»(t: Int)\nobject «Book» { def apply(t: Int) = new «Book»(t); val n = 1 }\nobject M { val b = «Book»(«Book».n) }\n",
      },
      "«Book»",
      "Tome",
      [],
    ],
    [
      "Swift's property",
      { "a.swift": "protocol P { var «size»: Int { get } }\nstruct Q: P { let «size»: Int }\n" },
      "P.«size»",
      "width",
      [],
    ],
    [
      "Rust's associated constant",
      { "a.rs": "trait T { const «N»: u8; }\nstruct S;\nimpl T for S { const «N»: u8 = 1; }\n" },
      "T.«N»",
      "M",
      [],
    ],
    ["Ruby's setter", { "a.rb": "class A\n  def «size»; end\n  def «size»=(n); end\nend\n" }, "A.«size»", "width", []],
  ]));

describe("uses without a site", () =>
  checkEach([
    [
      "a condition of the preprocessor",
      { "a.c": "#define «MAX» 1\n#if «MAX» > 1 // MAX\n#endif\n#undef «MAX»\n", Makefile: "FLAGS = -DMAX=2\n" },
      "«MAX»",
      "TOP",
      ["Makefile:1 use", "a.c:2 comment"],
    ],
    [
      "a member's initializer",
      { "a.cpp": "struct K {\n  int «size»;\n  K(int size) : «size»(size) {}\n};\n" },
      "K.«size»",
      "width",
      [],
    ],
    [
      "a global",
      {
        "a.py":
          "«top» = 1\ndef f(a):\n    global «top»\n    «top» = «top» + 1\ndef h():\n    top = 2\n    return top\n",
      },
      "«top»",
      "limit",
      [],
    ],
    [
      "an attribute's variable",
      {
        "a.rb": "class A\n  attr_reader :«size»\n  def initialize(size)\n    @«size» = size\n  end\nend\n",
        "b.rb": "class B < A\n  def f = @size\nend\n",
        "c.rb": "class C\n  def f = @size\nend\n",
      },
      "A.«size»",
      "width",
      ["b.rb:2 use"],
    ],
    [
      "a promoted parameter",
      { "a.php": "<?php\nclass A {\n  function __construct(private int $«size») {\n    echo $«size»;\n  }\n}\n" },
      "A.«size»",
      "width",
      [],
    ],
    [
      "Dart's field parameters",
      {
        "a.dart":
          "class A {\n  final int «size»;\n  A({this.«size» = 1});\n}\nclass B extends A {\n  B({super.«size»});\n}\nvar b = B(«size»: 2);\n",
      },
      "A.«size»",
      "width",
      [],
    ],
    [
      "props in JSX",
      {
        "a.tsx":
          'interface Props { «title»: string }\nfunction Row(props: Props) { return <b title={props.«title»} />; }\nexport const a = <Row «title»="a" />;\n',
      },
      "Props.«title»",
      "label",
      [],
    ],
    [
      "a key that is written short",
      { "a.ts": "export class A { «size» = 1 }\nconst size = 1;\nsend({ size });\n" },
      "A.«size»",
      "width",
      ["a.ts:3 use"],
    ],
    [
      "a key in a macro",
      { "a.rs": "struct A { «size»: u8 }\nfn f(size: u8) {\n    vec![A { size }];\n}\n" },
      "A.«size»",
      "width",
      ["a.rs:3 use"],
    ],
    [
      "a plain word in a template",
      {
        "a.py": "class A:\n    def «short»(self): pass\n",
        "templates/a.html": '{% if a.short and b %}\n<b class="short">a short text</b>\n{% endif %}\n',
      },
      "A.«short»",
      "brief",
      ["templates/a.html:1 use"],
    ],
    [
      "a handler whose path repeats it",
      {
        "app/controllers/a_controller.rb": "class AController < ApplicationController\n  def «vote»; end\nend\n",
        Gemfile: 'gem "rails"\n',
        "config/routes.rb": 'Rails.application.routes.draw do\n  post "/a/vote" => "a#«vote»"\nend\n',
      },
      "AController.«vote»",
      "elect",
      ["app/controllers/a_controller.rb:2 inherited"],
    ],
  ]));

describe("other forms of a name", () =>
  checkEach([
    [
      "a tag in kebab case",
      {
        "a.ts": "export const «CartRow» = {};\n",
        "A.vue":
          '<template>\n<«cart-row|line-item»>\n</«cart-row|line-item»>\n</template>\n<script setup>\nimport { «CartRow» } from "./a";\n</script>\n',
      },
      "«CartRow»",
      "LineItem",
      [],
    ],
    [
      "a prop",
      {
        "Row.svelte": "<script>\nexport let «item»;\n</script>\n",
        "A.svelte": '<script>\nimport Row from "./Row.svelte";\nlet item;\n</script>\n<Row {item} />\n',
      },
      "«item»",
      "entry",
      ["A.svelte:5 use"],
    ],
    [
      "a getter as a property",
      { "A.java": "class A { String «getTitle»() { return null; } }\n", "b.kt": "fun f(a: A) = a.«title|label»\n" },
      "A.«getTitle»",
      "getLabel",
      [],
    ],
    [
      "an attribute without its suffix",
      { "a.cs": "class «AuditAttribute» : Attribute {}\n[«Audit|Log»] class B {}\n" },
      "«AuditAttribute»",
      "LogAttribute",
      [],
    ],
    [
      "a column in a look-up",
      {
        "a.py":
          'class Post(models.Model):\n    «author» = models.ForeignKey("User")\nf(author__name=1)\nf(author_id=1)\nf(coauthor_id=1)\n',
      },
      "Post.«author»",
      "writer",
      ["a.py:2 exposed", "a.py:3 use", "a.py:4 use"],
    ],
  ]));

describe("a name that something outside may know is listed", () =>
  checkEach([
    [
      "a field without a tag",
      { "a.go": "package a\ntype A struct {\n\t«Size» int\n}\n" },
      "A.«Size»",
      "Width",
      ["a.go:3 exposed"],
    ],
    [
      "but not one with a tag",
      { "a.go": 'package a\ntype A struct {\n\t«Size» int `json:"size"`\n}\n' },
      "A.«Size»",
      "Width",
      [],
    ],
    [
      "a method of an interface that is not seen",
      {
        "a.go":
          "package a\ntype A struct{}\nfunc (A) «Visit»() {}\nvar _ lib.Visitor = A{}\nfunc f(a A) { a.«Visit»() }\n",
      },
      "A.«Visit»",
      "See",
      ["a.go:3 exposed"],
    ],
    [
      "a derived key",
      { "a.rs": "#[derive(Serialize)]\nstruct A { «size»: u8 }\n" },
      "A.«size»",
      "width",
      ["a.rs:2 exposed"],
    ],
    ["a registered function", { "a.py": "@app.task\ndef «mail»(): pass\n" }, "«mail»", "post", ["a.py:2 exposed"]],
  ]));

test("Vue: an attribute that is written short keeps its name", async () => {
  const text = "<template><Row :item /></template>\n<script setup>\nconst item = 1;\n</script>\n";
  const { edits } = await planned({ "A.vue": text }, "A.vue", ({ name }) => name === "item", "entry");
  expect(editedText(edits[0])).toContain('<Row :item="entry" />');
});

test("Vue: what `setup` returns keeps its template", () =>
  checkRename(
    {
      "A.vue":
        '<template><b @click="«save»">{{ n }}</b></template>\n<script>\nexport default defineComponent({\n  setup() {\n    function «save»() {}\n    const n = 1;\n    return { «save», n };\n  },\n});\n</script>\n',
    },
    "A.vue#setup.«save»",
    "store",
  ));

test("C++: a type is followed where it is only announced, befriended or a scope", () =>
  checkRename(
    {
      "a.h": "struct «Log» {\n  static int n;\n  struct Row { int f(); };\n};\n",
      "b.h": "struct «Log»;\nclass B { friend struct «Log»; «Log»* log; };\n",
      "a.cc": '#include "a.h"\nint «Log»::n = 0;\nint «Log»::Row::f() { return 1; }\n',
    },
    "a.h#«Log»",
    "Diary",
  ));

test("Elixir: a name is free if only another module has it, and a module's may be given whole", async () => {
  const files = {
    "a.ex":
      'defmodule Shop.A do\n  def pay, do: 0\n  describe "remit/0" do\n  end\nend\ndefmodule Shop.B do\n  def remit, do: 0\nend\n',
  };
  expect(await refusalOf(files, "a.ex#pay", "remit")).toBe("accepted");
  expect(await refusalOf(files, "a.ex#Shop.A", "Shop.Till")).toBe("accepted");
  expect(await refusalOf(files, "a.ex#Shop.A", "Other.Till")).toContain("not a valid name");
});

describe("a name beside one in another script", () =>
  checkEach([
    [
      "a named argument, and a text",
      {
        "a.py": "class Заказ:\n    «total»: int\nЗаказ(«total»=1)\n",
        "a.html": '<a x-if="заказ.total > 1">\n',
      },
      "Заказ.«total»",
      "amount",
      ["a.html:1 use"],
    ],
    [
      "a component's attribute",
      {
        "a.tsx": 'class P { «title» = "" }\nfunction Ряд(p: P) { return p.«title»; }\nconst x = <Ряд «title»="a" />;\n',
      },
      "P.«title»",
      "head",
      [],
    ],
  ]));

test("the name of the symbol around a line that is left holds no secret", async () => {
  const token = ["ghp", "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5"].join("_");
  const text = `function send_mail() {}\napp.post("/hook/${token}", () => {\n  return "send_mail";\n});\n`;
  const { unproven } = await planned({ "a.js": text }, "a.js", ({ name }) => name === "send_mail", "post_mail");
  expect(unproven.map(({ symbol }) => symbol)).toEqual([`POST /hook/${MASK}`]);
});

test.each(["export interface Props", "interface Options"])("an %s of another file is alike by chance", (one) =>
  checkRename(
    {
      "a.ts": `${one} { «done»(): void; title: string }\nexport {};`,
      "b.ts": `${one} { done(): void; title: string }\nexport {};`,
    },
    `a.ts#${one.split(" ").at(-1)}.«done»`,
    "finish",
    ["b.ts:1 definition"],
  ),
);
