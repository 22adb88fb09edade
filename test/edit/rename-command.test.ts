/** `rename` and `rename_symbol`, through the binary and on real files. */
import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ENCODINGS } from "../support/editing.ts";
import { project } from "../support/sextant.ts";

const SHOP = {
  "cart.py": "def sum_up(items):\n    return sum(items)\n",
  "till.py":
    'from cart import sum_up\n\nPASSWORD = "hunter2-Xk9q7Lm"  # sum_up ignores it\n\n\ndef ring(x):\n    return sum_up([1]) + x.sum_up()\n',
  "README.md": "Call `sum_up` last.\n",
};

function editing(files) {
  const p = project(files);
  return { ...p, text: (path) => readFileSync(join(p.root, path), "utf8") };
}

test("proven uses change, the rest is listed, and a secret is neither shown nor lost", () => {
  const p = editing(SHOP);
  const { status, stdout } = p.run("rename", "sum_up", "total", "--json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    files: ["cart.py", "till.py"],
    edits: 3,
    unproven: [
      { file: "README.md", line: 1, kind: "text" },
      { file: "till.py", line: 3, kind: "comment" },
      { file: "till.py", line: 7, symbol: "ring", kind: "use", code: "return sum_up([1]) + x.sum_up()" },
    ],
  });
  expect(stdout).not.toContain("hunter2");
  expect(p.text("till.py")).toBe(
    SHOP["till.py"].replace("import sum_up", "import total").replace("sum_up([", "total(["),
  );
  expect(p.run("refs", "total").stdout).toContain("till.py");
});

test("a dry run writes nothing, and prints a diff that git applies", () => {
  const p = editing({ ...SHOP, "till.py": "from cart import sum_up\nsum_up([])\n" });
  const { stdout, stderr } = p.run("rename", "cart.py#sum_up", "total", "--dry-run");
  expect([p.text("cart.py"), stderr]).toEqual([SHOP["cart.py"], expect.stringContaining("Would make 3 edits")]);
  execFileSync("git", ["apply"], { cwd: p.root, env: p.env, input: stdout });
  expect(p.text("till.py")).toBe("from cart import total\ntotal([])\n");
});

test.each(Object.keys(ENCODINGS))("a file saved as %s keeps its form", (form) => {
  const encode = ENCODINGS[form];
  const p = editing({ "a.py": encode('def pay():\n    pass\n\nprint("é😀", pay())\n') });
  expect(p.run("rename", "pay", "remit").status).toBe(0);
  expect(readFileSync(join(p.root, "a.py"))).toEqual(encode('def remit():\n    pass\n\nprint("é😀", remit())\n'));
});

test.each([
  [["pay", "remit"], "a.py#pay, b.py#pay"],
  [["a.py#PAY", "remit"], "did you mean a.py#pay"],
  [["nothing", "remit"], "nothing"],
  [["a.py#pay", "print"], "a.py:3"],
  [["a.py", "../out.py"], "inside the project"],
  [["tax", "rate"], "c.py:3"],
  [["Send", "send"], "use/use.go:5"],
])("%j is refused, and nothing is written", (args, reason) => {
  const files = {
    "a.py": "def pay():\n    pass\nprint(pay())\n",
    "b.py": "def pay():\n    pass\n",
    "c.py": "def tax(): pass\ndef due(rate):\n    return tax()\n",
    "go.mod": "module shop\n",
    "mail/mail.go": "package mail\n\nfunc Send() {}\n",
    "use/use.go": 'package use\n\nimport "shop/mail"\n\nfunc f() { mail.Send() }\n',
  };
  const p = editing(files);
  expect(p.run("rename", ...args)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(reason) });
  for (const [path, text] of Object.entries(files)) expect(p.text(path)).toBe(text);
});

test("a Go method takes the interface that it implements, the other implementations and other systems' twins", () => {
  const file = (text, tag) => `${tag ? `//go:build ${tag}\n\n` : ""}package shop\n\n${text}\n`;
  const p = editing({
    "go.mod": "module shop\n",
    "a.go": file(
      "type Payer interface{ Pay() }\ntype Card struct{}\n\nfunc (Card) Pay() {}\nfunc f(p Payer) { p.Pay() }",
    ),
    "b.go": file("type Cash struct{}\n\nfunc (Cash) Pay() {}", "linux"),
    "c.go": file("type Cash struct{}\n\nfunc (Cash) Pay() {}", "windows"),
  });
  expect(p.run("rename", "Card.Pay", "Remit").stdout).toContain("Made 5 edits in 3 files");
});

test("a server renames only if it may edit, and a file or a component moves", async () => {
  const p = editing({
    ...SHOP,
    "Row.vue": "<template><li /></template>\n",
    "List.vue": '<script setup>\nimport Row from "./Row.vue";\n</script>\n<template><Row /></template>\n',
  });
  const reader = await p.connect();
  expect((await reader.client.listTools()).tools.map(({ name }) => name)).not.toContain("rename_symbol");
  await reader.close();
  const server = await p.connect("--edit");
  try {
    const rename = async (args) => (await server.call("rename_symbol", args)).text;
    expect(await rename({ name: "sum_up", file: "cart.py", newName: "total" })).toStartWith("Made 3 edits in 2 files");
    expect(await rename({ name: "cart.py", newName: "basket.py" })).toContain("Moved cart.py to basket.py");
    expect(p.text("till.py")).toStartWith("from basket import total\n");
    await rename({ name: "Row.vue#Row", newName: "Line" });
    expect([existsSync(join(p.root, "Line.vue")), p.text("List.vue")]).toEqual([
      true,
      expect.stringContaining('import Row from "./Line.vue"'),
    ]);
  } finally {
    await server.close();
  }
});

test("a file that has only another form of the name is found", () => {
  const p = editing({
    "models.py": "class Post(models.Model):\n    short_title = models.CharField()\n",
    "views.py": "find(short_title__icontains=1)\n",
  });
  expect(p.run("rename", "short_title", "brief").stdout).toContain("views.py:1 find(short_title__icontains=1)");
});

test("a database that has the name is no obstacle", () => {
  const p = editing({ "a.py": "def orders(): pass\n" });
  new Database(join(p.root, "shop.db")).run("CREATE TABLE orders (id INTEGER)");
  expect(p.run("rename", "a.py#orders", "sales")).toMatchObject({ status: 0, stderr: "" });
});

test("a function is told from a module of its name", () => {
  const lib = "mod count;\nuse count::one;\npub fn count() { count::one(); }\nfn f() { count(); }\n";
  const p = editing({
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/lib.rs": lib,
    "src/count.rs": "pub fn one() {}\n",
  });
  expect(p.run("rename", "src/lib.rs#count", "tally")).toMatchObject({ status: 0, stderr: "" });
  expect(p.text("src/lib.rs")).toBe(lib.replaceAll("count()", "tally()"));
});

test("namesakes in one file are told apart by their modules", () => {
  const text =
    "defmodule A do\n  def pay(0), do: 0\nend\ndefmodule B do\n  def pay(0), do: 0\n  def pay(n), do: A.pay(n)\nend\n";
  const p = editing({ "a.ex": text });
  expect(p.run("rename", "B.pay", "remit")).toMatchObject({ status: 0, stderr: "" });
  expect(p.text("a.ex")).toBe(
    "defmodule A do\n  def pay(0), do: 0\nend\ndefmodule B do\n  def remit(0), do: 0\n  def remit(n), do: A.pay(n)\nend\n",
  );
});

test("a template's expression may use a field, and a doubt about its definition does not call that left", () => {
  const p = editing({
    "models.py": "from django.db import models\nclass Tin(models.Model):\n    net_size = models.IntegerField()\n",
    "templates/tin.html": "{% block body %}{{ row.net_size }}{% endblock %}\n<p>The net_size</p>\n",
  });
  const { stdout } = p.run("rename", "Tin.net_size", "weight");
  expect(stdout).toContain("Left, though they may use it:\n  templates/tin.html:1");
  expect(stdout).toContain("Left, though a text names it:\n  templates/tin.html:2");
  expect(stdout).toContain("Renamed, though stored data or a library may know it by its old name:\n  models.py:3");
});

const RAILS = {
  Gemfile: 'gem "rails"\n',
  "app/models/tin.rb": "class Tin < ApplicationRecord\n  def weigh; end\n  def net_size; end\nend\n",
  "app/models/shelf.rb": `class Shelf < ApplicationRecord
  belongs_to :best, class_name: 'Tin'
  def load = best.weigh
  def sort(other) = ['net_size', other.net_size]
end
`,
  "app/mailers/tin_mailer.rb": "class TinMailer < ApplicationMailer\n  def sold\n    mail\n  end\nend\n",
  "app/views/tin_mailer/sold.html.erb": "Sold\n",
  "spec/models/tin_spec.rb": "RSpec.describe Tin do\nend\n",
};

test("a class wins over the block that tests it, and the associations that spell it follow", () => {
  const p = editing(RAILS);
  expect(p.run("rename", "Tin.net_size", "net", "--dry-run").stderr).toContain("may use it:\n  app/models/shelf.rb:4");
  expect(p.run("rename", "Tin", "Can").status).toBe(0);
  expect(p.text("app/models/shelf.rb")).toContain("class_name: 'Can'");
  expect(p.text("spec/models/tin_spec.rb")).toContain("describe Can");
});

test("a refusal names the convention, and its remedy works", () => {
  const p = editing({
    ...RAILS,
    "app/models/shelf.rb": RAILS["app/models/shelf.rb"].replace(/:best,.*/, ":tin").replace("best", "tin"),
  });
  expect(p.run("rename", "Tin", "Can").stderr).toContain("`class_name:`");
  expect(p.run("rename", "Shelf.tin", "best").stderr).toContain("an association's name gives its class");
  expect(p.run("rename", "TinMailer.sold", "gone").stderr).toContain("gives its view, so move that");
  p.run("rename", "app/views/tin_mailer/sold.html.erb", "app/views/tin_mailer/gone.html.erb");
  expect(p.run("rename", "TinMailer.sold", "gone").status).toBe(0);
});

test("a view's endpoint is renamed with it, and neither its URL nor a name of its own is", () => {
  const app = (name) => `from flask import Blueprint, Flask, url_for
bp = Blueprint("main", __name__)
Flask(__name__).register_blueprint(bp)

@bp.route("/explore")
def ${name}():
    return url_for(".${name}", tab="explore")

@bp.route("/about", endpoint="about")
def about():
    return url_for("main.about")

manager.login_view = "main.${name}"
`;
  const page = (name) => `<a href="{{ url_for('main.${name}') }}">explore</a>\n`;
  const p = editing({ "app.py": app("explore"), "templates/a.html": page("explore") });
  expect(p.run("rename", "app.py#explore", "discover").status).toBe(0);
  expect([p.text("app.py"), p.text("templates/a.html")]).toEqual([app("discover"), page("discover")]);
  p.run("rename", "app.py#about", "info");
  expect(p.text("app.py")).toBe(app("discover").replace("def about", "def info"));
});

test("a component's bindings and a field's validator are listed as possible uses", () => {
  const p = editing({
    "tin.ts": `import { Component, Input } from "@angular/core";
@Component({ selector: "app-tin", templateUrl: "./tin.html" })
export class Tin {
  @Input() size = 1;
}
`,
    "tin.html": "@if (size) {}\n",
    "shelf.html": '<app-tin [size]="1" />\n<app-jar [width]="1" />\n',
    "forms.py": "class Join(Form):\n    nick = StringField()\n\n    def validate_nick(self, field): ...\n",
  });
  const uses = (...args) =>
    JSON.parse(p.run("rename", ...args, "--json").stdout).unproven.flatMap(({ file, line, kind }) =>
      kind === "use" ? `${file}:${line}` : [],
    );
  expect(uses("Tin.size", "height")).toEqual(["shelf.html:1", "tin.html:1"]);
  expect(uses("Join.nick", "login")).toEqual(["forms.py:4"]);
});
