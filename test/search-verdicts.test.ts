/** What a ranked search makes of other words, of messages and keys, and of things that a project lacks. */
import { afterAll, describe, expect, test } from "bun:test";
import { parseQuery } from "../src/query/search/query.ts";
import { project } from "./support/sextant.ts";

const p = project({
  "app/files.py": `import os

def remove_dir(path):
    for name in os.listdir(path):
        os.unlink(name)
    os.rmdir(path)

def folder_size(path):
    total = 0
    return total + len(os.listdir(path))
`,
  "app/boot.py": `import os

def connect():
    address = os.environ["QUEUE_URL"]
    return dial(address, settings["pool.max-idle"])

def queue_url_label(queue):
    return queue.url + queue.url_label

def guard(cart):
    if not cart:
        raise ValueError("nothing to pay for")

def pay_nothing(cart):
    return cart.pay(nothing=True)
`,
  "cmd/main.go": `package main\n\nfunc setUp() { conf.SetEnvPrefix("shop") }\n\nfunc listen() { conf.Get("bind-addr") }\n`,
  "app/net.py": `def shop_bind_addr():\n    return "bind-addr"\n\ndef wire(hub):\n    hub.on("/hooks/paid", 1)\n\ndef hooks_paid():\n    pass\n`,
  "config.yml": "QUEUE_URL: amqp\npool:\n  max-idle: 3\n",
  "web/form.ts": `export function submit(t) {\n  return t("form.taken");\n}\nexport function nameInUse(name) {\n  return name.already;\n}\n`,
  "web/locales/en.json": `{\n  "form": {\n    "taken": "That name is already in use"\n  }\n}\n`,
  "web/locales/de.json": `{\n  "form": {\n    "taken": "Dieser Name ist schon vergeben"\n  }\n}\n`,
  "app/migrations/0002_size.py": "def folder_size(path):\n    total = 0\n    return total + len(os.listdir(path))\n",
  "README.md": "# Plans\nRefunds may come one day.\n",
});
const server = await p.connect();
afterAll(() => server.close());
const search = (...args) => JSON.parse(p.run("search", "--json", ...args).stdout);

test.each([
  ["fix(cart): wrong total (#12)", ["cart", "wrong", "total"]],
  ["feat!: wider rows", ["wider", "rows"]],
  ["Fix a bug in fixed width rows", ["fixed", "width", "rows"]],
  ["fix", ["fix"]],
])("%j is searched as %j", (text, words) => {
  expect(parseQuery(text).words).toEqual(words);
});

test.each([
  ["erase a directory", "remove_dir"],
  ["QUEUE_URL", "connect"],
  ["pool.max-idle", "connect"],
  ["POOL_MAX_IDLE", "connect"],
  ["who reads SHOP_BIND_ADDR", "listen"],
  ["/hooks/paid", "wire"],
  ["Nothing to pay for!", "guard"],
  ['why do I get "That name is already in use"', "submit"],
  ["Dieser Name ist schon vergeben", "submit"],
])("%j leads to %s", (query, name) => {
  expect(search(query)[0].name).toBe(name);
});

test("a numbered migration follows the code, and a clear first hit comes alone unless more are asked for", () => {
  expect(search("folder size").map(({ file }) => file)).toEqual(["app/files.py"]);
  expect(search("folder size", "--limit", "5").length).toBeGreaterThan(1);
});

describe("a miss", () => {
  const query = "stripe refund queue";
  const NOTE = "No good match, only guesses. The project lacks: stripe. Its code lacks: refund.";
  const call = async (name, args) => Object.values(await server.call(name, args));

  test.each([
    ["search_code", { query }],
    ["resolve_edit_target", { description: query }],
    ["get_context", { task: query }],
  ])("is admitted by %s", async (name, args) => {
    expect((await call(name, args)).join("\n")).toContain(NOTE);
  });

  test("is admitted by a search of names, and on the command line", async () => {
    expect((await call("find_by_keyword", { query: "stripe queue" })).join("\n")).toContain(
      "The project lacks: stripe.",
    );
    expect(p.run("search", query).stderr).toContain(NOTE);
    expect(search(query)[0].confidence).toBe("AMBIGUOUS");
  });

  test.each([
    [query, "AMBIGUOUS", 0.3, ["stripe", "refund"]],
    ["remove dir path quickly", "INFERRED", 0.8, undefined],
    ["remove dir", "EXTRACTED", 1, undefined],
  ])("%j is %s", async (query, confidence, confidence_score, lacking) => {
    const { results, meta } = JSON.parse((await call("search_code", { query }))[0]);
    expect(results[0]).toMatchObject({ confidence, confidence_score });
    expect(meta.lacking).toEqual(lacking);
  });
});
