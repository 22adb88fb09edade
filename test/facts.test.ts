/** What frameworks and checks read of each language: literals, annotations, visibility, and how arguments are passed. */
import { expect, test } from "bun:test";
import { Flag, HOLE, UNKNOWN } from "../src/facts/facts.ts";
import { entryOf, itemsOf, textOf, truthOf } from "../src/resolve/literals.ts";
import { Resolver } from "../src/resolve/resolver.ts";
import { inMemory } from "./support/memory.ts";

const MARKS = ["abstract", "generator", "rest", "keywordRest", "optional", "keywordOnly", "positionalOnly"];

/** A value as a rule sees it. `?` is what does not fold, and `…` a hole. */
function shown(r, expr) {
  if (expr.op === "named") return `${textOf(r, expr.args[0]) ?? expr.name}: ${shown(r, expr.of)}`;
  if (expr.op === "spread") return expr.position < 0 ? "**" : "*";
  const text = textOf(r, expr);
  if (text !== undefined) return `'${text.replaceAll(HOLE, "…")}'`;
  const items = itemsOf(r, expr);
  return items ? `[${allShown(r, items)}]` : String(truthOf(r, expr) ?? "?");
}

const allShown = (r, items) => items.map((item) => shown(r, item)).join(", ");

function described(r, declaration) {
  const marks = declaration.annotations.map((mark) =>
    mark.op === "call"
      ? `@${mark.of.name}(${allShown(r, mark.args)})`
      : `@${mark.op === "text" ? shown(r, mark) : mark.name}`,
  );
  const visibility = declaration.visibility === "public" ? [] : [declaration.visibility];
  return [...visibility, ...MARKS.filter((mark) => declaration.is(Flag[mark])), ...marks].join(" ") || "plain";
}

/**
 * After `=>` stand the arguments of the line's call of `see`. After `is` stand declarations on that line, each as
 * `name: facts`, with `;` between them.
 */
async function checkFacts(files) {
  const { units, unit } = await inMemory(files);
  const [wanted, found] = [[], []];
  for (const [path, source] of Object.entries(files)) {
    const { code } = unit(path);
    const r = new Resolver(units);
    const declarations = code.declarations.flatMap((item) => [item, ...item.parameters]);
    for (const [index, line] of source.replace(/^\n/, "").split("\n").entries()) {
      const [, written, kind, mark] = /^\s*(.*) (?:\/\/|#|--) (=>|is) (.*)$/.exec(line) ?? [];
      if (!mark) continue;
      r.startSite();
      const call = code.sites.find(({ line, expr }) => line === index + 1 && /^see(\/\d)?$/.test(expr.of?.name))?.expr;
      const facts = (name) => {
        const named =
          declarations.find((item) => item.name === name && item.line === index + 1) ??
          declarations.find((item) => item.name === name);
        return `${name}: ${named && described(r, named)}`;
      };
      const names = mark.split("; ").map((part) => part.split(": ")[0]);
      wanted.push(`${written} ⇒ ${mark}`);
      found.push(`${written} ⇒ ${kind === "is" ? names.map(facts).join("; ") : call && allShown(r, call.args)}`);
    }
  }
  expect(wanted.length).toBeGreaterThan(0);
  expect(found).toEqual(wanted);
}

/** Source as it is written, but for `§` and `´`, which stand for the signs that would end this template. */
const source = ({ raw }) => raw[0].replaceAll("§", "$").replaceAll("´", "`");

const LANGUAGES = {
  lua: {
    "a.lua": source`
      local API = "/api"
      function f(id, ...) -- is f: plain; ...: rest
        see(API .. "/" .. id, { "a", on = true }, ...) -- => '/api/…', ['a', on: true], *
      end`,
  },
  elixir: {
    "a.ex": source`
      defmodule A do
        @api "/api"
        def f(id, tax \\ 0) do # is tax: optional
          see("#{@api}/#{id}", @api <> "/a", :show, only: [:a], on: true) # => '/api/…', '/api/a', 'show', [only: ['a'], on: true]
        end
      end`,
  },
  python: {
    "urls.py": source`
      API = "/api"
      USER = API + "/users/{}"
      NAMES = {"home": "/", API: True}
      MOVED = "/a"
      GROWN = ["a"]
      GROWN.append("b")
      def move():
          global MOVED
          MOVED = "/b"
      class Kind(str, Enum):
          A = "a"`,
    "a.py": source`
      from urls import API, USER, NAMES, MOVED, GROWN, Kind
      def f(id, xs, base="/a"):
          see(f"{API}/{id}/{{x}}", "a" 'b\x41', r"\d", f"{API:>9}") # => '/api/…/{x}', 'abA', '\d', ?
          see(USER.format(id), "{1}{k}".format(1, API, k="z"), "%s/%d%%" % (API, id)) # => '/api/users/…', '/apiz', '/api/…%'
          see(NAMES, NAMES["home"], Kind.A.value, ["a"] + ["b"]) # => [home: '/', /api: true], '/', 'a', ['a', 'b']
          see(*xs, methods=["GET", *["PUT"]], on=False, **xs) # => *, methods: ['GET', 'PUT'], on: false, **
          grown = "/a"
          grown += "/b"
          looped = "/a"
          for _ in xs:
              see(looped, grown, MOVED, GROWN, base, API[1:], "a" if id else None, id + id) # => ?, ?, ?, ?, ?, ?, ?, ?
              looped = "/b"
          see("this is a sentence") # => ?
      @mark("x", k=True)
      class A: # is A: @mark('x', k: true)
          @abstractmethod
          def must(self, a, /, *b, c=1, **d): # is must: abstract @abstractmethod; a: positionalOnly; b: rest; c: optional keywordOnly; d: keywordRest optional
              pass
          def __own(self): # is __own: private generator
              yield 1`,
  },
  javascript: {
    "urls.js": source`module.exports = { API: "/api", deep: { on: true } };`,
    "a.js": source`
      const { API, deep } = require("./urls.js");
      const urls = require("./urls.js");
      const FROZEN = Object.freeze({ a: "/a" });
      let moved = "/a";
      const changed = { a: "/a" };
      function f(id, xs) {
        moved = "/b";
        changed.a = "/b";
        see(´§{API}/§{id}´, urls.API + "/a\"", API + API, deep.on, FROZEN.a); // => '/api/…', '/api/a"', '/api/api', true, '/a'
        see({ method: "POST", API, [API]: false, ...xs }, ["a"], ...xs); // => [method: 'POST', API: '/api', /api: false, **], ['a'], *
        see(moved, changed.a, id ? "a" : null, !deep.on, id + 1); // => ?, ?, ?, ?, ?
      }
      export class A {
        #own = 1; // is #own: private
        *each(a = 1, ...b) {} // is each: generator; a: optional; b: rest
      }`,
  },
  typescript: {
    "urls.ts": source`
      export enum Path { Users = "/users" }
      export const URLS = { list: ´/api§{Path.Users}´, one: (id: number) => ´/api/§{id}´ } as const;
      export class Routes { static readonly BASE: string = "/b"; }
      export default { a: "/a" } as Options;`,
    "a.ts": source`
      import options, { URLS, Routes } from "./urls.ts";
      see(URLS.list, URLS.one(1), Routes.BASE, options.a, "a" as Name); // => '/api/users', '/api/…', '/b', '/a', 'a'
      @Controller("a")
      export abstract class A { // is A: abstract @Controller('a')
        @Column({ unique: true }) protected name = ""; // is name: protected @Column([unique: true])
        constructor(@Inject("k") private store: Store) {} // is store: @Inject('k')

        @Get(":id") @Open find(@Param("id") id?: string) {} // is find: @Get(':id') @Open; id: optional @Param('id')
        private hidden() {} // is hidden: private
        abstract must(): void; // is must: abstract
      }
      export interface I { needed(): void; spare?: string } // is needed: abstract; spare: optional`,
  },
  go: {
    "urls.go": source`
      package a
      const API string = "/api"
      const user = API + "/users/%d" // is user: internal
      var moved = "/a"
      func move() { moved = "/b" }`,
    "a.go": source`
      package a
      import "fmt"
      type T struct { Name string ´json:"name"´; age int } // is Name: @'json:"name"'; age: internal
      type I interface { Must(xs ...int) } // is Must: abstract; xs: rest
      func F(id int, xs []string) {
        see(fmt.Sprintf(user, id), ´a\d´, true, xs...) // => '/api/users/…', 'a\d', true, *
        see([]string{"GET"}, map[string]bool{API: false}, &T{Name: "n"}) // => ['GET'], [/api: false], [Name: 'n']
        see(moved, API[1:], API == "a") // => ?, ?, ?
      }`,
  },
  java: {
    "Urls.java": source`
      class Urls { static final String API = "/api"; static String moved = "/a"; void move() { moved = "/b"; } }`,
    "A.java": source`
      @Mapping(value = {Urls.API + "/a"}, on = true) public abstract class A { // is A: abstract @Mapping(value: ['/api/a'], on: true)
        @Value("k") private String key; // is key: private @Value('k')
        protected abstract void must(@Path("id") int id, int... more); // is must: protected abstract; id: @Path('id'); more: rest
        @Open void f(int n) { // is f: internal @Open
          see(String.format("%s/%d", Urls.API, n), "/%s".formatted("a"), Urls.API + n); // => '/api/…', '/a', '/api…'
          see(List.of("a"), Map.of("k", false), new String[] {"b"}, Urls.moved, !true); // => ['a'], [k: false], ['b'], ?, ?
        }
        interface I { void needed(); default void spare() {} } // is I: internal; needed: abstract; spare: plain
      }`,
  },
  kotlin: {
    "Urls.kt": source`
      object Urls {
        const val API: String = "/api"
        val lower = "/l"
        var moved = "/a"
        fun move() { moved = "/b" }
      }`,
    "A.kt": source`
      @Mapping(path = [Urls.API]) internal abstract class A(@Value("k") private val key: String) { // is A: internal abstract @Mapping(path: ['/api']); key: private @Value('k')
        @Get("/a") protected abstract fun must(@Body id: Int = 1, vararg more: Int) // is must: protected abstract @Get('/a'); id: optional @Body; more: rest
        fun f(n: Int, xs: Array<String>) {
          val base = Urls.lower
          see("§{Urls.API}§base/§n", base + "/a", "/%s".format("a"), on = true) // => '/api/l/…', '/l/a', '/a', on: true
          see(listOf("a"), mapOf("k" to false), Urls.moved, *xs) // => ['a'], [k: false], ?, *
        }
      }
      interface I {
        val needed: Int // is needed: abstract
        fun spare() {} // is spare: plain
      }`,
    "B.kt": source`
      @Route("/top")
      fun top() {} // is top: @Route('/top')
      @Route("/b")
      class B`,
  },
  scala: {
    "Urls.scala": source`
      object Urls {
        val Api: String = "/api"
        var moved = "/a"
        def move(): Unit = { moved = "/b" }
      }`,
    "A.scala": source`
      @Path(Urls.Api) private[shop] abstract class A { // is A: internal abstract @Path('/api')
        @Inject private val key = 1 // is key: private @Inject
        protected def must(@Named("k") id: Int = 1, more: Int*): Int // is must: protected abstract; id: optional @Named('k'); more: rest
        def f(n: Int, xs: Seq[String]) = {
          see(s"§{Urls.Api}/§n", Urls.Api + "/a", "/%s".format("a"), on = true) // => '/api/…', '/api/a', '/a', on: true
          see(Seq("a"), Map("k" -> false), Urls.moved, xs: _*) // => ['a'], [k: false], ?, *
        }
      }`,
  },
  csharp: {
    "Urls.cs": source`
      class Urls { public const string Api = "/api"; public static string Get => Api + "/g"; public static string Moved = "/a"; void Move() { Moved = "/b"; } }`,
    "A.cs": source`
      [Route(Urls.Api, Name = "n")] abstract class A { // is A: internal abstract @Route('/api', Name: 'n')
        [Key] int key; // is key: private @Key
        [Required] public string Name { get; set; } // is Name: @Required
        protected abstract void Must([FromBody][Valid] int id = 1, params int[] more); // is Must: protected abstract; id: optional @FromBody @Valid; more: rest
        [HttpGet("{id}")] public IEnumerable<int> F(int n) { // is F: generator @HttpGet('{id}')
          see($"{Urls.Get}/{n}/{{x}}", @"a\""b", """r""", nameof(A.Name), on: true); // => '/api/g/…/{x}', 'a\"b', 'r', 'Name', on: true
          see(string.Format("{1}/{0}", n, "a"), Urls.Moved, !true); // => 'a/…', ?, ?
          see(new[] { "a" }, ["b"], new { k = "v", n }, new D { ["k"] = false }); // => ['a'], ['b'], [k: 'v', n: ?], [k: false]
          yield return 1;
        }
      }
      public interface I { int Needed { get; } void Spare() {} } // is Needed: abstract; Spare: plain`,
  },
  rust: {
    "src/urls.rs": source`pub(crate) const API: &str = "/api"; // is API: internal`,
    "src/lib.rs": source`
      mod urls; // is urls: private
      use urls::API; // is API: private
      #[derive(Debug)] pub struct S { #[serde(rename = "n")] pub name: u8, age: u8 } // is S: @derive(?); name: @serde(rename: 'n'); age: private
      pub trait T { fn needed(&self); fn spare(&self) {} } // is needed: abstract; spare: plain
      impl T for S { fn needed(&self) {} } // is needed: plain

      #[get("/a/{id}", on = true)] pub fn f(#[path] id: u8) { // is f: @get('/a/{id}', on: true); id: @path
          see(&format!("{API}/{}/{}", id, urls::API), concat!("a", "b"), r#"a\d"#); // => '/api/…//api', 'ab', 'a\d'
          see("a".to_string() + API, String::from("b"), &["c"], vec!["d", "e"], false); // => 'a/api', 'b', ['c'], ['d', 'e'], false
          let mut moved = API;
          moved = "/b";
          see(moved, &API[1..]); // => ?, ?
      }`,
  },
  ruby: {
    "urls.rb": source`
      module Urls
        API = "/api".freeze
        VERBS = %i[get put]
      end`,
    "a.rb": source`
      class A
        def f(a, b = "x", *c, d:, e: 1, **g, &h) # is f: plain; a: positionalOnly; b: optional positionalOnly; c: rest; d: keywordOnly; e: optional keywordOnly; g: keywordRest optional
          see("#{Urls::API}/#{a}", :index, 'a\d', Urls::API + "/a", format("/%s", :b)) # => '/api/…', 'index', 'a\d', '/api/a', '/b'
          see(Urls::VERBS, *c, only: [:index], "k" => { on: true }, **g, &h) # => ['get', 'put'], *, only: ['index'], k: [on: true], **
          moved = "/a"
          c.each { moved = "/b" }
          see(moved, b) # => ?, ?
        end
        def later; end # is later: protected
        protected :later
        private def own; end # is own: private
        def open; end # is open: plain
        private
        attr_reader :held # is held: private
        def hidden; end # is hidden: private
        def self.made; end # is made: plain
        class B
          def inner; end # is inner: plain
        end
        public
        def again; end # is again: plain
      end`,
  },
  php: {
    "Urls.php": source`
      <?php
      class Urls { const API = '/api'; static §moved = '/a'; function move() { self::§moved = '/b'; } }
      enum Kind: string { case A = 'a'; }
      define('ROOT', '/r');`,
    "A.php": source`
      <?php
      #[Route(Urls::API, methods: ['GET'])] abstract class A { // is A: abstract @Route('/api', methods: ['GET'])
        #[Id] private int §key; // is key: private @Id
        abstract protected function must(#[Map('k')] §id = 1, ...§more); // is must: protected abstract; §id: optional @Map('k'); §more: rest keywordRest
        function f(§n, §xs) { // is f: generator
          §base = ROOT;
          see("{§base}/§n", Urls::API . '\name', sprintf('%2§s/%1§d', §n, 'a'), Kind::A->value); // => '/r/…', '/api\name', 'a/…', 'a'
          see(['prefix' => 'api', 'on' => true], Urls::§moved, ...§xs, to: ['a']); // => [prefix: 'api', on: true], ?, *, to: ['a']
          yield 1;
        }
      }`,
  },
  swift: {
    "Urls.swift": source`
      enum Urls { static let api: String = "/api" }
      enum Kind: String { case a = "x", b }`,
    "A.swift": source`
      @Model("a", on: true) public class A { // is A: @Model('a', on: true)
        @Field(key: "k") private(set) var key = 1 // is key: internal @Field(key: 'k')
        fileprivate func f(_ n: Int, @Builder to m: Int = 1) { // is f: private; _: positionalOnly; to: optional keywordOnly @Builder
          var moved = "/a"
          moved += "/b"
          see("\(Urls.api)/\(n)", Urls.api + "/a", String(format: "/%@", "a"), #"a\d"#) // => '/api/…', '/api/a', '/a', 'a\d'
          see(["a"], to: ["k": false], Kind.a.rawValue, Kind.b.rawValue, moved) // => ['a'], to: [k: false], 'x', 'b', ?
        }
      }
      public protocol P { func needed() } // is needed: abstract`,
  },
  dart: {
    "urls.dart": source`
      const String api = '/api';
      var moved = '/a';
      void move() { moved = '/b'; }`,
    "a.dart": source`
      import 'urls.dart';
      @Rest(base: api) abstract class A { // is A: abstract @Rest(base: '/api')
        @Key.of('k') final int _key = 1; // is _key: private @of('k')
        @Get('/a') void must(@Path() int id, {required int a, int b = 1}); // is must: abstract @Get('/a'); id: positionalOnly @Path(); a: keywordOnly; b: optional keywordOnly
        Iterable<int> f(int n, List<String> xs) sync* { // is f: generator
          see('§api/§{n}' "/a\'", r'a\d', api + '/a', moved, on: true); // => '/api/…/a'', 'a\d', '/api/a', ?, on: true
          see(['a', ...xs], {'k': false}); // => ['a', *], [k: false]
        }
      }`,
  },
  c: {
    "urls.h": source`#define API "/api"`,
    "a.c": source`
      #include "urls.h"
      static const char *verbs[] = {"GET", "PUT"};
      const char *moved = "/a";
      [[deprecated("s")]] void f(int n, ...) { // is f: @deprecated('s')
        struct options o = {.path = "/p", .on = true};
        moved = "/b";
        see(API "/a", verbs, o.path, o.on, moved, API + 1); // => '/api/a', ['GET', 'PUT'], '/p', true, ?, ?
      }`,
  },
  cpp: {
    "a.cpp": source`
      const std::string API = "/api";
      class A {
        int key; // is key: private
       public:
        [[deprecated("x")]] virtual void must([[maybe_unused]] int id = 1) = 0; // is must: abstract @deprecated('x'); id: optional @maybe_unused
       protected:
        template <class... T> G f(T... xs) { // is f: protected generator; xs: rest
          see(API + "/a", R"(a\d)", {"b"}, xs...); // => '/api/a', 'a\d', ['b'], *
          co_yield 1;
        }
      };
      struct S { int open; }; // is open: plain`,
  },
};

for (const [language, files] of Object.entries(LANGUAGES)) {
  test(`${language} gives its literals, annotations and marks`, () => checkFacts(files));
}

/** The arguments of a file's last call. */
async function lastArguments(path, text) {
  const { units, unit } = await inMemory({ [path]: text });
  const { args } = unit(path).code.sites.findLast(({ role }) => role === "call").expr;
  return { r: new Resolver(units), args };
}

test("a static function is private to its C file", async () => {
  const { facts } = await inMemory({ "a.c": "static void own(void) {}\nvoid open(void) { own(); open(); }" });
  const callees = facts.get("a.c").code.sites.map(({ expr }) => expr.of.declarations[0].visibility);
  expect(callees).toEqual(["private", "public"]);
});

test("an entry that is absent differs from one that cannot be told", async () => {
  const { r, args } = await lastArguments(
    "a.js",
    `const base = { method: "PUT" };
    function f(other) {
      see({ ...base }, { ...other, method: "GET" }, { timeout: 5 }, { method: "GET", ...other }, { [other]: 1 }, other);
    }`,
  );
  const methods = args.map((arg) => entryOf(r, arg, "method"));
  expect(methods.slice(0, 2).map((method) => textOf(r, method))).toEqual(["PUT", "GET"]);
  expect(methods.slice(2)).toEqual([undefined, UNKNOWN, UNKNOWN, UNKNOWN]);
});

test("a table of data is left out, and a table of handlers is kept", async () => {
  const rows = (cell) => `[${Array.from({ length: 20 }, (_, i) => `{"path": "/${i}", "to": ${cell}}`)}]`;
  const { r, args } = await lastArguments("a.py", `def view(): pass\nsee(${rows('"x"')}, ${rows("view")})`);
  expect(args.map((arg) => itemsOf(r, arg)?.length)).toEqual([undefined, 20]);
});

test("constants that are circular, or double at each step, fold to a bounded text", async () => {
  const doubled = Array.from({ length: 60 }, (_, i) => `const a${i + 1} = a${i} + a${i};`).join("\n");
  const { r, args } = await lastArguments("a.js", `const x = y, y = x, a0 = "a";\n${doubled}\nsee(x, a60);`);
  expect(textOf(r, args[0])).toBeUndefined();
  expect((textOf(r, args[1]) ?? "").length).toBeLessThanOrEqual(2000);
});
