import { expect, test } from "bun:test";
import { callsIn, checkEdges, checkImports, inMemory } from "../support/memory.ts";

const manifest = (name, rest = "") => `[package]\nname = "${name}"\n${rest}`;

const CRATE = {
  "Cargo.toml": manifest("farm"),
  "src/lib.rs": `
    #[macro_use]
    mod macros;
    cfg_barn! { pub mod barn; }
    #[path = "other/place.rs"]
    mod field;
    pub mod prelude { pub use crate::barn::*; }
    pub fn open() {}`,
  "src/macros.rs": "macro_rules! shout { () => {} }",
  "src/barn/mod.rs": "mod feed;\npub use feed::feed;\npub fn open() {}",
  "src/barn/feed.rs": "pub fn feed() {}",
};
const inFeed = callsIn("src/barn/feed.rs", CRATE);
const inField = callsIn("src/other/place.rs", CRATE, "use crate::barn::{self, feed as give};\npub fn plough() {", "}");
const inTests = callsIn("tests/all.rs", CRATE);

test("super and crate lead to the parent and the root, from a module that a macro declares", () =>
  inFeed(`
    pub fn feed() {
        super::open(); // => src/barn/mod.rs#open
        crate::open(); // => src/lib.rs#open
    }`));

test("macro_use brings a macro to later modules", () =>
  inFeed(`
    pub fn feed() {
        shout!(); // => shout
    }`));

test("an inline module is one level further down", () =>
  inFeed(`
    pub fn feed() {}
    mod tests {
        use super::*;
        fn check() {
            feed(); // => feed
            super::super::open(); // => src/barn/mod.rs#open
        }
    }`));

test("a use list brings its module as self, and a re-export under a new name", () =>
  inField(`
    give(); // => feed
    barn::open(); // => src/barn/mod.rs#open`));

test("a module with a path attribute has the parent that declares it", () =>
  inField("super::open(); // => src/lib.rs#open"));

test("a closure hides an import from where it is bound", () =>
  inField(`
    give(); // => feed
    let give = || 1;
    give(); // => none`));

test("an integration test reaches the library by its name, and through globs", () =>
  inTests(`
    use farm::prelude::*;
    fn run() {
        feed(); // => feed
        farm::open(); // => src/lib.rs#open
    }`));

const FARM = `
    use std::collections::HashMap;
    use std::io;
    use std::sync::{Arc, Mutex};
    #[derive(Clone, Default)]
    pub struct Cow { milk: u8 }
    pub struct Goat;
    impl Goat { fn milk(&self) {} }
    pub trait Animal { fn name(&self); fn greet(&self) {} }
    pub trait Loud { fn roar(&self) {} }
    impl<T: Animal> Loud for T {}
    impl Animal for Cow { fn name(&self) {} }
    impl Cow {
        fn new() -> Self { todo!() }
        fn milk(&self) -> u8 { self.milk }
        async fn find() -> io::Result<Cow> { todo!() }
    }`;
const inFarm = callsIn("src/lib.rs", {}, FARM);
const inRun = (body) =>
  inFarm(`async fn run(herd: &[Cow], map: HashMap<u8, Goat>) {\nlet cow = Cow::new();\n${body}\n}`);

test("a literal of Self calls the type", () =>
  inFarm(`
    impl Cow {
        fn born() -> Self { Self { milk: 0 } } // => Cow
    }`));

test("a pinned self has Pin's methods before its own", () =>
  inFarm(`
    impl Goat {
        fn get_mut(&mut self) -> &mut Cow { todo!() }
        fn poll(self: Pin<&mut Self>) { self.get_mut().milk(); } // => Goat.milk
    }`));

test("a bound and a trait object have the trait's methods", () =>
  inFarm(`
    fn run<A>(a: A, b: Box<dyn Animal>) where A: Animal {
        a.name(); // => Animal.name
        b.name(); // => Animal.name
    }`));

test("a lock's guard has the methods of what it guards", () =>
  inFarm(`
    fn run(shared: Arc<Mutex<Cow>>) {
        shared.lock().unwrap().milk(); // => Cow.milk
    }`));

test("a newtype is seen through Deref and through its field", () =>
  inFarm(`
    struct Pen(Cow);
    impl std::ops::Deref for Pen { type Target = Cow; fn deref(&self) -> &Cow { &self.0 } }
    fn run(pen: Pen) {
        pen.milk(); // => Cow.milk
        pen.0.milk(); // => Cow.milk
    }`));

test("a closure's parameter is typed by an Fn bound", () =>
  inFarm(`
    fn visit<F: Fn(&Goat)>(f: F) {}
    fn run() {
        visit(|goat| goat.milk()); // => visit, Goat.milk
    }`));

test("a pattern takes the types of a variant's fields", () =>
  inFarm(`
    enum Stall { One(Goat), Two { cow: Cow } }
    fn run(stall: Stall) {
        match stall {
            Stall::One(it) => it.milk(), // => Goat.milk
            Stall::Two { cow: it } => it.milk(), // => Cow.milk
        }
    }`));

test("an associated function is called on its type", () => inRun("let calf = Cow::new(); // => Cow.new"));

test("a trait's method goes to the impl, or else to the default", () =>
  inRun(`
    cow.name(); // => Cow.name
    cow.greet(); // => Animal.greet`));

test("a blanket impl gives its trait's methods", () => inRun("cow.roar(); // => Loud.roar"));

test("derived Clone and Default keep the type", () =>
  inRun(`
    cow.clone().milk(); // => Cow.milk
    Cow::default().milk(); // => Cow.milk`));

test("iterators type their closures' parameters", () =>
  inRun("herd.iter().filter(|c| true).for_each(|c| { c.milk(); }); // => Cow.milk"));

test("a map gives its values, in a loop and by key", () =>
  inRun(`
    for (_, goat) in &map { goat.milk(); } // => Goat.milk
    if let Some(goat) = map.get(&1) { goat.milk(); } // => Goat.milk`));

test("await and ? unwrap a result", () => inRun("Cow::find().await?.milk(); // => Cow.find, Cow.milk"));

test("an Arc has the methods of what it holds", () => inRun("Arc::new(Goat).milk(); // => Goat.milk"));

test("a macro's arguments are read as expressions", () =>
  inRun(`
    assert_eq!(cow.milk(), Cow::new().milk, "{}", 1); // => Cow.milk, Cow.new
    println!("{}", herd[0].milk()); // => Cow.milk`));

test("vec! holds its arguments", () =>
  inRun(`
    let all = vec![Cow::new()];
    all[0].milk(); // => Cow.milk`));

test("a closure in a macro keeps its parameters and variables", () =>
  inRun(`
    case!(name, |mut one: Goat, two: &Cow| {
        one.milk(); // => Goat.milk
        let three = Cow::new();
        three.name(); // => Cow.name
    });`));

test("an unknown receiver gives no edge", () => inRun("other::thing().milk(); // => none"));

test("imports reach workspace members, and the root that declares a file", () =>
  checkImports(
    {
      "Cargo.toml": '[workspace]\n[workspace.dependencies]\nfarm-core = { path = "core" }',
      "core/Cargo.toml": manifest("farm-core", '[lib]\npath = "root.rs"'),
      "core/root.rs": "pub mod soil;",
      "core/soil.rs": "pub struct Soil;",
      "app/Cargo.toml": manifest(
        "app",
        '[dependencies]\nfarm-core.workspace = true\nserde = "1"\n[[test]]\npath = "tests/all.rs"',
      ),
      "app/tests/all.rs": "mod one;\nmod util;",
      "app/tests/one.rs": "use crate::util::help;",
      "app/tests/util.rs": "pub fn help() {}",
      "app/src/lib.rs": "pub struct Settings;",
      "app/src/main.rs": "mod cli;\nmod missing;\nuse app::Settings;\nstruct Flags;",
      "app/src/cli.rs": "use crate::Flags;\nuse farm_core::soil::Soil;\nuse serde::Serialize;\nuse std::fmt;",
    },
    {
      "app/tests/one.rs": ["app/tests/util.rs"],
      "core/root.rs": ["core/soil.rs"],
      "app/src/main.rs": ["app/src/cli.rs", "app/src/lib.rs"],
      "app/src/cli.rs": ["app/src/main.rs", "core/soil.rs", "pkg:serde", "pkg:std"],
    },
  ));

test("a call that names a trait goes to that trait's method", () =>
  checkEdges({
    "lib.rs": `
      mod own;
      use std::fmt::Display;
      pub trait Walk { fn go(&self) {} }
      pub trait Swim { fn go(&self) {} }
      pub trait Fly { fn go(&self); }
      pub struct Duck;
      impl Walk for Duck {}
      impl Swim for Duck {}
      impl Fly for Duck { fn go(&self) {} }
      impl Display for Duck { fn fmt(&self) {} }
      fn f<T: Fly>(duck: &Duck, other: T) {
        <Duck as Swim>::go(duck); // => lib.rs#Swim.go
        <Duck as Fly>::go(duck); // => lib.rs#Duck.go
        <T as Fly>::go(&other); // => lib.rs#Fly.go
        Walk::go(duck); // => lib.rs#Walk.go
        Fly::go(duck); // => lib.rs#Duck.go
        Display::fmt(duck, out); // => Duck.fmt
        std::fmt::Debug::fmt(duck, out); // => none
        duck.go(); // => own.rs#Duck.go
      }`,
    "own.rs": "impl crate::Duck { pub fn go(&self) {} }",
  }));

test("a shared pointer clones itself, and a library's types have the project's traits", () =>
  checkEdges({
    "lib.rs": `
      use std::{collections::btree_map, ops::Range, path::Path, sync::Arc};
      struct W;
      impl W { fn go(&self) {} }
      impl Clone for W { fn clone(&self) -> W { W } }
      trait Show { fn show(&self) {} fn size(&self); }
      impl Show for Path { fn size(&self) {} }
      impl<T> Show for Range<T> { fn size(&self) {} }
      fn f(shared: Arc<W>, w: W, path: &Path, values: btree_map::Values<u8, W>, all: btree_map::Iter<u8, W>) {
        shared.clone().go(); // => W.go
        Arc::new(w).clone().go(); // => W.go
        w.clone(); // => W.clone
        path.show(); // => Show.show
        (0..2).size(); // => Range.size
        for w in values { w.go() } // => W.go
        for (_, w) in all { w.go() } // => W.go
      }`,
  }));

test("a macro that is not exported stays in its crate", () =>
  checkEdges({
    "Cargo.toml": manifest("farm"),
    "src/lib.rs": "macro_rules! tree { () => {} }\n#[macro_export]\nmacro_rules! open { () => {} }",
    "tests/all.rs": `
      fn f() {
        tree!(); // => none
        open!(); // => open
      }`,
  }));

test.each([
  'unsafe extern "C" { pub safe fn abs(n: i32) -> i32; pub safe static N: u8; pub unsafe static M: u8; }',
  '#[unsafe(no_mangle)] fn f(a: &u8) -> impl Sized + use<> { let p = &raw const a; c"x"; cr"y"; const { 1 } }',
  "fn f(g: impl AsyncFn(u8)) { let h = async |n| n; let k = async move || 1; }",
  "fn f(a: Option<u8>) { if let Some(n) = a && n > 1 {} match a { _ if let Some(n) = a => {} ..5 => {} } }",
  "trait T { async fn f(&self); type I<'a>: Sized where Self: 'a; fn g(x: impl Iterator<Item: Copy>); }",
  "fn f() { let raw = 1; g(&raw); let Some(x) = y else { return }; 'a: { break 'a } }",
  "struct S<const N: usize = 3>; fn f<T>() where for<'a> &'a T: Copy, (): Copy { let a: [u8; _] = [0; _]; }",
  "macro_rules! m { ($a:expr_2021, $b:pat_param) => { ~ } }",
])("today's syntax parses: %s", async (text) => {
  expect((await inMemory({ "a.rs": text })).facts.get("a.rs").problem).toBeUndefined();
});

test("the library hands back the types that it is given or asked for", () =>
  checkEdges({
    "lib.rs": `
      use std::sync::mpsc;
      struct W;
      struct Slot<T = W> { item: T }
      impl W { fn go(&self) {} }
      impl Default for W { fn default() -> W { W } }
      trait Shout { fn shout(&self); }
      impl Shout for str { fn shout(&self) {} }
      fn f(mut w: W, text: String, rx: mpsc::Receiver<W>, slot: Slot) {
        let fresh: W = Default::default(); // => W.default
        std::mem::take(&mut w).go(); // => W.go
        text.parse::<W>().unwrap().go(); // => W.go
        text.shout(); // => str.shout
        rx.recv().unwrap().go(); // => W.go
        slot.item.go(); // => W.go
      }`,
  }));

test("a generic guard has the methods of its target, but for clone", () =>
  checkEdges({
    "lib.rs": `
      struct W;
      impl W { fn go(&self) {} }
      impl Clone for W { fn clone(&self) -> W { W } }
      #[derive(Clone)]
      struct Guard<'a, T>(&'a T);
      impl<'a, U> std::ops::Deref for Guard<'a, U> { type Target = U; }
      fn f(guard: Guard<'_, W>) {
        guard.go(); // => W.go
        guard.clone(); // => none
      }`,
  }));

test("in an inline prelude, a module that opens a library hides none after it", () =>
  checkEdges({
    "src/lib.rs": "mod a; mod b; mod user;\nmod prelude { pub use crate::a::*; pub use crate::b::*; }",
    "src/a.rs": "use std::io::prelude::*;",
    "src/b.rs": "pub fn pay() {}",
    "src/user.rs": "use crate::prelude::*;\nfn go() { pay(); } // => pay",
  }));
