/** No call vanishes: one that is not proven is listed by name, unless it is certainly a library's. */
import { beforeAll, describe, expect, test } from "bun:test";
import { project } from "./support/sextant.ts";

/** Lines that end in `listed` must be among the callers of `ship`, and those that end in `library` must not. */
const SOURCES = {
  "cs/Item.cs": "namespace Shop.Model;\npublic class Item { public void ship() {} }",
  "cs/Desk.cs": `using Shop.Model;
namespace Shop.Front;
class Desk : Page {
  async void Run(IOptions<Item> o, Lazy<Item> l, ValueTask<Item> v, dynamic d, (Item a, int n) t, string s, Goods g) {
    o.Value.ship(); // listed
    l.Value.ship(); // listed
    (await v).ship(); // listed
    d.ship(); // listed
    t.a.ship(); // listed
    g.ship(); // listed
    Services.GetRequiredService<Item>().ship(); // listed
    System.Text.Json.JsonSerializer.Deserialize<Item>(s).ship(); // listed
    this.Model.ship(); // listed
    o.OnChange(i => i.ship()); // listed
    o?.Value?.ship(); // listed
    ship(); // listed
    s.ship(); // library
    Console.ship(); // library
  }
}`,
  "go/a.go": `package shop
import ("sync/atomic"; "net/http"; "github.com/samber/lo")
type Item struct{}
func (*Item) ship() {}
func run(p *atomic.Pointer[Item], r *http.Request, items []*Item, t lo.Tuple2[*Item, int], m Missing) {
  p.Load().ship() // listed
  lo.Must(items[0], nil).ship() // listed
  lo.Empty[*Item]().ship() // listed
  t.A.ship() // listed
  m.ship() // listed
  r.Header.ship() // library
  http.ship() // library
}`,
  "rs/lib.rs": `use axum::extract::State;
use parking_lot::ReentrantMutexGuard;
use std::path::PathBuf;
struct Item;
impl Item { fn ship(&self) {} }
async fn run(s: State<std::sync::Arc<Item>>, g: ReentrantMutexGuard<'_, Item>, h: tokio::task::JoinHandle<Item>, p: PathBuf) {
  s.ship(); // listed
  s.0.ship(); // listed
  g.ship(); // listed
  h.await.unwrap().ship(); // listed
  let State(inner) = s;
  inner.ship(); // listed
  p.ship(); // library
}`,
  "java/Desk.java": `import org.lib.Pair;
import java.io.File;
class Item { void ship() {} }
class Desk extends Base {
  void run(Pair<Item, Item> p, Missing m, File f, String s) {
    p.left.ship(); // listed
    p.getLeft().ship(); // listed
    p.each(i -> i.ship()); // listed
    m.ship(); // listed
    inherited.ship(); // listed
    f.ship(); // library
    s.ship(); // library
  }
}`,
  "kt/Desk.kt": `package kt
import androidx.lifecycle.LiveData
class Item { fun ship() {} }
fun run(d: LiveData<Item>, s: String) {
  d.value?.ship() // listed
  d.value!!.ship() // listed
  with(d.value) { ship() } // listed
  d.observe { it.ship() } // listed
  s.ship() // library
}`,
  "scala/Desk.scala": `package sc
import cats.Eval
class Item { def ship(): Unit = () }
object Desk {
  def run(e: Eval[Item], t: (Item, Int), s: String): Unit = {
    e.value.ship() // listed
    t._1.ship() // listed
    e.map(_.ship()) // listed
    s.ship() // library
  }
}`,
  "ts/item.ts": "export class Item { ship() {} }",
  "ts/desk.ts": `import { Component, type RefObject, useStore } from "react";
import type { Mocked } from "vitest";
import type { Request } from "express";
import { Item as Aliased } from "shop-models";
import { ship as send } from "./missing";
import * as path from "node:path";
import { Item } from "./item";
class Desk extends Component<{ item: Item }> {
  async run(r: RefObject<Item>, m: Mocked<Item>, q: Request, a: Aliased, o: { ship(): void }, u: any, all: Item[]) {
    r.current.ship(); // listed
    m.ship(); // listed
    this.props.item.ship(); // listed
    q.user.ship(); // listed
    a.ship(); // listed
    u.ship(); // listed
    send(); // listed
    window.shop.ship(); // listed
    new Proxy(all[0], {}).ship(); // listed
    const { ship } = useStore();
    ship(); // listed
    (u ? path.sep : u).ship(); // listed
    "a".ship(); // library
    path.ship(); // library
    q.ship(); // library
    console.ship(); // library
  }
}`,
  "py/desk.py": `import os
from typing import Any
from flask import g
from lib import Box, Base
class Item:
    def ship(self): pass
class Desk(Base):
    async def run(self, b: Box[Item], a: Any, m: "Missing", s: str):
        b.value.ship()  # listed
        (await b).ship()  # listed
        Box(Item()).ship()  # listed
        a.ship()  # listed
        m.ship()  # listed
        g.item.ship()  # listed
        self.item.ship()  # listed
        s.ship()  # library
        os.path.ship()  # library
`,
  "swift/Desk.swift": `class Item { func ship() {} }
func run(b: Binding<Item>, s: String) {
  b.wrappedValue.ship() // listed
  b.ship() // listed
  s.ship() // library
}`,
  "cpp/desk.cpp": `struct Item { void ship() {} };
void run(std::reference_wrapper<Item> r, boost::intrusive_ptr<Item> p, std::pair<Item, int> t, std::shared_ptr<Missing> m, std::string s) {
  r.get().ship(); // listed
  p->ship(); // listed
  (*p).ship(); // listed
  t.first.ship(); // listed
  m->ship(); // listed
  s.ship(); // library
}`,
  "dart/desk.dart": `import 'package:flutter/widgets.dart';
class Item { void ship() {} }
void run(ValueNotifier<Item> n, dynamic d, String s) {
  n.value.ship(); // listed
  d.ship(); // listed
  n.value..ship(); // listed
  s.ship(); // library
}`,
  "php/desk.php": `<?php
use Lib\\Request;
class Item { function ship() {} }
function run(Request $r, mixed $m, object $o) {
  $r->item->ship(); // listed
  $m->ship(); // listed
  (new Item)->Ship(); // listed
  $o->ship(); // listed
  $r->ship(); // library
}`,
  "rb/desk.rb": `class Item
  def ship; end
end
class Desk < Library::Base
  def run
    Current.item.ship # listed
    SimpleDelegator.new(Item.new).ship # listed
    ship # listed
    File.ship # library
  end
end`,
};

const callersIn = ({ run }, target) => JSON.parse(run("callers", target, "--limit", "9999", "--json").stdout).upstream;

describe("a call on what a library hands back", () => {
  const shop = project(SOURCES);
  const listed = new Set();
  beforeAll(() => {
    for (const { filePath, line } of callersIn(shop, "ship")) listed.add(`${filePath}:${line}`);
  });
  test.each(Object.keys(SOURCES).filter((path) => SOURCES[path].includes("listed")))("%s", (path) => {
    const wrong = SOURCES[path].split("\n").filter((text, index) => {
      const mark = / (listed|library)$/.exec(text)?.[1];
      return mark && listed.has(`${path}:${index + 1}`) !== (mark === "listed");
    });
    expect(wrong).toEqual([]);
  });
});

test("an extension of a library's type may be called on any of the library's values", () => {
  const shop = project({ "Use.cs": "class Use { void Run(string s) { s.Shout(); } }" });
  shop.exported();
  shop.write("Words.cs", "static class Words { public static void Shout(this IComparable c) {} }");
  expect(callersIn(shop, "Shout")).toMatchObject([{ symbol: "Use.Run", confidence: "AMBIGUOUS" }]);
});

test("other mentions are counted beside proven callers", () => {
  const shop = project({ "a.py": "def ship(): pass\ndef run(): ship()\n" });
  expect(shop.run("callers", "ship").stderr).toBe("");
  shop.write("jobs.yaml", "task: ship\n");
  expect(shop.run("callers", "ship").stderr).toContain('"ship" has 1 other mention, in jobs.yaml');
});

describe("a long chain keeps every call", () => {
  const LINKS = 1500;
  const braces = { branches: ["if (x) {}", "else if (x) { go(); }", ""], sums: ["x = 1 +", "go() +", "1;"] };
  const cLike = { ...braces, calls: ["x = x.", "go().", "y;"], choices: ["x =", "x ? go() :", "1;"] };
  const bare = { sums: cLike.sums, calls: cLike.calls };
  const LANGUAGES = {
    java: ["class A { A go() {} void f(A x) {", "}}", cLike],
    cs: ["class A { A go() {} void f(A x) {", "}}", cLike],
    ts: ["function go() {} function f(x) {", "}", cLike],
    cpp: ["int go() {} void f(A x) {", "}", cLike],
    dart: ["go() {} f(x) {", "}", cLike],
    go: ["package a; func go_() {}; func f(x A) { if x {", "}}", { branches: ["", "} else if x { go_()", ""] }],
    rs: ["fn go() {} fn f(x: A) {", "}", { ...braces, ...bare }],
    kt: ["fun go() {}\nfun f(x: A) {", "}", { ...braces, ...bare }],
    scala: ["object A { def go() = 1; def f(x: B) = {", "}}", { ...braces, ...bare }],
    swift: ["func go() {}\nfunc f(x: A) {", "}", { ...braces, sums: cLike.sums, calls: ["x", ".go()", ""] }],
    php: ["<?php function go() {} function f($x) {", "}", { branches: braces.branches, calls: ["$x", "->go()", ";"] }],
    py: ["def go(): pass\ndef f(x): (", ")", { calls: ["x", ".go()", ""], choices: ["", "go() if x else", "1"] }],
    rb: ["def go; end\ndef f(x)", "end", { ...bare, branches: ["if x", "elsif x then go()", "end"] }],
  };
  test.each(Object.keys(LANGUAGES))("%s", (extension) => {
    const [open, close, chains] = LANGUAGES[extension];
    const files = Object.entries(chains).map(([kind, [first, link, last]]) => [
      `${kind}/a.${extension}`,
      `${open}\n${first}\n${`${link}\n`.repeat(LINKS)}${last}\n${close}\n`,
    ]);
    const callers = callersIn(project(Object.fromEntries(files)), extension === "go" ? "go_" : "go");
    const counts = files.map(([path]) => [
      path,
      new Set(callers.flatMap(({ filePath, symbol, line }) => (filePath === path && /f$/.test(symbol) ? line : [])))
        .size,
    ]);
    expect(counts).toEqual(files.map(([path]) => [path, LINKS]));
  });

  test("or says that it is past the limit", () => {
    const { run } = project({ "a.js": `function f() { return ${"go() +\n".repeat(30_000)} 1; }` });
    const { stdout, stderr } = run("outline", "a.js");
    expect(stdout).toContain("function f");
    expect(stderr).toContain("nested past the limit of 20000 levels");
  });
});

describe("many namesakes that share their bases", () => {
  const packages = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, i) => [
        `p${i}/p.go`,
        `package p${i}\ntype Store interface {\n\tGet() int\n}\ntype Disk struct{}\nfunc (d Disk) Get() int { return 0 }\nfunc Use(s Store) { s.Get() }\n`,
      ]),
    );
  const p = project({ "go.mod": "module app\n", ...packages(8) });

  test("a call through a base is listed once", () => {
    const listed = callersIn(p, "Disk.Get").map(({ filePath, via, target }) => [filePath, via, target]);
    expect(listed).toEqual(Object.keys(packages(8)).map((path) => [path, "Store.Get", undefined]));
  });

  test("an implementation is listed once, for the interface beside it", () => {
    const listed = callersIn(p, "Get").filter(({ role }) => role === "overrides");
    expect(listed.map(({ target }) => target)).toEqual(Object.keys(packages(8)).map((path) => `${path}#Store.Get`));
  });
});
