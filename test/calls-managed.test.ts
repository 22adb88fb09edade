/** Calls and imports in C#, Swift and Dart. */
import { describe, test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";

describe("C#", () => {
  const files = {
    "Core/Line.cs": `namespace Shop.Core;
public record Line(string Sku) { public int Price() => 1; }
public interface IStore { Task<List<Line>> Load(); }
public class Box { public void Open() {} }
public class Box<T> { public T Open() => default; }
public static class Tax { public static int Rate() => 1; }`,
    "Other/Line.cs":
      "namespace Notes { class Tag {} } namespace Other { public class Line { public int Price() => 2; } }",
    "Core/Extensions.cs": `namespace Shop { namespace Core {
public static class Extensions {
  public static bool IsFree(this Line line) => line.Price() == 0; // => Line.Price
  public static string Shout(this string text) => text;
  public static T Pick<T>(this IEnumerable<T> items) => default;
  extension(Box box) { public void Close() => box.Open(); } // => Box.Open
} } }`,
    "App/Usings.cs": "global using Shop.Core;",
    "App/Order.Saving.cs": `namespace Shop.App;
partial class Order { void Save() {} Line Last => null; }`,
    "App/Base.cs": "namespace Shop; class Base { protected void Log() {} }",
    "App/Order.cs": `using System.Linq;
using static Shop.Core.Tax;
using Foreign = Other.Line;
namespace Shop.App;
partial class Order(IStore store) : Base {
  async Task Run(Dictionary<string, Line> bySku, Box<Line> box, Box plain, Foreign foreign) {
    var lines = await store.Load(); // => IStore.Load
    lines.Where(line => line.Price() > 0); // => Core/Line.cs#Line.Price
    foreach (var line in lines) line?.IsFree(); // => Extensions.IsFree
    lines.Pick().Price(); // => Extensions.Pick, Line.Price
    if (bySku.TryGetValue("a", out var found)) found.Price(); // => Line.Price
    bySku["a"].Sku.Shout(); // => Extensions.Shout
    box.Open().Price(); // => Box.Open, Line.Price
    plain.Close(); // => Extensions.Close
    foreign.Price(); // => Other/Line.cs#Line.Price
    new Other.Line(); // => Other/Line.cs#Line
    Line made = new("a"); // => Core/Line.cs#Line
    Save(); // => Order.Save
    Last.Price(); // => Line.Price
    this.Log(); // => Base.Log
    Rate(); // => Tax.Rate
    if (store is Box opened) opened.Open(); // => Box.Open
    Console.Save(); // => none
  }
}`,
  };

  test("calls", () => checkCalls(files));
  test("a file imports the files whose types it names", () =>
    checkImports(files, {
      "App/Order.cs": ["App/Base.cs", "Core/Line.cs", "Other/Line.cs", "pkg:System.Linq"],
      "Core/Extensions.cs": ["Core/Line.cs"],
    }));
});

describe("Swift", () => {
  const files = {
    "Package.swift": `let package = Package(name: "Shop", targets: [
  .target(name: "Core", path: "Library"),
  .target(name: "Other"),
  .executableTarget(name: "App", dependencies: [.target(name: "Core")]),
])`,
    "Library/Model/Line.swift": `public protocol Store { func load() async -> [Line] }
public struct Line {
  init(sku: String) {}
  func price() -> Int { 1 }
  static func free() -> Line { .init(sku: "") } // => Line
}
open class Base { init() {} }`,
    "Library/Extensions.swift": `extension Store { func reload() async { await load() } } // => Store.load
extension Line { func isFree() -> Bool { 0 + price() == 0 } } // => Line.price
extension String { func shout() {} }`,
    "Sources/Other/Line.swift": "struct Line { func price() -> Int { 2 } }\nfunc stray() {}",
    "Sources/App/Hidden.swift": "private func hidden() {}",
    "Sources/App/Order.swift": `import Foundation
import Core
class Order: Base {
  var bySku = [String: Line]()
  override init() { super.init() } // => Base
  func add(_ line: Line) {}
  func run(store: any Store, name: String) async {
    let lines = await store.load() // => Store.load
    lines.map { $0.price() } // => Library/Model/Line.swift#Line.price
    for line in lines where !line.isFree() {} // => Line.isFree
    guard let found = bySku["a"] else { return }
    found.price() // => Line.price
    lines.first?.price() // => Line.price
    add(.free()) // => Line.free, Order.add
    Line(sku: "a").isFree() // => Line, Line.isFree
    await store.reload() // => Store.reload
    name.shout() // => String.shout
    stray() // => none
    hidden() // => none
  }
}`,
  };

  test("calls", () => checkCalls(files));
  test("a target is no package", () =>
    checkImports(files, { "Sources/App/Order.swift": ["Library/Model/Line.swift", "pkg:Foundation"] }));
  test("without a manifest, files see each other", () =>
    checkCalls({ "Models/a.swift": "func make() {}", "Views/b.swift": "func show() { make() } // => make" }));
});

describe("Dart", () => {
  const files = {
    "core/pubspec.yaml": "name: core\n",
    "core/lib/core.dart": "export 'src/line.dart';\nexport 'src/tax.dart' show rate;",
    "core/lib/src/tax.dart": "int rate() => 1;\nint secret() => 2;",
    "core/lib/src/line.dart": `class Line {
  Line();
  Line.free() : this(); // => Line
  int price() => 1;
}
abstract class Store { Future<List<Line>> load(); }
class Base { void log() {} }
mixin Audited { void log() {} }
extension Prices on Line { bool isFree() => price() == 0; } // => Line.price`,
    "app/pubspec.yaml": "name: app\ndependencies:\n  core:\n    path: ../core\n",
    "app/lib/util.dart": "void tidy() {}",
    "app/lib/saving.dart": `part of 'order.dart';
void _save(Order order, Line line) {
  order.log(); // => Audited.log
  line.price(); // => Line.price
  util.tidy(); // => tidy
}`,
    "app/lib/order.dart": `import 'dart:async';
import 'package:core/core.dart';
import 'package:http/http.dart' as http;
import 'package:app/missing.dart';
import 'util.dart' as util;
part 'saving.dart';
class Order extends Base with Audited {
  final Store store;
  Order(this.store) : super(); // => Base
  Future<void> run(Map<String, Line> bySku, Object other) async {
    final lines = await store.load(); // => Store.load
    lines.where((line) => line.price() > 0); // => Line.price
    for (final line in lines) line.isFree(); // => Prices.isFree
    bySku['a']!.price(); // => Line.price
    Line.free()..price()..isFree(); // => Line.free, Line.price, Prices.isFree
    if (other is Line) other.price(); // => Line.price
    _save(this, const Line()); // => _save, Line
    rate(); // => rate
    secret(); // => none
    http.tidy(); // => none
  }
}`,
  };

  test("calls", () => checkCalls(files));
  test("imports", () =>
    checkImports(files, {
      "app/lib/order.dart": [
        "app/lib/saving.dart",
        "app/lib/util.dart",
        "core/lib/core.dart",
        "pkg:dart:async",
        "pkg:http",
      ],
      "app/lib/saving.dart": ["app/lib/order.dart"],
      "core/lib/core.dart": ["core/lib/src/line.dart", "core/lib/src/tax.dart"],
    }));
});
