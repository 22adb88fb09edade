/** Uses of what was removed, renamed, moved or hidden. */
import { expect, test } from "bun:test";
import { checkBreaks, checkEdits } from "../support/breaks.ts";

test("a renamed method breaks its proven calls, may break those on unknown values, and spares a namesake's", async () => {
  const { faults } = await checkBreaks(
    {
      "shelf.py": `
        class Shelf:
            def count_tins(self):
                return len(self.tins) + len(self.spare)
        class Crate:
            def count_tins(self): pass`,
      "use.py": `
        from shelf import Shelf, Crate
        def run(shelf: Shelf, other):
            shelf.count_tins() «broken removed»
            other.count_tins() «doubt mention»
            Crate().count_tins()
            # shelf.count_tins()
            patch("shelf.Shelf.count_tins") «doubt mention»`,
    },
    { "shelf.py": ["count_tins(self):\n        return len", "tally(self):\n        return 1 + len"] },
  );
  expect(faults[0]).toMatchObject({ subject: "Shelf.count_tins", successor: "Shelf.tally" });
});

test("a base that cannot be seen leaves a doubt", () =>
  checkBreaks(
    {
      "tin.rb": "class Tin < ActiveRecord::Base\n  def sealed_by?(who); end\nend",
      "use.rb": "Tin.new.sealed_by?(1) «doubt removed»",
    },
    { "tin.rb": ["sealed_by?", "closed_by?"] },
  ));

test("a member that a macro may now give, or that moved down to a subclass, is no finding", async () => {
  const use = "Tin.new.net_weight «doubt removed»";
  const tin = "class Tin\n  def net_weight; end\nend";
  await checkBreaks(
    { "tin.rb": tin, "use.rb": use },
    { "tin.rb": ["def net_weight; end", "lend :net_weight «doubt mention»"] },
  );
  await checkBreaks(
    {
      "a.py": "class A:\n    def step(self): pass\n    def run(self):\n        self.step() «doubt removed»",
      "b.py": "from a import A\nclass B(A):\n    def step(self): pass «doubt override»",
    },
    { "a.py": ["    def step(self): pass\n", ""] },
  );
});

test("a moved file breaks its importers, and its own relative imports", () =>
  checkBreaks(
    {
      "a.ts": 'import { weigh } from "./scale"; «broken removed»\nweigh(); «broken removed»',
      "scale.ts": 'import "./units";\nexport function weigh() { return 1 + 2 + 3; }',
      "units.ts": "",
    },
    {
      "scale.ts": undefined,
      "lib/scale.ts": 'import "./units"; «broken hidden»\nexport function weigh() { return 1 + 2 + 3; }',
    },
  ));

test("an import that is dropped while its name is used breaks, unless the language has that name", () =>
  checkBreaks(
    { "a.py": "import os\nfrom io import open\nos.getcwd() «broken hidden»\nopen('a')" },
    { "a.py": ["import os\nfrom io import open\n", ""] },
  ));

test("a helper that the language now supplies can go", () =>
  checkBreaks(
    { "a.go": "package p\nfunc min(a, b int) int { return a }", "b.go": "package p\nvar x = min(1, 2)" },
    { "a.go": "package p" },
  ));

test("a definition whose prototype stays is missed by its callers", () =>
  checkBreaks(
    {
      "a.h": "int weigh(void);",
      "a.c": "int weigh(void) { return 1; }",
      "b.c": '#include "a.h"\nint f(void) { return weigh(); } «broken hidden»',
    },
    { "a.c": ["weigh", "scale"] },
  ));

test("a config's key is sought by its whole path", () =>
  checkBreaks(
    { "app.yml": "mail:\n  host: a\n  port: 1", "a.py": 'get("mail.host") «doubt mention»\nget("host")' },
    { "app.yml": ["  host: a\n", ""] },
  ));

test("a request breaks when its route goes, but not when it only has another handler", async () => {
  const files = {
    "app.js":
      'import express from "express";\nconst app = express();\napp.get("/tins", list);\nfunction list() {}\nfunction all() {}',
    "web.js": 'fetch("/tins"); «broken route»',
  };
  await checkBreaks(files, { "app.js": ['"/tins"', '"/cans"'] });
  await checkBreaks({ ...files, "web.js": 'fetch("/tins");' }, { "app.js": [", list", ", all"] });
});

test("a member with a computed name may be any, unless it is one of the language's symbols", async () => {
  for (const [key, mark] of [
    ["key", "doubt"],
    ["Symbol.iterator", "broken"],
  ]) {
    await checkBreaks(
      { "a.ts": `class Tin { [${key}]() {} seal() {} }\nnew Tin().seal(); «${mark} removed»` },
      { "a.ts": ["seal", "shut"] },
    );
  }
});

test("Go: a method that is named as its result's type is still gone", () =>
  checkBreaks(
    {
      "a.go": "package p\ntype Info struct{}\ntype DB struct{}\nfunc (d DB) Info() *Info { return nil }",
      "b.go": "package p\nvar x = DB{}.Info() «broken removed»",
    },
    { "a.go": ["Info()", "About()"] },
  ));

test("Go: another system's twin stands in for nothing, and its own breaks are doubts", async () => {
  const twin = "package p\nfunc lock() { println(1, 2) }\n";
  const files = {
    "a_linux.go": twin,
    "a_windows.go": `${twin}func own() {}\nfunc more() { own() }`,
    "b.go": "package p\nfunc run() { lock() }",
  };
  await checkBreaks({ ...files, "b.go": `${files["b.go"]} «broken removed»` }, { "a_linux.go": ["lock", "hold"] });
  await checkBreaks(
    { ...files, "a_windows.go": `${files["a_windows.go"]} «doubt removed»` },
    { "a_windows.go": ["own", "mine"] },
  );
});

test("Rust: what a type dereferences to may answer for a renamed method", () =>
  checkBreaks(
    {
      "src/lib.rs": `
        pub struct Tag;
        impl Tag { pub fn is_empty(&self) -> bool { true } }
        impl std::ops::Deref for Tag { type Target = str; fn deref(&self) -> &str { "" } }
        fn run(tag: Tag) { tag.is_empty(); } «doubt removed»
        fn path(tag: Tag) { Tag::is_empty(&tag); } «broken removed»`,
    },
    { "src/lib.rs": ["is_empty", "is_blank"] },
  ));

test("a key that only a translation loses is still there", async () => {
  const files = {
    "locales/en.json": '{"day": {"first_day": 1, "b": 2}}',
    "locales/de.json": '{"day": {"first_day": 1, "b": 2}}',
  };
  await checkBreaks({ ...files, "a.js": 't("day.first_day")' }, { "locales/de.json": ['"first_day": 1, ', ""] });
  await checkBreaks(
    { "locales/en.json": files["locales/en.json"], "a.js": 't("day.first_day") «doubt mention»' },
    { "locales/en.json": ['"first_day": 1, ', ""] },
  );
});

test("other languages' texts for a lost key are no uses of it", () =>
  checkBreaks(
    {
      "lang/en.json": '{\n"firstDay": "a",\n"b": "b"\n}',
      "lang/de.json": '{\n"firstDay": "a",\n"b": "@:firstDay" «doubt mention»\n}',
      "a.js": 't("firstDay") «doubt mention»',
    },
    { "lang/en.json": ['"firstDay": "a",\n', ""] },
  ));

test("a config's comment uses nothing", () =>
  checkBreaks(
    {
      "a.py": "def send_mail(): ...\ndef other(): ...",
      "a.yml": "#job: send_mail\njob: send_mail «doubt mention»",
      "a.toml": '# job = "send_mail"',
      "a.ini": "; job = send_mail",
      "a.sql": "-- send_mail",
      Dockerfile: "# send_mail",
    },
    { "a.py": ["def send_mail(): ...", ""] },
  ));

test("a name that a template's context supplies may be a removed one", () =>
  checkBreaks(
    { "a.py": "def can_seal(): pass", "templates/a.html": "{% if can_seal %} «doubt mention»\ncan_seal\n{% endif %}" },
    { "a.py": "x = 1" },
  ));

test("a string names what was removed, after a longer word that starts alike", () =>
  checkBreaks(
    { "lib.py": "def send_mail(): ...\ndef other(): ...", "a.py": 'send_mail_task = "send_mail" «doubt mention»' },
    { "lib.py": ["def send_mail(): ...", ""] },
  ));

test("many files of one name move, and take many names along", async () => {
  const each = (file) => Object.fromEntries(Array.from({ length: 70 }, (_, i) => file(i)));
  const source = (i) => `export function doIt${i}() { return ${i}; }`;
  const { faults } = await checkBreaks(
    {
      ...each((i) => [`a/m${i}/index.ts`, source(i)]),
      "use.ts": 'import "./a/m7"; «broken removed»\nimport "./a/m8"; «broken removed»',
    },
    {
      ...each((i) => [`a/m${i}/index.ts`, undefined]),
      ...each((i) => (i === 8 ? ["b/other.ts", source(i)] : [`b/m${i}/index.ts`, `${source(i)};`])),
    },
  );
  expect(faults.map(({ successor }) => successor)).toEqual(["b/m7/index.ts", "b/other.ts"]);
});

test("a text mentions one of many removed names", () =>
  checkBreaks(
    {
      "lib.ts": Array.from({ length: 70 }, (_, i) => `export function doIt${i}() {}`).join("\n"),
      "jobs.yml": "run: doIt42 «doubt mention»\nskip: doIt420",
    },
    { "lib.ts": "export {};" },
  ));

test("each of two equal lines names a template that is gone", () =>
  checkBreaks(
    {
      "requirements.txt": "django",
      "manage.py": "",
      "app/templates/row.html": "<p>{{ x }}</p>",
      "app/views.py": `
        from django.views.generic import TemplateView
        class A(TemplateView):
            template_name = "row.html" «broken removed»
        class B(TemplateView):
            template_name = "row.html" «broken removed»`,
    },
    { "app/templates/row.html": undefined, "app/views.py": ["class A", "\nclass A"] },
  ));

test.each(["is_sold", "sold"])(
  "a model's field %s may be meant by a keyword, a look-up or a string, despite a namesake",
  (name) =>
    checkBreaks(
      {
        "models.py": `
        from django.db import models
        class Tin(models.Model):
            ${name} = models.BooleanField()
            size = models.IntegerField()`,
        "rows.py": `
        class Row:
            def __init__(self): self.${name} = True
        def draw(${name}): pass`,
        "queries.py": `
        from models import Tin
        from rows import Row, draw
        COLUMNS = ["-${name}"] «doubt mention»
        def run(tins, tin):
            tins.filter(
                ${name}=True, «doubt mention»
            )
            tins.filter(${name}__isnull=True) «doubt mention»
            print(tin.${name}) «doubt mention»
            print(Row().${name}, "it ${name} well")
            draw(${name}=True)`,
        "migrations/0001_first.py": `add("Tin", name="${name}")`,
      },
      { "models.py": [`${name} = `, "gone = "] },
    ),
);

test("a template in a string may load a removed library of tags", () =>
  checkBreaks(
    {
      "shop/templatetags/paging.py": "def pages(): pass",
      "test_tags.py": `
        Template("{% load static paging %}") «doubt mention»
        print("paging")`,
    },
    { "shop/templatetags/paging.py": undefined },
  ));

test("a model's field is gone though a method still assigns it", () =>
  checkBreaks(
    {
      "models.py": `
        from django.db import models
        class Tin(models.Model):
            sold_at = models.DateField()
            def sell(self):
                self.sold_at = 1`,
      "queries.py": "def run(tins): tins.filter(sold_at=None) «doubt mention»",
    },
    { "models.py": ["sold_at = models", "gone_at = models"] },
  ));

test("Go and Rust: an embedded file is an import", () =>
  checkEdits({
    "go.mod": "module ex.com/m",
    "docs/spec.json": "⟦{}¦⟧",
    "docs/sql/v1/a.sql": "⟦select 1;¦⟧",
    "docs/css/a.css": "⟦a {}¦⟧",
    "docs/css/b.css": "b {}",
    "docs/js/a.js": "⟦let a;¦⟧",
    "docs/js/notes.txt": "kept",
    "docs/a.go": `
      package docs
      import "embed"
      //go:embed spec.json «broken removed»
      var spec string
      var (
      	//go:embed css "sql" «broken removed»
      	//go:embed css/*.css
      	//go:embed js/*.js «broken removed»
      	all embed.FS
      )
      ⟦¦//go:embed nothing.txt⟧ «broken missing»
      ⟦¦//go:embed built/*⟧
      ⟦¦var more embed.FS⟧`,
    "Cargo.toml": '[package]\nname = "m"',
    "intro.txt": "⟦Hello¦⟧",
    "src/lib.rs": `
      #![doc = include_str!("../intro.txt")] «broken removed»
      const A: &[u8] = include_bytes!("../intro.txt"); «broken removed»
      const B: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/intro.txt")); «broken removed»
      fn f() { println!("{}", include_str!("../intro.txt")); } «broken removed»
      include!(concat!(env!("OUT_DIR"), "/intro.txt2"));`,
  }));

test("Go: a test's request is proven broken only if it is sent", () =>
  checkEdits({
    "go.mod": "module ex.com/m",
    "main.go": `
      package main
      import "net/http"
      func show(w http.ResponseWriter, r *http.Request) {}
      func main() { http.HandleFunc("GET /⟦tins¦jars⟧", show) }`,
    "main_test.go": `
      package main
      import ("net/http"; "net/http/httptest"; "github.com/gin-gonic/gin")
      func send(r *http.Request) { http.DefaultServeMux.ServeHTTP(nil, r) }
      func TestContext(c *gin.Context) {
      	c.Request = httptest.NewRequest("GET", "/tins", nil)
      }
      func TestSent(client *http.Client) {
      	send(httptest.NewRequest("GET", "/tins", nil)) «broken route»
      	r, _ := http.NewRequest("GET", "/tins", nil) «broken route»
      	client.Do(r.WithContext(nil))
      	e.NewContext(httptest.NewRequest("GET", "/tins", nil), nil) «doubt route»
      	handler := http.HandlerFunc(show)
      	handler.ServeHTTP(nil, httptest.NewRequest("GET", "/tins", nil)) «doubt route»
      }`,
  }));
