/**
 * What random projects are made of. A language or a framework takes one entry:
 *
 * - `paths` are its source files, and each is `head`, then some of `lines`, then `tail`;
 * - `manifests` are the other files that its links depend on, each with its whole text.
 *
 * Each `«a|b»` is a choice. Few names and many collisions make most edits matter to some other file. No text holds an
 * empty line, since that is where an edit cuts.
 */

const COMPONENT = (extension) => [
  `import { «make|other as make|A|make, A» } from "«./a.${extension}|./b.${extension}|./lib/a.${extension}|@/a.${extension}»";`,
  `export * from "«./a.${extension}|./b.${extension}»";`,
  "export class «A|B» { «run|stop»() { return «this|new A()|make()»; } }",
  "export function «make|other»() { return «new A()|new B()»; }",
  "«make()|new A()».«run|stop»().run();",
];
const ALIAS = { "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./«lib/|»*"]}}}' };

export const FAMILIES = {
  typescript: {
    paths: ["a.ts", "b.ts", "b/index.ts", "lib/a.ts", "lib/b.ts", "pkg/src/index.ts"],
    head: 'import * as near from "./«a|b»";',
    tail: "new near.A().«run|stop»().run(); new near.B().run(); near.make().run();",
    lines: [
      'import «A|{ A }|{ B as A }|* as A» from "«./a|./b|../a|./lib/a|@/a|@/b|pkg»";',
      'import { «make|other as make» } from "«./a|./b|../b|@/a|pkg»";',
      'export «*|{ A }|{ make }|{ B as A }» from "«./a|./b|./lib/b|@/b»";',
      "«export|export default|» class «A|B»«| extends A| extends B» { «run|stop»() { return «this|new B()|make()»; } }",
      "export function «make|other»()«|: A|: B» { return «new A()|new B()|box|make().run()»; }",
      "«export|» const box = «{ run() {} }|{ stop: make }|new A()|[new B()]»;",
      "export class B<T = A> { constructor(«|visit: (a: A) => void») {} held: «T|A»; run(): «T|B<A>» {} }",
      "function use(a: «A|B») { a.«run|stop|held.run»().run(); make().«run|stop»(); new B((x) => x.run()); A.make(); }",
    ],
    manifests: {
      "tsconfig.json": '{"extends": "./base.json"«|, "compilerOptions": {"paths": {"@/*": ["./*"]}}»}',
      "base.json": '{"compilerOptions": {"paths": {"@/*": ["./«lib|b»/*"]}}}',
      "package.json": '{"workspaces": ["«pkg|lib»"]}',
      "pkg/package.json": '{"name": "«pkg|other»", "main": "«src/index.ts|../a.ts»"}',
      ".gitignore": "«base.json|lib|b.ts»",
    },
  },
  spring: {
    paths: ["A.java", "B.java", "Api.java", "Urls.java"],
    head: "import «org.springframework.web.bind.annotation|org.springframework.web.bind.annotation|other».*; import lombok.*;\nimport org.springframework.stereotype.*; import org.springframework.web.client.RestTemplate;",
    lines: [
      'class Urls { static final String BASE = "/«api|v1»"; }',
      '«|@RequestMapping("/v1") »interface Api { @«Get|Post»Mapping("/«tins|{id}»") void «list|show»(); }',
      '@«RestController|Service» «|@RequestMapping(Urls.BASE) |@RequestMapping("${base}") »class «A|B»«| implements Api» { «|@GetMapping("/tins") »public void «list|show»() {} }',
      "@«Data|Service» class «A|B» { «Api|A» held; «A|B»(Api api) { new «A|B»().getHeld().list(); } }",
      'class Asks { void ask(RestTemplate rest) { rest.getForObject(«Urls.BASE + |"/v1" + |»"/tins"); } }',
    ],
    manifests: {
      "application.yml": "«|# Paths.\n»base: /«api|v1»",
      "m.xml": '<mapper namespace="«Api|A»"><select id="«list|show»"/></mapper>',
    },
  },
  bash: {
    paths: ["a.sh", "b.sh", "lib/a.sh", "lib/c.sh"],
    head: "source «./a.sh|./b.sh|lib/a.sh|lib/c.sh»",
    tail: "run; stop | make",
    lines: ['. "$DIR/«a|b|c».sh"', "«run|stop|make»() { «run|stop|make»; }", "trap «run|stop» EXIT"],
  },
  lua: {
    paths: ["a.lua", "b.lua", "b/init.lua", "lib/a.lua", "lib/c.lua"],
    head: 'local near = require("«a|b|c»")\nlocal M = «{}|near:extend()|setmetatable({}, { __index = near })»',
    tail: "near.run(); near:make():stop(); shout(); App.run()\nreturn «M|M|near|{ run = M.stop }»",
    lines: [
      "function «M|M|App»«.|:»«run|stop|make»() return «self|near|setmetatable({}, M)» end",
      "«local |»function shout() end",
      "---@class «A|B»\nApp = «{}|M|near»",
      "---@param it «A|B»\nlocal function use(it) it:«run|stop»() end",
    ],
  },
  elixir: {
    paths: ["a.ex", "b.ex", "lib/a.ex", "lib/c.exs", "a.html.heex"],
    head: "defmodule «A|B|C» do",
    tail: "def go, do: {run(1), stop(), A.run(1), B.stop(), D.run(1)}\nend",
    lines: [
      "«import|use|@behaviour» «A|B|C»",
      "import «A|B», «only|except»: [run: 1]",
      "«def|defp» «run|stop»(«|a|a \\\\ 1»), do: 1",
      "@callback run(term) :: term",
      'embed_templates "*"\n~H"<.run /> {D.stop()}"',
      "defmacro __using__(_) do\nquote do\n«import A|use B|alias B, as: D|def stop, do: 1»\nend\nend",
    ],
  },
  python: {
    paths: ["a.py", "b.py", "p/__init__.py", "p/a.py", "p/b.py", "src/q/__init__.py", "src/q/a.py"],
    head: "import «a|b|p.a|q.a» as near",
    tail: "near.A().«run|stop»().run(); near.B().run(); near.make().run()",
    lines: [
      "from «a|b|p|.|.a|p.a|q|q.a» import «*|A|B|a|make|B as A»",
      "import «a|p.a|q.a as a|p»«||\n__all__ = ['make']»",
      "class «A|B»«|(A)|(B)|(a.A)»:\n    def «run|stop|__init__»(self):\n        self.part = «A|B|make»()\n        return «self|self.part»",
      "def make()«| -> A| -> B»:\n    return «A()|B()|a.make()»",
      "def use():\n    «make|A|a.A|p.a.B»().«run|stop|part.run»().run()",
    ],
    manifests: {
      "pyproject.toml": '[project]\nname = "«q|p»"',
      ".gitignore": "«p|a.py»",
      "try.ipynb":
        '{"cells": [{"cell_type": "code", "source": ["import «a|b» as near; near.make().run()"]}], "nbformat": 4}',
    },
  },
  go: {
    paths: ["a.go", "b.go", "a_test.go", "p/a.go", "p/b.go", "q/a.go"],
    head: 'package «p|p|q»\nimport «|p »"«one|two»/«p|q»"',
    lines: [
      "type «A|B» struct { «|B|p.A|part *B» }",
      "func (r *«A|B») «Run|Stop»() «*A|*B|p.A» { return nil }",
      "func Make() «A|B|q.A» { return «A|B»{} }",
      '//go:embed «p|q/*.go|*/b.go|a.go»\nvar held string; import _ "embed"',
      "func use() { «Make|p.Make|q.Make»().«Run|Stop|part.Run»().Run() }",
    ],
    manifests: { "go.mod": "module «one|two»", "p/go.mod": "module «one/p|two/q»" },
  },
  java: {
    paths: ["p/A.java", "p/B.java", "q/A.java", "q/B.java", "x/p/A.java"],
    head: "package «p|q»;\n«|import p.A;|import q.*;|import static p.A.*;|import q.B;»",
    lines: [
      "class «A|B» «|extends A|extends B|extends q.B» { «A|B» «run|stop»(«|int n») { return null; } «|static B make() {}» }",
      "interface «Job|B» { void «on|run»(«A|B» a); }",
      "class Use«1|2» { void each(Job job) {} void use(«A|B» a) { a.run().«run|stop»(); make().run(); each(x -> x.run()); } }",
    ],
    manifests: {
      ".gitignore": "«q|x»",
      "q/build.gradle": "implementation project(':«p|x»')",
      "p/build.gradle": "«|api project(':x')»",
      "x/build.gradle": "",
    },
  },
  javascript: {
    paths: ["a.js", "b.js", "b/index.js", "lib/a.js"],
    head: 'const «A|{ A, make }|{ B: A, make }» = require("«./a|./b|./b/|./lib/a|#lib|~/a|~»");\nconst near = require("«./a|../a|./b|../b»");',
    lines: [
      "function «B|make»() { return «this|new B()|new A()»; }",
      "«A|B».prototype.«run|stop» = function () { return «this|make()»; };",
      "class B «|extends A» { «run|stop»() { return «this|new A()»; } }",
      "exports.«make|A» = «B|function () { return new B(); }»;",
    ],
    tail: `module.exports = «B|{ A: B, make() { return new B(); } }|{ B, make: A }|require("./a")»;
function use() { new A().«run|stop»().run(); «make|near.make»().run(); new near().run(); new near.A().run(); }`,
    manifests: {
      "package.json": '{"imports": {"#lib": "./«a|lib/a».js"}}',
      "vite.config.js": 'export default { resolve: { alias: { "«~|x»": "./«lib|b»" } } }',
      "b/package.json": '{"main": "«index.js|../lib/a.js»"}',
    },
  },
  vue: {
    paths: ["a.vue", "b.vue", "lib/a.vue"],
    head: '<template><p /></template>\n<script«| lang="ts"»>',
    lines: COMPONENT("vue"),
    tail: '</script>\n<script setup>\nimport { other } from "«./a|./b|@/a».vue";\nother().run();\n</script>',
    manifests: ALIAS,
  },
  "vue templates": {
    paths: ["a.vue", "b.vue", "src/components/c.vue", "src/components/d.vue"],
    head: '<template><A /><C /><my-tag :a="«run|size»" @b="«make|stop»()" />{{ $root.size }}</template>\n<script lang="ts">',
    lines: [
      'import A from "«./a|./b|../../a».vue";',
      "export default { «|mixins: [A],» «|components: { MyTag: A },» «|props: ['size'],» methods: { «run|stop»() {} } };",
      'app.component("«MyTag|C»", A);',
      "createApp({ data: () => ({ «size|other»: 1 }) });",
      "export function «make|other»() {}",
      'declare global { const make: typeof import("«./a|./b».vue")["«make|other»"] }',
    ],
    tail: "</script>",
    manifests: {
      "vite.config.ts": 'import C from "unplugin-vue-components/vite";\nC(«|{ dirs: ["."] }|{ dirs: ["x"] }»);',
    },
  },
  astro: {
    paths: ["a.astro", "b.astro", "lib/a.astro"],
    head: '---\nimport Card from "«./a|./b|@/a».astro";',
    lines: COMPONENT("astro"),
    tail: "---\n<Card a={make().run()} />",
    manifests: ALIAS,
  },
  svelte: {
    paths: ["a.svelte", "b.svelte", "lib/a.svelte"],
    head: '<script context="module"«| lang="ts"»>',
    lines: COMPONENT("svelte"),
    tail: '</script>\n<script>\nimport { other } from "«./a|./b|@/a».svelte";\n$: shown = other().run();\n</script>',
    manifests: ALIAS,
  },
  c: {
    paths: ["a.c", "b.c", "a.h", "inc/a.h", "inc/b.h", "x/a.c"],
    head: '#include «"a.h"|"b.h"|<inc/a.h>»',
    lines: [
      '#include «"a.h"|"inc/b.h"|"../a.h"»',
      "«|static» struct «A|B» *«make|other»(void)«;| { return 0; }»",
      "struct «A|B» { struct «A|B» *(*«run|stop»)(void); };",
      "typedef struct «A|B» T;",
      "#define «make|other»() 0",
      "void use(T *t) { t->«run|stop»(); «make|other»()->«run|stop»()->run(); }",
    ],
    manifests: { ".gitignore": "«inc|b.c»" },
  },
  cpp: {
    paths: ["a.cpp", "b.cpp", "a.hpp", "inc/a.hpp", "inc/b.hpp"],
    head: '#include "«a|b|inc/a».hpp"\n«|using namespace n;|using n::A;»',
    lines: [
      "struct «A|B»«| : A| : B| : n::A» { «A|B» *«run|stop»(«|int n»); };",
      "namespace «n|m|» { struct «A|B» { A *«run|stop»(); }; A *make()«;| { return 0; }» }",
      "«A|B» *«A|B|n::A»::«run|stop»() { return «this->run()|make()»; }",
      "«|static» «A|B» *make()«;| { return 0; }»",
      "using «A|B» = «n::A|m::B»;",
      "namespace «n|m» { void inner«1|2»(A &a) { a.run()->stop(); «|::»make(); } }",
      "«export module|module|import» «one|two»;",
      "\n#if«|n»def «_WIN32|FAST»\n«A|B» *make() { return 0; }\n#endif",
      "void use(«A|B|n::A» &a) { a.«run|stop»()->run(); «make|n::make»()->run(); }",
    ],
    manifests: { ".gitignore": "«inc|b.cpp»" },
  },
  csharp: {
    paths: ["P/A.cs", "P/B.cs", "Q/A.cs", "Q/B.cs", "Use.cs"],
    head: "«|using P;|using Q;|global using Q;|global using static P.A;|global using B = Q.A;»«\nnamespace P;|\nnamespace Q;|\nnamespace P.Q;|\nnamespace Q { class B { public A Run() => null; } }»",
    lines: [
      "«|partial|partial» class «A|B»«| : A| : B| : Q.B» { public «A|B» «Run|Stop»(«|int n») => null; «|public static B Make() => null;» }",
      "static class More«1|2» { public static «A|B» «Run|Stop»(this «A|B|string» a) => null; }",
      'class Use«1|2» { void Go(«A|B» a) { a.«Run|Stop»().Run(); Make().Run(); "".Stop(); } }',
    ],
    manifests: {
      "Q/Q.csproj": '<Project>«|<Using Include="P" />»«|<ProjectReference Include="../P/P.csproj" />»</Project>',
      "P/P.csproj": '<Project>«|<Using Include="Q.A" Alias="B" />»</Project>',
      "Directory.Build.props": '<Project>«|<Using Include="Q" />|<Using Include="P.A" Static="true" />»</Project>',
      ".gitignore": "«P|Q/A.cs»",
    },
  },
  dart: {
    paths: ["lib/a.dart", "lib/b.dart", "lib/src/a.dart", "p/lib/a.dart", "p/lib/b.dart"],
    head: `«|part 'b.dart';|part of 'a.dart';|export 'b.dart';|export 'src/a.dart' show A;»
import '«a|b|package:one/a|package:two/a|package:two/b».dart'«|| hide A| as p»;`,
    lines: [
      "class «A|B»«| extends A| extends B| with M» { «A|B» «run|stop»() => «this|make()»; }",
      "mixin M { A «run|stop»() => A(); }",
      "extension More on «A|B» { B «run|stop»() => B(); }",
      "«A|B» «make|_make»() => «A|B»();",
      "void use(«A|B» a) { a.«run|stop»().run(); «make|_make|p.make»().run(); }",
    ],
    manifests: { "pubspec.yaml": "name: «one|two»", "p/pubspec.yaml": "name: «two|one»" },
  },
  kotlin: {
    paths: ["p/A.kt", "p/B.kt", "q/A.kt", "q/B.kt"],
    head: "package «p|q»\n«|import p.*|import q.*|import q.make|import p.B as A»",
    lines: [
      "open class «A|B»«| : A()| : B()| : q.J()» { fun «run|stop»()«: A|: B|» = «this|make()» }",
      "object B { fun «make|run»() = A() }",
      "«|private» fun «A|B».«run|stop»() = «this|B()»",
      "«|private» fun make()«|: A|: B» = «A|B»()",
      "typealias B = «A|q.J»",
      "«|private» fun <T> «T|lib.X».«runAll|stop»() = this",
      "fun read(j: q.J) = j.«next|last».run()",
      "class B { companion object { operator fun invoke(«|n: Int») = A() } }",
      "fun more(a: «A|lib.Y») = a.«runAll|stop»().run()",
      "fun use(a: «A|B») { a.«run|stop»().run(); «make|B.make»().run() }",
    ],
    manifests: { "q/J.java": "package «q|p»; public class J { public J «run|stop|getNext»() {} }" },
  },
  scala: {
    paths: ["p/A.scala", "p/B.scala", "q/A.scala", "q/B.scala"],
    head: "package «p|q|p.q»\n«|import p._|import q._|import p.A._|import q.{B => A}»",
    lines: [
      "«class|case class|trait» «A|B»()«| extends A| extends B| extends q.J» { def «run|stop»()«: A|: B|» = «this|make()» }",
      "object «A|B» { def «make|apply»() = new «A|B»() }",
      "object A { implicit class Rich(a: «A|B») { def «run|stop»() = a } }",
      "package object q { def make() = new A() }",
      "object Use«1|2» { def go(a: «A|B») = { a.«run|stop»().run(); «make|A.make|B»().run() } }",
    ],
    manifests: { "q/J.java": "package «q|p»; public class J { public J «run|stop»() {} }" },
  },
  php: {
    paths: ["src/A.php", "src/B.php", "lib/A.php", "lib/B.php", "index.php"],
    head: "<?php «namespace P;|namespace P;|namespace Q;|» «|use P\\A;|use Q\\B;|use function P\\make;»",
    lines: [
      "class «A|B»«| extends A| extends \\P\\B» { «|use T;» function «run|stop»()«: A|: B|: static» {} }",
      "function loud(«a|b» $a) { $a->«RUN|Stop»(); MAKE()->run(); }",
      "trait T { function «run|stop»(): «A|B» {} }",
      "function make()«|: A|: B» { return new «A|B»(); }",
      "require __DIR__ . '/«A|../lib/B|src/A».php';",
      "function go(«A|B» $a) { $a->«run|stop»()->run(); make()->run(); }",
    ],
    manifests: { "composer.json": '{"autoload": {"psr-4": {"«P|Q»\\\\": "«src|lib»/"}}}' },
  },
  laravel: {
    paths: ["routes/a.php", "routes/b.php", "app/A.php", "app/B.php", "tests/ATest.php"],
    head: "<?php use Illuminate\\Support\\Facades\\Route; use Illuminate\\Database\\Eloquent\\Model;",
    lines: [
      "class «A|B» extends Model { const AT = '«one|two»'; function «run|scopeRun»() {} function next() { return $this->«hasOne|hasMany»(«A|B»::class); } }",
      "Route::prefix(«'one'|A::AT»)->group(base_path('routes/«a|b».php'));",
      "Route::«get|post»(«'two'|B::AT», [«A|B»::class, 'run'])->name('«x|y»');",
      "function go() { «A|B»::first()->next->run(); route('«x|y»'); get('/«one/|»two'); }",
      "function show(«A|B» $a) { view('page', ['«a|b»' => $a]); }",
    ],
    manifests: { "views/page.blade.php": "{{ $«a|b»->run() }}" },
  },
  symfony: {
    paths: ["src/A.php", "src/B.php", "src/Api/A.php"],
    head: "<?php use Symfony\\Component\\Routing\\Attribute\\Route;",
    lines: [
      "«|#[Route('/one')]» class «A|B» { const AT = '/«one|two»'; #[Route(«'/two'|B::AT», name: '«x|y»')] function «run|stop»() {} }",
      "function go($client) { $client->request('GET', '«/one|/api|»/two'); $client->generateUrl('«x|y»'); }",
    ],
    manifests: {
      "config/routes.yaml": "all:\n  resource: «../src/|../src/Api/|routes/more.yaml»\n  prefix: /«api|one»",
      "config/routes/more.yaml": "«x|y»:\n  «path: /two|resource: ../../src/»",
    },
  },
  ruby: {
    paths: ["lib/a.rb", "lib/b.rb", "lib/m/a.rb", "app/a.rb", "main.rb"],
    head: '«require|require_relative» "«a|b|m/a»"',
    lines: [
      "class «A|B|M::A»«| < A| < B»\n  «|include M|extend M|prepend M»\n  def «run|stop|self.make»; «self|new|B.new|run»; end\nend",
      "module M\n  «def run; A.new; end|def stop; end|class A; def run; end; end|B = A»\nend",
      "class «A|B»; def each; yield «A|B».new; end; end; «A|B».new.each { |a| a.run }",
      "def make; «A|B|M::A».new; end",
      "def use; «make|A.new|B.make|M::A.new».«run|stop».run; end",
    ],
    manifests: { ".gitignore": "«app|b.rb»" },
  },
  rust: {
    paths: ["src/lib.rs", "src/a.rs", "src/b.rs", "src/a/b.rs", "p/src/lib.rs"],
    head: "pub mod a;\n«|pub mod b;»\n«pub|» use «crate|crate::a|crate::b|super|one|two»::«*|*|{A, make}|B as A»;",
    lines: [
      "pub struct «A|B»;",
      "impl «A|B|crate::A» { pub fn «run|stop»(&self) -> «Self|A|B» { todo!() } }",
      "pub trait Job { fn «run|stop»(&self) -> A { todo!() } }",
      "impl«<T> Job for T| Job for A| Job for B| Job for str» {}",
      "#[cfg(«unix|windows|test»)]\n«use crate::a::make;|use crate::b::make;|pub fn make() -> B { todo!() }»",
      "fn by(a: A, s: &str) { «<A as Job>|Job»::run(&a).stop(); s.run(); }",
      "pub fn make() -> «A|B» { todo!() }",
      "«|#[macro_export]» macro_rules! shout { () => {} }",
      "fn go(a: «A|B») { a.«run|stop»().run(); «make|a::make|crate::make|two::make»().run(); shout!(); }",
    ],
    manifests: {
      "Cargo.toml": '[package]\nname = "one"\n[dependencies]\n«two|other» = { path = "p" }',
      "p/Cargo.toml": '[package]\nname = "two"\n«|[lib]\npath = "../src/b.rs"»',
    },
  },
  objc: {
    paths: ["A.h", "B.h", "A.m", "B.m", "sub/C.m"],
    head: '«|#import "A.h"|#import "B.h"»\n@class A;',
    lines: [
      "@interface «A|B» : «NSObject|A|B»«| <Job>»\n@property «A|B» *next;\n- («A|B» *)«run|stop»;\n@end",
      "@protocol Job\n- (A *)«run|stop»;\n@end",
      "@implementation «A|B»«| (More)»\n- («A|B» *)«run|stop» { return [«self|super|_next» run]; }\n@end",
      "«|static »«A|B» *make(void) { return [A new]; }",
      "void use(«A|B» *a) { [[a.next «run|stop»] run]; [make() run]; }",
    ],
    manifests: { ".gitignore": "«A.m|B.h»" },
  },
  swift: {
    paths: ["Sources/P/A.swift", "Sources/P/B.swift", "Sources/Q/A.swift", "Sources/Q/B.swift", "Lib/A.swift"],
    head: "«|import P|import Q|@_exported import Q»",
    lines: [
      "«|private» class «A|B»«|: A|: B|: Job» { func «run|stop»(«|n: Int») -> «A|B» { make() } }",
      "protocol Job { func «run|stop»() -> A }",
      "extension «A|B|Job»«|: Job» { func «run|stop»() -> «A|B» { B() } }",
      "«|private» func make(«|n: Int») -> «A|B»«|?» { A() }",
      "«|private» extension «A|B» { init(«n|m»: Int, f: («A|B») -> Void) {} }",
      "func more() { make(n: 1).map { $0.run() }; A(n: 1) { $0.run() } }",
      "func use(a: «A|B») { a.«run|stop»().run(); make().run() }",
    ],
    manifests: {
      "Package.swift":
        'let package = Package(name: "S", targets: [.target(name: "P"), .target(name: "Q"«|, path: "Lib"»)])',
    },
  },
  aspnet: {
    paths: ["Program.cs", "A.cs", "B.cs", "Q/A.cs"],
    head: "«|using Microsoft.AspNetCore.Mvc;»",
    lines: [
      'static class Urls { public const string Api = "«api|v1»"; }',
      'class Start«1|2» { void Go(WebApplication app) { app.MapGroup(«Urls.Api|"api"»).MapTins(); «|app.MapDefaultControllerRoute();» } }',
      'static class More«1|2» { public static void MapTins(this RouteGroupBuilder g) => g.Map«Get|Post»("«tins|jars»", () => 1); }',
      '«|[Route(Urls.Api + "/[controller]")]» public class «Tins|Jars»Controller : «Controller|Base» { «|[HttpGet]» public void Index() {} }',
      '«|[Route("api/jars")]» public abstract class Base : ControllerBase {}',
      "record «Ping|Pong»; class Handler«1|2» : IRequestHandler<Ping> { public void Handle(«Ping|Pong» m) {} }",
      'class Use«1|2» { void Go(HttpClient h, IMediator m, IConfiguration c) { h.GetAsync($"/{Urls.Api}/«tins|jars»"); m.Send(new Ping()); _ = c["A:B"]; } }',
    ],
    manifests: {
      "appsettings.json": '{ "«A|C»": { "«B|D»": 1 } }',
      "Q/Q.csproj": "<Project />",
      ".gitignore": "«A.cs|Q»",
    },
  },
  express: {
    paths: ["app.js", "a.js", "b.js", "urls.js"],
    head: 'import express from "«express|express|express|other»";\nimport { BASE } from "./«urls|a».js";',
    lines: [
      'export const BASE = "/«api|v1»";',
      'import child from "./«a|b».js";\n«router|express()».use(«BASE|"/api"|"/v1"», child);',
      'router.«get|post»(«"/tins"|"/tins/:id"|`${BASE}/tins`», «list|show|() => {}»);',
      "function «list|show»() {}",
    ],
    tail: 'const router = «express.Router()|express()»;\nrouter.get("/", () => {});\nexport default router;',
    manifests: { ".gitignore": "«a.js|urls.js»" },
  },
  "http-clients": {
    paths: ["a.js", "b.js", "urls.js"],
    head: 'import { BASE, at, send } from "./«urls|a|b».js";',
    lines: [
      'export const BASE = "«/api|/v1|https://example.com»";',
      "export const at = (kind) => `${BASE}/«${kind}|tins|jars»`;",
      'export function send(path) { return fetch(«BASE + path|path|at(path)», { method: "«GET|POST»" }); }',
      'function «one|two»() { «send|fetch»(«"/tins"|"tins"|at("tins")|at("jars")»); }',
    ],
    tail: 'send("/tins");\nfetch(at("tins"));',
    manifests: {
      "server.js":
        'const app = require("express")();\napp.«get|post|all»("/«api|v1»/tins", () => {});\napp.get("/api/jars", () => {});',
    },
  },
  pythonWeb: {
    paths: ["settings.py", "urls.py", "a/urls.py", "a/models.py", "views.py", "tests.py"],
    head: "from django.conf import settings\nfrom django.db import models\nfrom «django.urls|django.urls|other» import include, path, reverse\nfrom «flask import Blueprint as Router|fastapi import APIRouter as Router»\nfrom «views|a.models» import *",
    lines: [
      'BASE = "«api|v1»/"',
      'app_name = "«a|b»"',
      "«SIZE|DEBUG» = 1",
      "def size(): return settings.«SIZE|DEBUG|BASE»",
      'urlpatterns = [path(«BASE|"tins/"», «show|include("a.urls")», name="«one|two»")]',
      'router = Router(«"a", __name__|prefix="/api"»)\n@router.«get|post»("/«tins|lids»")\ndef «show|other»(): pass',
      'class «A|B»(models.Model):\n    to = models.ForeignKey("«A|B»"«|, related_name="a_set"»)\n    def «run|stop»(self): pass',
      'def use(client):\n    client.get(«reverse("a:one")|f"/{BASE}tins/"|"/api/tins"»)\n    «A|B».objects.get().«to|a_set.first()».run()',
    ],
    tail: "def show(request): pass",
    manifests: { ".gitignore": "«views.py|a/urls.py»" },
  },
  chi: {
    paths: ["main.go", "a.go", "b.go", "api/api.go"],
    head: 'package main\nimport ("net/http"; "«github.com/go-chi/chi/v5|github.com/go-chi/chi/v5|other/chi»")',
    lines: [
      'const base = "/«api|v1»"',
      'func «tins|jars»() http.Handler { r := chi.NewRouter(); r.«Get|Post»(«"/{id}"|base», «list|show»); return r }',
      'func «main|run»() { chi.NewRouter().Mount(«base|"/v2"», «tins|jars»()) }',
      'func «ask|send»() { http.Get(«base + "/1"|"/v2/1"») }',
      "func «list|show»() {}",
    ],
    tail: 'func init() { http.Handle("/old/", http.StripPrefix("/old", «tins|jars»())); http.HandleFunc("/a", list) }',
    manifests: { "go.mod": "module «shop|other»" },
  },
  nestjs: {
    paths: ["main.ts", "a.ts", "b.ts", "urls.ts"],
    head: 'import { Controller, Get, Post } from "«@nestjs/common|@nestjs/common|other»";\nimport { BASE } from "./«urls|a»";',
    lines: [
      'export const BASE = "«api|shop»";',
      'app.setGlobalPrefix(«BASE|"top"»);',
      'app.enableVersioning({ defaultVersion: "«1|2»" });',
      'fetch("«/api|/top|»/tins");',
    ],
    tail: '@Controller(«"tins"|BASE») export class Tins { @«Get|Post»(«|":id"») list() {} }',
    manifests: { ".gitignore": "«main.ts|urls.ts»" },
  },
  pytest: {
    paths: ["conftest.py", "a/conftest.py", "kit.py", "test_a.py", "a/test_b.py"],
    head: '«import pytest|import pytest|import pytest|import ward as pytest»\n«|from kit import *|pytest_plugins = ["kit"]»',
    lines: [
      '@pytest.fixture«|(autouse=True)|(name="db")»\ndef «db|user»(«|db|user»): «return|yield» «A()|B()|db»',
      "class «A|B»:\n    def «run|stop»(self): pass",
      "def pytest_«configure|other»(config): pass",
      '«|@pytest.mark.usefixtures("user")\n»def test_it(«db|user|db, user»): «db|user».run()',
    ],
    tail: "def test_last(db, user): db.run()",
    manifests: { ".gitignore": "«conftest.py|kit.py»" },
  },
  rails: {
    paths: [
      "config/routes.rb",
      "config/routes/more.rb",
      "app/controllers/tins_controller.rb",
      "app/models/tin.rb",
      "app/views/tins/show.jbuilder",
    ],
    head: 'BASE = "«api|v1»"',
    lines: [
      "Rails.application.routes.draw do\n  scope(«BASE|'shop'») { «draw :more|resources :tins» }\nend",
      "resources :«tins|lids», only: :«show|index»",
      "class TinsController < ActionController::Base\n  def «show|index»\n    @tin = «Tin|Lid».first\n    check(@tin«|.lid»)\n    redirect_to «tin|tins»_path\n  end\n  def check(it) = it.open\nend",
      "class «Tin|Lid» < ActiveRecord::Base\n  «has_one|has_many» :lid«|, class_name: 'Tin'»\n  def open; end\nend",
      "@tin«|.lid».open",
      'class ApplicationHelper\n  def part(name) = render(template: "«tins|lids»/#{name}")\n  def all = part("«show|edit»")\nend',
    ],
    manifests: { ".gitignore": "«tin.rb|more.rb»" },
  },
  erb: {
    paths: ["app/views/a/show.erb", "app/views/a/_row.erb", "app/views/a/_row.html.erb", "e/app/views/a/_row.erb"],
    head: '<%= render "«row|a/row»" %>',
    lines: ["<%= «A|B».«run|stop» %>", '<%= render partial: "«a/row|b/row»" %>'],
    manifests: { "a.rb": "class «A|B»\n  def self.«run|stop»; end\nend" },
  },
  haml: {
    paths: ["app/views/a/show.haml", "app/views/a/_row.haml", "app/views/a/edit.slim", "app/views/b/_row.slim"],
    head: '= render "«row|a/row|b/row»"',
    lines: ["= «A|B».«run|stop»"],
    manifests: { "a.rb": "class «A|B»\n  def self.«run|stop»; end\nend" },
  },
  twig: {
    paths: ["templates/a.twig", "templates/b.twig", "x/templates/a.twig"],
    head: '{% extends "«a|b».twig" %}{% import "«a|b».twig" as m %}',
    lines: ["{% block «top|end» %}{% endblock %}", "{% macro «run|stop»() %}{% endmacro %}", "{{ m.«run|stop»() }}"],
    manifests: { ".gitignore": "«a.twig|x»" },
  },
  xaml: {
    paths: ["A.cs", "B.cs"],
    head: "namespace «Shop|Shop|Other»;",
    lines: ["partial class «Page|Row» { void «Run|Stop»() {} }"],
    manifests: { "Page.xaml": '<ContentPage x:Class="Shop.«Page|Row»"><Button Clicked="«Run|Stop»" /></ContentPage>' },
  },
  jinja: {
    paths: ["templates/a.html", "templates/b.html", "x/templates/a.html", "x/templates/b.html", "templates/c.j2"],
    head: '{% extends "«a|b».html" %}{% load «kit|other» %}{% import "«a|b».html" as m %}',
    lines: [
      "{% block «top|end» %}{% endblock %}",
      "{% macro «run|stop»() %}{% endmacro %}",
      "{{ m.run()|«cut|trim» }}",
    ],
    manifests: { "x/templatetags/kit.py": '@register.filter«|("trim")»\ndef «cut|other»(v): pass' },
  },
  gotemplate: {
    paths: ["a.tmpl", "b.tmpl", "x/a.tmpl", "x/b.tmpl", "y/c.tmpl"],
    head: '{{ template "top" }}{{ template "end" }}{{ template "a.tmpl" }}{{ cut . }}',
    lines: ['{{ define "«top|end»" }}{{ end }}', "{{ «cut|trim» . }}"],
    manifests: { "a.go": 'package a\nfunc f() {}\nfunc g() {}\nvar m = template.FuncMap{"«cut|trim»": «f|g»}' },
  },
  razor: {
    paths: ["Page.razor", "Row.razor", "Parts/Row.razor", "Parts/Page.razor", "_Imports.razor"],
    head: "@using «Shop|Shop.Parts|Other»",
    lines: [
      '<Row Size="1" />',
      "@code { int «Size|Run»; }",
      "@inject «A|B» Store",
      "@Store.Run() @Run()",
      "@namespace Other",
    ],
    manifests: {
      "Shop.csproj": "<Project>«|<RootNamespace>Other</RootNamespace>»</Project>",
      "Page.razor.cs": "namespace Shop; partial class Page { void «Run|Stop»() {} }",
      "A.cs": "namespace «Shop|Other|Shop.Parts»; public class «A|B» { public void Run() {} }",
    },
  },
};
