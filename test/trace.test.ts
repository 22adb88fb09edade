/** `trace`, and its chains in `context` and `graph`, through the real binary. */
import { describe, expect, test } from "bun:test";
import { project } from "./support/sextant.ts";

const LAYERS = 40;
const layer = (n) => [..."abc"].map((name) => `function ${name}${n}() { a${n + 1}(); b${n + 1}(); c${n + 1}(); }\n`);

const shop = project({
  "web/cart.js": 'export function onClick() {\n  return fetch("/orders/7", { method: "POST" });\n}\n',
  "api/app.py": `from flask import Flask
from api.stores import Store, Audited
app = Flask(__name__)
@app.post("/orders/<id>")
def place(id):
    keep(Audited())
def keep(store: Store):
    store.save()
def blind(thing):
    thing.flush_all()
def vague(thing):
    thing.close()
`,
  "api/stores.py": `def write(): pass
def connect(): pass
class Store:
    def __init__(self):
        connect()
    def save(self): pass
    def close(self): write()
class Disk(Store):
    def save(self):
        write()
    def flush_all(self):
        write()
class Audited(Store):
    def save(self):
        super().save()
class A:
    def close(self): pass
class B:
    def close(self): pass
class C:
    def close(self): pass
`,
  "tests/test_app.py": `from api.stores import Store, connect
class Fake(Store):
    def save(self): connect()
`,
  "jobs.ts": `export function goal() {}
function near() { goal(); }
function far() { near(); }
export function both() { far(); setTimeout(goal); }
const TABLE = {
  first: near,
};
export function dispatch(key) { TABLE[key](); }
function ping() { pong(); }
function pong() { ping(); }
export function pick(a: string): void;
export function pick(a: number): void;
export function pick(a: unknown) { goal(); }
export function picker() { pick(1); }
export function run(query) { return query({ sql() { goal(); } }); }
`,
  Gemfile: 'gem "rails"\n',
  "config/routes.rb": "Rails.application.routes.draw do\n  resources :teas\nend\n",
  "app/controllers/teas_controller.rb":
    "class TeasController < ApplicationController\n  def index; end\n  def create\n    redirect_to teas_path\n  end\nend\n",
  "pom.xml":
    "<project><dependencies><dependency><groupId>org.mybatis</groupId><artifactId>mybatis</artifactId></dependency></dependencies></project>\n",
  "dao/Teas.java":
    "package dao;\ninterface Teas { void put(); }\nclass Till { void sell(Teas teas) { teas.put(); } }\n",
  "dao/Teas.xml": '<mapper namespace="dao.Teas">\n  <insert id="put">insert into teas</insert>\n</mapper>\n',
  "go.mod": "module shop\n",
  "sink.go": `package shop
type Sink interface { Put(a, b int) error }
type File struct{}
func (f File) Put(a int, b int) error { return sync() }
type Other struct{}
func (o Other) Put(a int) { stray() }
func sync() error { return nil }
func stray() {}
func Send(s Sink) { s.Put(1, 2) }
`,
  "lattice.js": `${Array.from({ length: LAYERS }, (_, n) => layer(n).join("")).join("")}function a${LAYERS}() {}\n`,
});

const traced = (from, to) => JSON.parse(shop.run("trace", from, to, "--json").stdout);
const chains = (from, to) =>
  traced(from, to).paths.map((steps) => steps.map(({ symbol, role }) => `${symbol} ${role ?? ""}`.trim()).join(" "));

describe("chains", () => {
  test("lead through a request and an override, with each call site", () => {
    expect(shop.run("trace", "onClick", "write").stdout).toBe(`onClick → write, 5 hops:
  web/cart.js:2 onClick (request POST /orders/{id}): return fetch("/orders/7", { method: "POST" });
  api/app.py:6 place: keep(Audited())
  api/app.py:8 keep: store.save()
  api/stores.py:6 Store.save (may run its override)
  api/stores.py:10 Disk.save: write()
  api/stores.py:1 write
`);
  });

  test.each([
    ["POST /orders/7", "keep", ["place call keep"]],
    ["onClick", "/orders/{id}", ["onClick request place"]],
    ["place", "connect", ["place call Audited call Store.__init__ call connect"]],
    ["Audited.save", "write", []],
    ["keep", "connect", []],
    ["Disk", "write", ["Disk.save call write", "Disk.flush_all call write"]],
    ["both", "goal", ["both call far call near call goal", "both use goal"]],
    ["dispatch", "goal", ["dispatch use TABLE use near call goal"]],
    ["ping", "ping", ["ping call pong call ping"]],
    ["goal", "goal", []],
    ["picker", "goal", ["picker call pick call goal"]],
    ["run", "goal", ["run use run.sql call goal"]],
    ["sell", "dao/Teas.xml#mapper.put", ["Till.sell call Teas.put overrides mapper.put"]],
    ["Send", "sync", ["Send call Sink.Put overrides File.Put call sync"]],
    ["Send", "stray", []],
  ])("from %s to %s", (from, to, expected) => expect(chains(from, to)).toEqual(expected));

  test("a hop by name alone is marked", () => {
    const { stdout } = shop.run("trace", "blind", "write");
    expect(stdout).toContain("2 hops, 1 unproven:\n  api/app.py:10 blind (AMBIGUOUS): thing.flush_all()");
  });

  test("a redirect is marked as a link", () => {
    expect(shop.run("trace", "POST /teas", "GET /teas").stdout).toContain("(link GET /teas): redirect_to teas_path");
  });

  test("of countless equal chains, the first three are given", () => {
    const ends = chains("a0", `a${LAYERS}`).map((chain) => chain.split(" call ").slice(-3).join(" "));
    expect(ends).toEqual(["a38 a39 a40", "a38 b39 a40", "a38 c39 a40"]);
  });
});

describe("with no chain", () => {
  test("each side's reach and the reverse are given", () => {
    const { stdout } = shop.run("trace", "near", "far");
    expect(stdout).toContain("near reaches 1 function within 1 hop, as far as jobs.ts#goal.");
    expect(stdout).toContain("far is reached from 1 function within 1 hop, as far as jobs.ts#both.");
    expect(stdout).toContain("The reverse exists: far → near, 1 hop:");
  });

  test("an unknown call that may join the sides is named", () => {
    expect(traced("vague", "write")).toMatchObject({
      paths: [],
      gap: { leads: [{ file: "api/app.py", line: 12, name: "close" }] },
    });
  });

  test("a wrong name is an error", () => {
    expect(shop.run("trace", "onClik", "write").stderr).toContain("onClick");
  });
});

describe("context", () => {
  test.each([
    ["how does onClick reach write?", "onClick → write, 5 hops:"],
    ["`keep` gets a wrong order from onClick", "onClick → keep, 2 hops:"],
    ["POST /orders/7 and Disk.save", "place → Disk.save, 3 hops:"],
    ["does ping call goal", "No chain of calls was found."],
  ])("starts with the chain for: %s", (task, start) => expect(shop.run("context", task).stdout).toStartWith(start));

  test("has none for two names that nothing joins, unless it is asked for", () => {
    expect(shop.run("context", "rename `ping` and `goal`").stdout).not.toMatch(/chain|→/);
  });
});

test("graph draws the chain", () => {
  const { items, links } = JSON.parse(shop.run("graph", "far", "--to", "goal", "--json").stdout);
  expect(links.map(({ from, to }) => `${items[from].label} ${items[to].label}`).sort()).toEqual([
    "far near",
    "near goal",
  ]);
});
