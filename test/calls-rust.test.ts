import { test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";

const manifest = (name, rest = "") => `[package]\nname = "${name}"\n${rest}`;

test("Rust paths follow modules, re-exports and globs", () => {
  checkCalls({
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
    "src/barn/feed.rs": `
pub fn feed() {
    super::open(); // => src/barn/mod.rs#open
    crate::open(); // => src/lib.rs#open
    shout!(); // => shout
}
mod tests {
    use super::*;
    fn check() {
        feed(); // => feed
        super::super::open(); // => src/barn/mod.rs#open
    }
}`,
    "src/other/place.rs": `
use crate::barn::{self, feed as give};
pub fn plough() {
    give(); // => feed
    barn::open(); // => src/barn/mod.rs#open
    super::open(); // => src/lib.rs#open
    let give = || 1;
    give(); // => none
}`,
    "tests/all.rs": `
use farm::prelude::*;
fn run() {
    feed(); // => feed
    farm::open(); // => src/lib.rs#open
}`,
  });
});

test("Rust methods are found through impls, traits and the library's containers", () => {
  checkCalls({
    "src/lib.rs": `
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
    fn new() -> Self { Self { milk: 0 } } // => Cow
    fn milk(&self) -> u8 { self.milk }
    async fn find() -> io::Result<Cow> { todo!() }
}
impl Goat {
    fn get_mut(&mut self) -> &mut Cow { todo!() }
    fn poll(self: Pin<&mut Self>) { self.get_mut().milk(); } // => Goat.milk
}
struct Pen(Cow);
impl std::ops::Deref for Pen { type Target = Cow; fn deref(&self) -> &Cow { &self.0 } }
enum Stall { One(Goat), Two { cow: Cow } }
fn visit<F: Fn(&Goat)>(f: F) {}
async fn run<A>(a: A, b: Box<dyn Animal>, herd: &[Cow], map: HashMap<u8, Goat>, shared: Arc<Mutex<Cow>>, pen: Pen, stall: Stall)
where A: Animal {
    let cow = Cow::new(); // => Cow.new
    cow.name(); // => Cow.name
    cow.greet(); // => Animal.greet
    cow.roar(); // => Loud.roar
    cow.clone().milk(); // => Cow.milk
    Cow::default().milk(); // => Cow.milk
    a.name(); // => Animal.name
    b.name(); // => Animal.name
    herd.iter().filter(|c| true).for_each(|c| { c.milk(); }); // => Cow.milk
    for (_, goat) in &map { goat.milk(); } // => Goat.milk
    if let Some(goat) = map.get(&1) { goat.milk(); } // => Goat.milk
    shared.lock().unwrap().milk(); // => Cow.milk
    Cow::find().await?.milk(); // => Cow.find, Cow.milk
    Arc::new(Goat).milk(); // => Goat.milk
    pen.milk(); // => Cow.milk
    pen.0.milk(); // => Cow.milk
    visit(|goat| goat.milk()); // => visit, Goat.milk
    match stall {
        Stall::One(it) => it.milk(), // => Goat.milk
        Stall::Two { cow: it } => it.milk(), // => Cow.milk
    }
    assert_eq!(cow.milk(), Cow::new().milk, "{}", 1); // => Cow.milk, Cow.new
    println!("{}", herd[0].milk()); // => Cow.milk
    let all = vec![Cow::new()];
    all[0].milk(); // => Cow.milk
    case!(name, |mut one: Goat, two: &Cow| {
        one.milk(); // => Goat.milk
        let three = Cow::new();
        three.name(); // => Cow.name
    });
    other::thing().milk(); // => none
}`,
  });
});

test("Rust imports reach workspace members, and the root that declares a file", () => {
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
  );
});
