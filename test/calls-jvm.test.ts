import { expect, test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";
import { project } from "./support/sextant.ts";

const JAVA = {
  "java/store/Store.java": `package store;
public class Store {
  public static Store open() { return new Store(); }
  public Store getBackup() { return this; }
  public void save() {}
}`,
};

test("Kotlin calls follow types, companions, extensions and lambdas", () => {
  checkCalls({
    ...JAVA,
    "kt/Model.kt": `package model
open class Base(val id: Int) { open fun show() {} }
class Item(val owner: Owner) : Base(1) { // => Base
  override fun show() {
    super.show() // => Base.show
  }
  fun price() = 1
  companion object { fun make(): Item = TODO() }
}
class Owner { fun price() = 2 }
object Registry { fun all(): List<Item> = listOf() }
fun Item.label() = price() // => Item.price
fun String.slug() = this
fun build(block: Owner.() -> Unit) {}
infix fun Item.beats(other: Item) = true
`,
    "kt/Main.kt": `package app
import model.*
import model.Owner as Boss
import store.Store
fun Store.flush() = save() // => Store.save
fun main(base: Base, price: Int) {
  val item = Item.make() // => Item.make
  item.owner.price() // => Owner.price
  item.label() // => Item.label
  "a".slug() // => String.slug
  Boss().price() // => Owner, Owner.price
  Registry.all().forEach { it.price() } // => Registry.all, Item.price
  for (each in Registry.all()) each.show() // => Registry.all, Item.show
  item.apply { price() } // => Item.price
  item.owner?.let { it.price() } // => Owner.price
  build { price() } // => build, Owner.price
  if (base is Item) base.price() // => Item.price
  when (base) {
    is Item -> base.show() // => Item.show
    else -> base.show() // => Base.show
  }
  item beats item // => Item.beats
  Store().backup.save() // => Store, Store.save
  Store.open().flush() // => Store.open, Store.flush
  val late by lazy { item.owner }
  late.price() // => Owner.price
  model.Registry.all() // => Registry.all
  unknown().price() // => none
}`,
    "java/Use.java": `package use;
import model.Item;
import model.ModelKt;
import model.Registry;
class Use {
  void run() {
    Item.Companion.make().price(); // => Item.make, Item.price
    Registry.INSTANCE.all(); // => Registry.all
    ModelKt.build(null); // => build
  }
}`,
  });
});

test("Scala calls follow companions, apply, patterns and extensions", () => {
  checkCalls({
    ...JAVA,
    "scala/Model.scala": `package shop.model
trait Shown { def show(): String }
case class Item(owner: Owner) extends Shown {
  def show() = ""
  def price() = 1
  def +(other: Item): Item = this
}
object Item {
  def apply(a: Int, b: Int): Item = ???
  def price() = 3
}
class Owner { def price() = 2 }
object Owner { def apply(): Owner = new Owner() } // => Owner
object Syntax {
  implicit class Rich(item: Item) { def twice() = item.price() } // => Item.price
  def all: List[Item] = Nil
}
extension (owner: Owner)
  def greet(): Int = owner.price() // => Owner.price
`,
    "scala/package.scala": `package shop
package object util { def log(text: String) = () }`,
    "scala/Main.scala": `package shop
import model.{Item, Owner => Boss, Shown}
import model.Syntax._
import shop.util.log
import store.Store
object Main {
  def run(shown: Shown): Unit = {
    val item = Item(Boss()) // => Item, Owner.apply
    Item(1, 2).show() // => Item.apply, Item.show
    item.owner.price() // => Owner.price
    item + item // => Item.+
    item.twice() // => Syntax.Rich.twice
    item.owner.greet() // => Owner.greet
    all.map(_.owner).foreach { o => o.price() } // => Owner.price
    for (each <- all) each.show() // => Item.show
    shown.show() // => Shown.show
    shown match {
      case Item(owner) => owner.price() // => Owner.price
      case other: Item => other.show() // => Item.show
    }
    log("x") // => log
    Store.open().save() // => Store.open, Store.save
    new Store().save() // => Store, Store.save
    unknown().price() // => none
  }
}`,
  });
});

test("imports cross between the JVM's languages", () => {
  checkImports(
    {
      ...JAVA,
      "a/Text.kt": "package text\nfun slug() = 1\n",
      "a/App.kt":
        "package app\nimport text.slug\nimport text.missing\nimport jobs.Job\nimport kotlinx.coroutines.launch\n",
      "b/Run.scala": "package run\nimport store.Store, text.slug\nimport cats.effect.{IO, Ref}\n",
      "c/Job.groovy": "package jobs\nimport store.Store as S\nimport groovy.json.*\nclass Job {}\n",
      "app/build.gradle": 'apply from: "$rootDir/gradle/lint.gradle"\napply plugin: "java"\n',
      "gradle/lint.gradle": "task lint {}\n",
      Jenkinsfile: "node {\n  def job = load 'c/Job.groovy'\n}\n",
    },
    {
      "a/App.kt": ["a/Text.kt", "c/Job.groovy", "pkg:kotlinx.coroutines"],
      "b/Run.scala": ["a/Text.kt", "java/store/Store.java", "pkg:cats.effect"],
      "c/Job.groovy": ["java/store/Store.java", "pkg:groovy.json"],
      "app/build.gradle": ["gradle/lint.gradle"],
      Jenkinsfile: ["c/Job.groovy"],
    },
  );
});

test("half-typed Groovy keeps the definitions around the damage", () => {
  const symbols = project({ "A.groovy": "class A {\n  def a() {\n    call('x\n  }\n  def b() {}\n}\n" })
    .exported()
    .filter(({ type }) => type === "symbol");
  expect(symbols.map(({ qualified, start, end }) => `${qualified} ${start}-${end}`)).toEqual([
    "A 1-6",
    "A.a 2-4",
    "A.b 5-5",
  ]);
});
