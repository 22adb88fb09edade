/** `unused` as users meet it. In these projects, a name has `dead` in it exactly if it is to be listed. */

import { describe, expect, test } from "bun:test";
import { livenessOf } from "../src/languages/liveness.ts";
import { languages } from "../src/languages/registry.ts";
import { project } from "./support/sextant.ts";

const found = (p, ...args) => JSON.parse(p.run("unused", ...args, "--json").stdout);
const names = (entries) => entries.map(({ symbol }) => symbol.replace(/.*[.:]/, "")).sort();

const PROGRAMS = {
  python: {
    "main.py": `import importlib
from html.parser import HTMLParser
from lib import hook
class Shell:
    def __len__(self): return 0
    def run(self, x):
        importlib.import_module(f"plugins.{x}")
        return getattr(self, f"do_{x}")()
    def do_quit(self): pass
    def in_template(self): pass
    @staticmethod
    def dead_method(): pass
class Mixin:
    def handle_data(self, data): pass
class Page(Mixin, HTMLParser):
    def handle_endtag(self, tag): pass
class Alone:
    def only_member(self): pass
@hook
def decorated(): pass
def in_config(): pass
def dead_ping(): dead_pong()
def dead_pong(): dead_ping()
Shell().run(Page(), Alone())
`,
    "plugins/tea.py": "def brew(): pass\n",
    "shop/__init__.py": "from . import wiring\ndef dead_in_package(): pass\n",
    "shop/wiring.py": "def on_start(): pass\nSTARTED = connect(on_start)\n",
    "page.html": "{{ shell.in_template }}\n",
    "jobs.yaml": "run: in_config\nskip: __init__.py\n",
  },
  typescript: {
    "src/index.ts": `import * as verbs from "./verbs";
import {
  used,
} from "./tools";
import Other from "./named";
import { draw } from "./chart";
draw();
[1].forEach(function inline() {});
console.log(verbs, used, Other, {
  inLiteral() {},
});
`,
    "src/chart.ts": `declare module "chart" {
  interface Positioners {
    top: number;
  }
  namespace inner {
    interface Options {}
  }
}
export function draw() {}
`,
    "src/verbs.ts": "export function reached() {}\n",
    "src/tools.ts": "export function used() {}\nexport const deadArrow = () => {};\nexport const effect = start();\n",
    "src/named.ts": "export default function Named() {}\n",
    "src/app/shop/page.tsx": "export function generateMetadata() {}\n",
  },
  go: {
    "go.mod": "module example.com/m\n",
    "main.go": `package main
type T struct{}
type Option int
const (
	first = iota
	second
)
func (T) WebAuthnID() []byte { return nil }
func (T) DeadWith(o Option) {}
func (T) deadMethod() {}
func init() {}
//export forC
func forC() {}
func main() { println(T{}, second, Option(1)) }
`,
    "client/client.go": "package client\nfunc Fetch() {}\nfunc deadHelper() {}\n",
  },
  ruby: {
    "app/models/user.rb": `class User < ActiveRecord::Base
  before_save :tidy
  def tidy
    send("#{kind}_link")
  end
  def home_link; end
  def to_param; end
  def touch
    super
  end
  def dead_method; end
end
`,
    "app/models/admin.rb": `class Admin < ActiveRecord::Base
  devise :rememberable
  def remember_me; end
  def dead_beside; end
end
`,
    "app/models/post.rb": "class Post < ActiveRecord::Base\n  searchkick\n  def search_data; end\nend\n",
    "lib/cop.rb": "class Cop < RuboCop::Cop::Base\n  def on_send(node); end\nend\n",
    "lib/web.rb": "module Net\n  class HTTP\n    def conn_address; end\n  end\nend\n",
  },
  java: {
    "src/main/java/App.java": `public class App {
  public static void main(String[] args) {}
  @Scheduled
  void tick() {}
  public int getSize() { return 1; }
  private void deadMethod() {}
}
`,
    "src/main/java/Job.java": "class Job implements Runnable {\n  public void run() {}\n}\n",
    "src/main/kotlin/Tools.kt": "fun deadKotlin() {}\n",
    "src/main/scala/Tools.scala": "class DeadScala {\n}\n",
  },
  csharp: {
    "Program.cs": '"a".Shout();\nvar loud = "a".IsLoud;\n',
    "Tools.cs": `public static class Tools
{
    public static void Shout(this string text) {}
    public static void DeadMethod() {}
}
public static class Looks
{
    extension(string text)
    {
        public bool IsLoud => true;
    }
}
public static class Waits
{
    public static TaskAwaiter GetAwaiter(this int seconds) => default;
}
public class Mapping : IEntityTypeConfiguration<int>
{
    public void Map() {}
}
`,
  },
  php: {
    "index.php": "<?php\n(new Cart())->pay();\n",
    "Cart.php": "<?php\nclass Cart {\n  function __toString() {}\n  function pay() {}\n  function deadMethod() {}\n}\n",
  },
  rust: {
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/lib.rs": `pub struct Tea;
impl Tea {
    pub fn brew(&self) {}
    fn dead_method(&self) {}
}
impl Drop for Tea {
    fn drop(&mut self) {}
}
#[no_mangle]
fn for_c() {}
#[cfg(test)]
mod tests {
    #[test]
    fn brews() {}
}
`,
  },
  swift: {
    "App.swift": `@main
struct Shop {
  static func main() {}
}
class Screen: UIViewController {
  override func viewDidLoad() {}
  private func deadMethod() {}
}
class Table {
}
extension Table: UITableViewDelegate {
  func tableView() {}
}
let table = Table()
`,
  },
  others: {
    "lib/main.dart": "void main() {}\nvoid deadDart() {}\n",
    "a.c": "static void dead_c(void) {}\nvoid linked(void) {}\n",
    "a.cpp": "static void dead_cpp() {}\n",
    "a.m": "static void dead_objc(void) {}\n",
    "a.lua": "local function dead_lua() end\nfunction global() end\n",
    "run.sh": "#!/bin/sh\ndead_shell() { :; }\nstep() { :; }\nstep\n",
    "lib/a.ex": "defmodule A do\n  use GenServer\n  def init(x), do: x\n  defp dead_elixir, do: 1\nend\n",
  },
};

test.each(Object.entries(PROGRAMS))("lists what is dead, and nothing else: %s", (_, files) => {
  const dead = new Set(Object.values(files).flatMap((text) => text.match(/\bdead\w+/gi) ?? []));
  const { unused, testOnly } = found(project(files));
  expect(names(unused)).toEqual([...dead].sort());
  expect(testOnly).toEqual([]);
});

test("every language with calls has rules", () => {
  const calling = languages.filter(({ linking }) => linking && linking.calls !== false);
  expect(calling.filter(({ name }) => !livenessOf(name)).map(({ name }) => name)).toEqual([]);
});

describe("the reply", () => {
  const FILES = {
    "main.ts": 'import { parse } from "./lib/live";\nparse();\n',
    "lib/live.ts":
      "export function parse() {}\n// Once needed.\nexport function stale() {}\nexport function probe() {}\n",
    "lib/live.test.ts": 'import { probe } from "./live";\nprobe();\n',
    "old/gone.ts": 'import { stale } from "../lib/live";\nexport function parse() {\n  stale();\n}\n',
  };

  test.each(["\n", "\r\n"])("has spans, whole files, groups, and test-only code apart (%j)", (end) => {
    const files = Object.entries(FILES).map(([path, text]) => [path, text.replaceAll("\n", end)]);
    expect(project(Object.fromEntries(files)).run("unused").stdout).toBe(`lib/live.ts
  2-3 function stale (goes with old/gone.ts)
old/gone.ts (whole file)
  2-4 function parse

Used only by tests:
lib/live.ts
  4-4 function probe
`);
  });

  test("a path narrows the list, and not the search for uses", () => {
    const p = project(FILES);
    expect(found(p, "lib").unused).toMatchObject([{ symbol: "stale", kind: "function", file: "lib/live.ts", line: 3 }]);
    expect(p.run("unused", "nowhere").status).toBe(1);
  });

  test.each([
    ["old/**", []],
    ["old/gone.ts#par*", []],
    ["lib/live.ts#stale", ["parse"]],
  ])("the entry point %s keeps what it leads to", (entry, left) => {
    const p = project({ ...FILES, ".sextant.json": JSON.stringify({ entryPoints: [entry] }) });
    expect(names(found(p).unused)).toEqual(left);
  });

  test("a library keeps what its manifest offers", () => {
    const p = project({
      "package.json": '{"name": "tea", "main": "dist/tea.js"}',
      "src/tea.ts": 'export * from "./pot";\nexport { Cup } from "./cup";\n',
      "src/pot.ts": "export function pour() {}\n",
      "src/cup.ts": "export class Cup {\n  sip() {}\n}\nexport function hidden() {}\n",
    });
    expect(names(found(p).unused)).toEqual(["hidden"]);
  });

  test("files that the index left out are read, and an empty answer says what was not", () => {
    const { stdout, stderr } = project({
      ".sextant.json": '{"maxFileSize": 100}',
      "a.py": "def one(): pass\ndef two(): pass\n",
      "large.py": `${"x = 1\n".repeat(40)}one()\n`,
      "broken.py": "def three(:\n  two(\n",
      "wide.py": "a\0=\0",
      "b.zig": "fn four() void {}\n",
    }).run("unused");
    expect(stdout).toBe("Found nothing unused in 1 file.\n");
    expect(stderr).toMatch(/wide\.py.*call edges: zig/s);
  });
});

test("a path or a built name may be in any script, and a path may have any character", () => {
  const files = ["задачи/работник.js", "my jobs/old worker.js", "jobs/[id].js", "jobs/dead.js"];
  const { unused } = found(
    project({
      "package.json": '{ "private": true, "scripts": { "go": "node задачи/пуск.js --now" } }',
      "main.js": files
        .slice(0, -1)
        .map((path) => `new Worker("./${path}");\n`)
        .join(""),
      ...Object.fromEntries(files.map((path) => [path, `export function ${/dead/.test(path) ? "dead" : "run"}() {}`])),
      "задачи/пуск.js": "export function run() {}",
      "main.php": '<?php\n$f = "при_$event";\n$f();\n',
      "hooks.php": "<?php\nfunction при_входе() {}\nfunction dead_hook() {}\n",
    }),
  );
  expect(names(unused)).toEqual(["dead", "dead_hook"]);
});

test("a string of many long variables is read at once", () => {
  const p = project({
    "a.php": `<?php\n${`echo "${`$${"a".repeat(60)}`.repeat(5)} and";\n`.repeat(50)}function dead() {}\n`,
  });
  const startedAt = Date.now();
  expect(names(found(p).unused)).toEqual(["dead"]);
  expect(Date.now() - startedAt).toBeLessThan(10_000);
});
