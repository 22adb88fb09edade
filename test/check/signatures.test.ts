/** Calls that no longer fit, and classes that no longer implement what they must. */
import { test } from "bun:test";
import { checkBreaks } from "../support/breaks.ts";

test("Python: a new parameter breaks calls, constructors and heirs, but not what spreads its arguments", () =>
  checkBreaks(
    {
      "tin.py": "class Tin:\n    def __init__(self, size): pass\nclass Can(Tin): pass",
      "use.py": `
        from tin import Tin, Can
        Tin(1) «broken arguments»
        Can(size=1) «broken arguments»
        Tin(*sizes)
        Tin(1, lid=2)`,
    },
    { "tin.py": ["size", "size, lid"] },
  ));

test("JavaScript accepts any call, so a new parameter is only a doubt", () =>
  checkBreaks(
    { "a.js": "export function fill(tin) {}", "b.js": 'import { fill } from "./a.js";\nfill(1); «doubt arguments»' },
    { "a.js": ["tin", "tin, amount"] },
  ));

test("a call that did not fit before is no finding, and a new one is", () =>
  checkBreaks(
    { "a.ts": "export function fill(tin: number) {}\nfunction old() { fill(); }" },
    { "a.ts": ["function old", "fill(1, 2); «broken arguments»\nfunction old"] },
  ));

test("an abstract member binds every concrete heir", () =>
  checkBreaks(
    {
      "a.ts": "export abstract class Base { abstract fill(): void; }",
      "b.ts": `
        import { Base } from "./a";
        export abstract class Middle extends Base { fill() {} }
        export class Tin extends Middle {} «broken unimplemented»
        export class Can extends Middle { seal() {} }`,
    },
    { "a.ts": ["abstract fill", "abstract seal(): void; abstract fill"] },
  ));

test("Rust: an implementation must follow its trait", () =>
  checkBreaks(
    {
      "src/lib.rs": "mod tin;\npub trait Fill { fn fill(&self); }",
      "src/tin.rs": "struct Tin;\nimpl crate::Fill for Tin { «broken unimplemented»\n    fn fill(&self) {}\n}",
    },
    { "src/lib.rs": ["fn fill", "fn seal(&self); fn rest(&self) {} fn fill"] },
  ));

test("Go: a type must implement an interface where it is passed as one", () =>
  checkBreaks(
    {
      "a.go": "package p\ntype Tin struct{}\nfunc (t *Tin) Seal() {}",
      "b.go":
        "package p\ntype Sealer interface{ Seal() }\nfunc ship(s Sealer) { s.Seal() }\nfunc run() { ship(&Tin{}) } «broken unimplemented»",
    },
    { "a.go": ["Seal", "Close"] },
  ));

test("a class method is given its class, and a call on an unknown value may not fit", () =>
  checkBreaks(
    {
      "a.py": `
        class Tin:
            @classmethod
            def load(cls, size): pass
        def run(other):
            Tin.load(1) «broken arguments»
            other.load(1) «doubt arguments»
            other.load(1, 2)
            other.load()`,
    },
    { "a.py": ["size): pass", "size, lid): pass\nTin.load(1, 2)"] },
  ));

test("Kotlin: a class that delegates an interface implements it", () =>
  checkBreaks(
    { "a.kt": "interface Lid {\n  fun open()\n}", "b.kt": "class Tin(lid: Lid) : Lid by lid «doubt unimplemented»" },
    { "a.kt": ["fun open()", "fun open()\n  fun shut()"] },
  ));

test("a line that is wrong on purpose does not excuse the next", () =>
  checkBreaks(
    {
      "lib.py": "def f(a): ...",
      "a.py": `
        from lib import f
        import yaml  # type: ignore
        f(1) «broken arguments»
        with pytest.raises(TypeError) as caught:
            f(1)
        self.assertRaises(KeyError, g)
        f(1) «broken arguments»`,
      "lib.ts": "export function g(a: number) {}",
      "a.ts": `
        import { g } from "./lib";
        expect(() => JSON.parse("")).toThrow();
        g(1); «broken arguments»
        // @ts-expect-error
        g(1);`,
    },
    { "lib.py": ["(a)", "(a, b)"], "lib.ts": ["a: number", "a: number, b: number"] },
  ));

test("a call breaks when a parameter goes, and its argument falls on one that is named", () =>
  checkBreaks(
    {
      "tin.py": "def fill(tin, size, lid=0): pass",
      "use.py": "from tin import fill\nfill(1, size=2) «broken arguments»\nfill(1, 2)",
    },
    { "tin.py": ["tin, size", "size"] },
  ));

test("a field that goes breaks the calls of its Lombok builder", () =>
  checkBreaks(
    {
      "Tin.java": "import lombok.Builder;\n@Builder class Tin {\n  int size;\n  int age;\n}",
      "Use.java": `
        class Use { void run() {
          Tin.builder().size(1).build();
          Tin.builder().age(1); «broken removed»
        } }`,
    },
    { "Tin.java": ["  int age;\n", ""] },
  ));
