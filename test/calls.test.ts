import { expect, test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { project } from "./support/sextant.ts";

test("TypeScript calls follow scopes, imports and types", () =>
  checkCalls({
    "shop/cart.ts": `
      export class Item { price() { return 1; } static free(): Item { return new Item(); } }
      export class Gift extends Item {
        constructor(private readonly wrapped: Item) { super(); } // => Item
        price() { return super.price(); } // => Item.price
        inner() { return this.wrapped.price(); } // => Item.price
        ribbon() {}
      }
      export class Box<T> { constructor(public held: T) {} open(): T { return this.held; } self(): this { return this; } }
      export class Crate extends Box<Gift> { nail() {} }
      export interface Payer { pay(): void }
      export function each<T>(items: T[], visit: (item: T) => void) {}
      export function isGift(item: unknown): item is Gift { return true; }
      export async function load() { return new Item(); }
      export const tools = { weigh() {}, nested: { wrap: () => {} } };
      export default function total() {}`,
    "shop/index.ts": `export * from "./cart"; export { default as sum } from "./cart"; export * as cart from "./cart";`,
    "main.ts": `
      import { Box, Crate, each, Gift, isGift, Item, load, sum, cart, tools, type Payer } from "./shop";
      async function run(payer: Payer, crate: Crate, byName: Map<string, Gift>, either: Item | string, anything) {
        sum(); // => total
        cart.each([], () => {}); // => each
        payer.pay(); // => Payer.pay
        Item.free().price(); // => Item.free, Item.price
        crate.open().ribbon(); // => Box.open, Gift.ribbon
        crate.self().nail(); // => Box.self, Crate.nail
        new Box(new Item()).open().price(); // => Box, Item, Box.open, Item.price
        each([crate], (one) => one.nail()); // => each, Crate.nail
        byName.get("a")?.ribbon(); // => Gift.ribbon
        for (const [, gift] of byName) gift.ribbon(); // => Gift.ribbon
        (await load()).price(); // => load, Item.price
        if (either instanceof Gift) either.ribbon(); // => Gift.ribbon
        if (isGift(anything)) anything.ribbon(); // => isGift, Gift.ribbon
        anything.ribbon(); // => none
        const { weigh, nested } = tools;
        weigh(); // => weigh
        nested.wrap(); // => wrap
        sum.call(null); // => total
        new Set().open(); // => none
      }
      async function keyed(table: Record<string, Gift>, gifts: Gift[], crate: Crate) {
        table.first.ribbon(); // => Gift.ribbon
        gifts.length.ribbon(); // => none
        const [, second] = await Promise.all([load(), crate]);
        second.nail(); // => Crate.nail
        sum()(); // => total
      }
      function shadowed(sum: () => void) {
        sum(); // => none
      }`,
  }));

test("JavaScript calls follow CommonJS, prototypes and constructor fields", () =>
  checkCalls({
    "queue.js": `
      function Queue() {}
      Queue.prototype.push = function () { this.drain(); }; // => drain
      Queue.prototype.drain = function () {};
      module.exports = Queue;`,
    "util.js": `function trim() {}\nmodule.exports = { trim, pad() {} };`,
    "app.js": `
      const Queue = require("./queue");
      const { trim } = require("./util");
      const util = require("./util");
      class App {
        constructor() { this.queue = new Queue(); } // => Queue
        start() {
          this.queue.push(); // => push
          [].push(); // => none
          trim(); // => trim
          util.pad(); // => pad
        }
      }`,
  }));

test("Python calls follow the method order, assignments and annotations", () =>
  checkCalls({
    "farm/__init__.py": "from .animals import *\n",
    "farm/animals.py": `
from typing import Generic, Optional, TypeVar
T = TypeVar("T")
class Animal:
    def speak(self): pass
    def same(self): return self
    @classmethod
    def born(cls):
        return cls()  # => Animal
class Walker(Animal): pass
class Singer(Animal):
    def speak(self):
        super().speak()  # => Animal.speak
class Bird(Walker, Singer):
    def fly(self): pass
class Pen(Generic[T]):
    def first(self) -> T: ...
    def __enter__(self): return self
class Barn:
    def __init__(self, spare: "Optional[Bird]"):
        self.bird = Bird()
        self.spare = spare
    @property
    def pen(self) -> Pen[Bird]: ...
`,
    "main.py": `
import farm
from farm import Animal, Barn, Bird
def run(barn: Barn, birds: list[Bird], thing):
    barn.bird.speak()  # => Singer.speak
    barn.spare.fly()  # => Bird.fly
    barn.pen.first().fly()  # => Pen.first, Bird.fly
    farm.Bird.born().same().fly()  # => Animal.born, Animal.same, Bird.fly
    [b.fly() for b in birds]  # => Bird.fly
    with barn.pen as pen:
        pen.first()  # => Pen.first
    pet = Animal()
    pet.speak()  # => Animal.speak
    pet = Bird()
    pet.speak()  # => Singer.speak
    thing.fly()  # => none
    if isinstance(thing, Bird):
        thing.fly()  # => Bird.fly
    "text".speak()  # => none
`,
  }));

test("Go calls follow packages, embedding and results", () =>
  checkCalls({
    "go.mod": "module example.test/port\n",
    "dock-v2/ship.go": `package dock
      type Hull struct{}
      func (h *Hull) Scrub() {}
      type Ship struct { *Hull; Crew []Sailor }
      type Sailor interface { Salute() }
      type Stack[T any] struct{}
      type Job func(*Ship) *Hull
      func Launch() (*Ship, error) { return nil, nil }`,
    "dock-v2/stack.go": `package dock
      func (s *Stack[E]) Pop() E { panic("") }
      func (s Ship) Sail() { Launch() } // => Launch`,
    "dock-v2/tide_linux.go": "package dock\nfunc Tide() {}",
    "dock-v2/tide_windows.go": "package dock\nfunc Tide() {}",
    "dock-v2/tide_custom.go": "//go:build custom && !windows\n\npackage dock\nfunc Tide() {}",
    "main.go": `package main
      import "example.test/port/dock-v2"
      func run(stack dock.Stack[*dock.Ship], byName map[string]dock.Ship, job dock.Job, thing any) {
        ship, _ := dock.Launch() // => Launch
        dock.Tide() // => dock-v2/tide_linux.go#Tide
        ship.Scrub() // => Hull.Scrub
        for _, sailor := range ship.Crew { sailor.Salute() } // => Sailor.Salute
        stack.Pop().Sail() // => Stack.Pop, Ship.Sail
        byName["a"].Sail() // => Ship.Sail
        job(ship).Scrub() // => Hull.Scrub
        thing.(dock.Sailor).Salute() // => Sailor.Salute
        _ = dock.Job(nil) // => none
        switch v := thing.(type) {
        case *dock.Hull:
          v.Scrub() // => Hull.Scrub
        }
      }`,
  }));

test("Java calls follow inheritance, overloads, generics and lambdas", () =>
  checkCalls({
    "zoo/Keeper.java": `package zoo;
      public class Keeper {
        public Keeper() {}
        public Cage feed(Cage cage) { return cage; }
        public Keeper feed(Keeper other) { return other; }
        public void rest() {}
        public interface Chore<T> { void run(T subject); }
        public static void daily(Chore<Cage> chore) {}
      }`,
    "zoo/Cage.java": "package zoo;\npublic class Cage { public void lock() {} }",
    "app/Head.java": `package app;
      import java.util.*;
      import zoo.*;
      class Head extends Keeper {
        List<Cage> cages;
        Head() { super(); } // => Keeper
        void rest(int hours) {}
        void work(Map<String, Cage> byName) {
          rest(); // => Keeper.rest
          rest(1); // => Head.rest
          feed(this).rest(); // => Keeper.feed, Keeper.rest
          feed(cages.get(0)).lock(); // => Keeper.feed, Cage.lock
          for (var entry : byName.entrySet()) entry.getValue().lock(); // => Cage.lock
          daily(cage -> cage.lock()); // => Keeper.daily, Cage.lock
          zoo.Keeper.daily(null); // => Keeper.daily
          new Runnable() { public void run() { rest(); } }; // => Keeper.rest
          new StringBuilder().lock(); // => none
        }
      }`,
  }));

test("a declared type is EXTRACTED, an inferred one INFERRED, and other uses have roles", () => {
  const records = project({
    "a.tsx": `export class Base { run() {} }
      export class Sub extends Base { run() {} }
      export const LIMIT = 1;
      export function View() { return null; }
      function declared(base: Base) { base.run(); }
      function inferred() { const base = new Base(); base.run(); return <View size={LIMIT} />; }`,
  }).exported();
  const edges = records
    .filter(({ to }) => to)
    .map((e) => `${e.from.slice(6)} ${e.role ?? e.type} ${e.to.slice(6)} ${e.confidence}`);
  expect(edges.sort()).toEqual([
    "Sub extends Base EXTRACTED",
    "Sub.run overrides Base.run EXTRACTED",
    "declared call Base.run EXTRACTED",
    "declared use Base EXTRACTED",
    "inferred call Base EXTRACTED",
    "inferred call Base.run INFERRED",
    "inferred use LIMIT EXTRACTED",
    "inferred use View EXTRACTED",
  ]);
});

test("cyclic imports, bases and types end, and cost no other edge", () =>
  checkCalls({
    "a.ts": `export * from "./b"; export { loop } from "./b"; export class A extends B { own() {} }
      import { B, missing } from "./b";
      type Deep<T> = Deep<Deep<T>>;
      function again() { return again(); }
      function run(a: A, deep: Deep<A>) {
        missing(); deep.own(); again().own();
        a.own(); // => A.own
      }`,
    "b.ts": `export * from "./a"; export { loop } from "./a"; import { A } from "./a"; export class B extends A {}`,
  }));

test("a Python function that is rebound to a wrapper of itself is still what is called", () =>
  checkCalls({
    "a.py": `from functools import lru_cache
def load(): pass
load = lru_cache(8)(load)
def save(): pass
def other(): pass
def run():
    def save(): pass
    save = wrap(other)
    load()  # => load
    save()  # => none
`,
    "b.py": "from a import load\nload()  # => a.py#load\n",
  }));

test("a Go call's result has the type that the ordinary build gives it", () =>
  checkCalls({
    "go.mod": "module example.test/m\n",
    "open_aix.go": "package m\ntype Old struct{}\nfunc (Old) Close() {}\nfunc open() Old { return Old{} }\n",
    "open_linux.go": "package m\ntype New struct{}\nfunc (New) Close() {}\nfunc open() New { return New{} }\n",
    "run.go": "package m\nfunc run() {\n  file := open()\n  file.Close() // => New.Close\n}\n",
  }));
