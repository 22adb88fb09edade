import { test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";

test("explicit, nested, static, wildcard and same-package imports", () => {
  checkImports(
    {
      "lib/Outer.java": "package a.lib; public class Outer { public static class Inner {} }",
      "lib/Tools.java": "package a.lib; public class Tools { public static void cut() {} }",
      "lib/Used.java": "package a.lib; public class Used {}",
      "app/Peer.java": "package a.app; class Peer {}",
      "app/Nested.java": "package a.app; import a.lib.Outer.Inner; class Nested {}",
      "app/Static.java": "package a.app; import static a.lib.Tools.cut; import a.lib.Outer.*; class Static {}",
      "app/Wild.java": "package a.app; import a.lib.*; class Wild { Used used; Peer peer; }",
      "app/Broken.java": "package a.app; import a.lib.Gone; class Broken {}",
      "app/Out.java":
        "package a.app; import java.util.Map.Entry; import java.io.*; import a.lib.extra.More;\n" +
        "import static org.junit.Assert.fail; class Out {}",
    },
    {
      "app/Nested.java": ["lib/Outer.java"],
      "app/Static.java": ["lib/Tools.java", "lib/Outer.java"],
      "app/Wild.java": ["lib/Used.java", "app/Peer.java"],
      "app/Broken.java": [],
      "app/Out.java": ["pkg:java.util", "pkg:java.io", "pkg:a.lib.extra", "pkg:org.junit"],
    },
  );
});

test("the nearest of several modules provides a class", () => {
  const files = {};
  for (const module of ["one", "two"]) {
    files[`${module}/src/lib/Config.java`] = "package lib; public class Config {}";
    files[`${module}/src/app/Main.java`] = "package app; import lib.Config; class Main { Config config; }";
  }
  checkImports(files, {
    "one/src/app/Main.java": ["one/src/lib/Config.java"],
    "two/src/app/Main.java": ["two/src/lib/Config.java"],
  });
});

test("calls follow static imports and the JDK's generic types", () => {
  checkCalls({
    "lib/Item.java": `package lib;
public class Item {
  public static Item make() { return null; }
  public Item get(int index) { return this; }
  public void sell() {}
}`,
    "app/Main.java": `package app;
import static java.util.Objects.requireNonNull;
import static lib.Item.make;
import java.util.*;
import java.util.Map.Entry;
import java.util.function.Supplier;
import lib.Item;
class Main {
  void run(List<Item> list, HashMap<String, Item> map, Item[] array, Entry<String, Item> entry, Supplier<Item> later) {
    make(); // => Item.make
    list.get(0); // => none
    list.get(0).sell(); // => Item.sell
    array[0].sell(); // => Item.sell
    entry.getValue().sell(); // => Item.sell
    later.get().sell(); // => Item.sell
    requireNonNull(array[0]).sell(); // => Item.sell
    Arrays.asList(array[0]).iterator().next().sell(); // => Item.sell
    map.forEach((name, item) -> item.sell()); // => Item.sell
    list.stream().map(item -> item).findFirst().ifPresent(item -> item.sell()); // => Item.sell
    for (var item : Collections.unmodifiableList(list)) item.sell(); // => Item.sell
    for (var pair : map.entrySet()) pair.getValue().sell(); // => Item.sell
  }
}`,
  });
});
