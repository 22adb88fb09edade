/** Which tests a change selects, in what order, and the commands that run them. */
import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { testCommands } from "../src/query/impact/runners.ts";
import { repository } from "./support/repository.ts";
import { project } from "./support/sextant.ts";

const listed = (p, ...args) =>
  p
    .run("impact", "--tests", ...args)
    .stdout.split("\n")
    .filter(Boolean);
const pyTest = (head, body) => `${head}\n\n\ndef test_it():\n    ${body}\n`;

test("a request selects a test, and neither a link to the route nor a namesake's call does", () => {
  const get = (path) => `def test_it(client):\n    client.post("${path}")\n`;
  const p = project({
    "site/app.py": `from flask import Flask, render_template
app = Flask(__name__)

class Ledger:
    def post(self):
        return 1

@app.route("/pay", methods=["POST"])
def pay():
    return Ledger().post()

@app.route("/home", methods=["POST"])
def home():
    return render_template("home.html")
`,
    "site/templates/home.html": `<a href="{{ url_for('pay') }}">Pay</a>\n`,
    "tests/test_pay.py": get("/pay"),
    "tests/test_home.py": get("/home"),
  });
  expect(listed(p, "Ledger.post")).toEqual(["tests/test_pay.py"]);
});

test("of the tests that call a base method, the one named for the override comes first", () => {
  const sender = (name) => `from base import Sender\n\n\nclass ${name}(Sender):\n    def send(self):\n        pass\n`;
  const user = pyTest("from base import deliver", "deliver(None)");
  const p = project({
    "base.py": "class Sender:\n    def send(self):\n        pass\n\n\ndef deliver(to: Sender):\n    to.send()\n",
    "mail.py": sender("Mail"),
    "sms.py": sender("Sms"),
    "tests/test_mail.py": user,
    "tests/test_sms.py": user,
  });
  expect(listed(p, "Sms.send")).toEqual(["tests/test_sms.py", "tests/test_mail.py"]);
});

const SHOP = {
  "shop/__init__.py": "",
  "shop/marks.py": "def mark(function):\n    return function\n",
  "shop/limits.py": "from shop.marks import mark\nLOW = 1\nHIGH = LOW\n\n\n@mark\ndef spare():\n    pass\n",
  "shop/fields.py": "def column():\n    return 1\n\n\ndef idle():\n    return 2\n",
  "shop/models.py":
    "import shop.limits\nfrom shop.fields import column\n\n\nclass Order:\n    size = column()\n\n\ndef count():\n    return 0\n",
  "tests/test_count.py": pyTest("from shop.models import count", "count()"),
  "tests/test_alone.py": pyTest("import os", "os.getcwd()"),
};

test.each([
  ["a function that a class's body calls", "shop/fields.py", "return 1", "return 3"],
  ["a decorator", "shop/marks.py", "return function", "return None"],
  ["a class's body", "shop/models.py", "column()\n", "column(1 / 0)\n"],
  ["the order of constants", "shop/limits.py", "LOW = 1\nHIGH = LOW\n", "HIGH = LOW\nLOW = 1\n"],
  ["a package's __init__", "shop/__init__.py", "", "print(1 / 0)\n"],
])("a change to %s selects the tests that load it", (_, path, old, now) => {
  const p = repository(SHOP);
  p.write(path, SHOP[path].replace(old, now));
  expect(listed(p)).toEqual(["tests/test_count.py"]);
});

test("Go's init runs for its package's tests and for its importers'", () => {
  const goTest = (name, head = "") => `package ${name}\nimport "testing"\n${head}\nfunc TestIt(t *testing.T) {}\n`;
  const p = repository({
    "go.mod": "module m\n",
    "db/setup.go": "package db\nfunc init() { println(1) }\n",
    "db/db_test.go": goTest("db"),
    "web/web_test.go": goTest("web", 'import _ "m/db"'),
    "far/far_test.go": goTest("far"),
  });
  p.write("db/setup.go", "package db\nfunc init() { println(2) }\n");
  expect(listed(p)).toEqual(["db/db_test.go", "web/web_test.go"]);
  expect(p.run("impact").stdout).toEndWith("Run the tests with:\n  go test ./db ./web\n");
});

test("changed code that no test reaches is named, and selects the whole suite if it is all there is", () => {
  const p = repository({ ...SHOP, "README.md": "# Shop\n" });
  p.write("README.md", "# A shop\n");
  expect(listed(p)).toEqual([]);
  p.write("shop/fields.py", SHOP["shop/fields.py"].replace("return 2", "return 4"));
  expect(p.run("impact", "--tests")).toMatchObject({
    stdout: "tests/test_alone.py\ntests/test_count.py\n",
    stderr: expect.stringContaining("so this is the whole suite"),
  });
  expect(listed(p, "idle")).toEqual([]);
  p.write("shop/models.py", SHOP["shop/models.py"].replace("return 0", "return 5"));
  expect(p.run("impact", "--tests")).toMatchObject({
    stdout: "tests/test_count.py\n",
    stderr: expect.stringContaining("no test is known to reach: shop/fields.py\n"),
  });
});

test("the whole suite includes files with inline tests", () => {
  const lib = (value) => `pub fn idle() -> u8 { ${value} }\n\nmod tests {\n    #[test]\n    fn other() {}\n}\n`;
  const p = repository({ "Cargo.toml": '[package]\nname = "shop"\n', "src/lib.rs": lib(1) });
  p.write("src/lib.rs", lib(2));
  expect(listed(p)).toEqual(["src/lib.rs"]);
});

test("generated code comes last, by file", () => {
  const made = (value) => `// Code generated by a tool. DO NOT EDIT.\npackage p\nfunc Made() int { return ${value} }\n`;
  const own = (value) => `package p\nfunc Own() int { return Made() + ${value} }\n`;
  const p = repository({ "a.go": made(1), "b.go": own(1) });
  p.write("a.go", made(2));
  p.write("b.go", own(2));
  expect(p.run("impact").stdout).toContain("changes:\n  b.go Own:2 (changed)\nGenerated code:\n  a.go (changed)\n");
});

const commandsFor = (files, tests) =>
  testCommands(tests, { paths: [...Object.keys(files), ...tests], textOf: (path) => files[path] ?? "" }).map(
    ({ command }) => command,
  );

test.each([
  [{ "manage.py": "import django" }, "shop/tests/test_a.py", "python manage.py test shop.tests.test_a"],
  [{ "manage.py": "import django", "pytest.ini": "" }, "shop/test_a.py", "pytest shop/test_a.py"],
  [{ "web/package.json": '{"vitest": "1"}' }, "web/a.test.ts", "(cd ./web && npx vitest run a.test.ts)"],
  [
    { "package.json": '{"jest": "1"}', "ui/package.json": "{}" },
    "ui/a.test.js",
    "npx jest --runTestsByPath ui/a.test.js",
  ],
  [{ "package.json": "{}" }, "a.test.js", undefined],
  [{ "Cargo.toml": "" }, "tests/api.rs", "cargo test --test api"],
  [{ "Cargo.toml": "" }, "src/lib.rs", "cargo test"],
  [{ Gemfile: "" }, "spec/a_spec.rb", "bundle exec rspec spec/a_spec.rb"],
  [{ Gemfile: "", "config/application.rb": "" }, "test/a_test.rb", "bin/rails test test/a_test.rb"],
  [{ "composer.json": '"phpunit/phpunit"' }, "tests/ATest.php", "vendor/bin/phpunit tests/ATest.php"],
  [{ "pom.xml": "" }, "src/test/java/ATest.java", "mvn test '-Dtest=ATest'"],
  [{ gradlew: "", "app/build.gradle": "" }, "app/ATest.kt", "(cd ./app && ../gradlew test --tests '*ATest')"],
  [{ "T/T.csproj": "" }, "T/ATest.cs", "(cd ./T && dotnet test --filter 'FullyQualifiedName~ATest')"],
])("with %j, %s is run by %s", (files, path, command) => {
  expect(commandsFor(files, [path])[0]).toBe(command);
});

test("a path in a command stays one word, and no option", () => {
  const paths = ["test_$(echo no) 'a'.py", "-k/test_b.py"];
  const [command] = commandsFor({}, paths);
  const { stdout } = spawnSync("sh", ["-c", `pytest() { printf '%s\\n' "$@"; }; ${command}`], { encoding: "utf8" });
  expect(stdout).toBe(`${paths[0]}\n./${paths[1]}\n`);
});

test("the tool names every file of a large change, the removals first, and the users that the diff hides", async () => {
  const source = (at, value) =>
    Array.from({ length: 9 }, (_, n) => `def step_${at}_${n}():\n    return ${value}\n`).join("");
  const paths = Array.from({ length: 40 }, (_, at) => `m${at}.py`);
  const p = repository({
    ...Object.fromEntries(paths.map((path, at) => [path, source(at, 1)])),
    "z.py": "def old():\n    pass\n",
    "user.py": "from m7 import step_7_0\n\n\ndef use():\n    step_7_0()\n",
  });
  for (const [at, path] of paths.entries()) p.write(path, source(at, 2));
  p.write("z.py", "\n");
  const server = await p.connect();
  const { text } = await server.call("get_impact");
  await server.close();
  expect(text).toContain("changes:\n  z.py: removed old\n  m0.py: changed step_0_0");
  expect(paths.filter((path) => !text.includes(`${path}: changed`))).toEqual([]);
  expect(text).toContain("use it directly:\n  user.py use\n");
});

test.each([
  ["a setting names", "shop/layers.py", "return self.next(request)"],
  ["only its path tells", "shop/middleware.py", "return self.next(request)"],
])("a change to a middleware that %s selects each test that sends a request", (_, path, line) => {
  const layer = `class Layer:\n    def process_view(self, request):\n        ${line}\n`;
  const sender = (url) => pyTest("from django.test import Client", `Client().get("${url}")`);
  const p = repository({
    "requirements.txt": "django\n",
    "shop/settings.py": 'ROOT_URLCONF = "shop.urls"\nMIDDLEWARE = ["shop.layers.Layer"]\n',
    "shop/urls.py": 'from django.urls import path\ndef home(request): pass\nurlpatterns = [path("home/", home)]\n',
    [path]: layer,
    "tests/test_home.py": sender("/home/"),
    "tests/test_lost.py": sender("/nowhere/"),
    "tests/test_made.py": "def test_it(client, tin):\n    client.get(tin.url)\n",
    "tests/test_alone.py": pyTest("import os", "os.getcwd()"),
  });
  p.write(path, layer.replace(line, "return None"));
  expect(listed(p).sort()).toEqual(["tests/test_home.py", "tests/test_lost.py", "tests/test_made.py"]);
  expect(p.run("impact").stdout).not.toContain("test_it");
});

test.each([
  ["an import for its effect", 'import "./total.js";\n', true],
  ["a call", "setUp();\n", true],
  ["an import that the symbol needs", 'import { rate } from "./total.js";\n', false],
])("beside a changed symbol, %s decides whether the file's importers are selected", (_, added, isSelected) => {
  const cart = (body) => `export function total() {\n  return ${body};\n}\nexport function count() {}\n`;
  const p = repository({
    "cart.js": cart("1"),
    "total.js": "export const rate = 2;\n",
    "a.test.js": 'import { total } from "./cart.js";\ntotal();\n',
    "b.test.js": 'import "./cart.js";\n',
  });
  p.write("cart.js", added + cart("rate"));
  expect(listed(p).sort()).toEqual(isSelected ? ["a.test.js", "b.test.js"] : ["a.test.js"]);
});

test("so does a module that is imported and never named", () => {
  const p = repository({ ...SHOP, "tests/test_idle.py": pyTest("from shop.fields import idle", "pass") });
  p.write("shop/fields.py", `from . import limits\n${SHOP["shop/fields.py"].replace("return 2", "return 3")}`);
  expect(listed(p).sort()).toEqual(["tests/test_count.py", "tests/test_idle.py"]);
});

test("a changed route selects the tests that request it", () => {
  const urls = (name) =>
    `from django.urls import path\nfrom views import lid, tin\nurlpatterns = [path("tins/<${name}>/", tin), path("lids/", lid)]\n`;
  const get = (path) => `def test_it(client):\n    client.get("${path}")\n`;
  const p = repository({
    "urls.py": urls("tin_id"),
    "views.py": "def tin(request, tin_id): pass\ndef lid(request): pass\n",
    "tests/test_a.py": get("/tins/1/"),
    "tests/test_b.py": get("/lids/"),
  });
  p.write("urls.py", urls("pk"));
  expect(listed(p)).toEqual(["tests/test_a.py"]);
});

test("a changed file of data selects the tests that spell its path", () => {
  const reads = (path) => pyTest("import json", `json.load(open("${path}"))`);
  const p = repository({
    "data/ok/tins.json": "[1]\n",
    "data/bad/tins.json": "[1]\n",
    "tests/test_ok.py": reads("../data/ok/tins.json"),
    "tests/test_bad.py": reads("../data/bad/tins.json"),
  });
  p.write("data/ok/tins.json", "[2]\n");
  expect(listed(p)).toEqual(["tests/test_ok.py"]);
});
