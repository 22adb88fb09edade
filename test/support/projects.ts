/** Random small projects whose files lean on each other, and random edits to them. */
import fc from "fast-check";

/** Each `«a|b»` is a choice. Few names and many collisions make most edits matter to some other file. */
const FAMILIES = {
  typescript: {
    paths: ["a.ts", "b.ts", "b/index.ts", "lib/a.ts", "lib/b.ts", "pkg/src/index.ts"],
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
  python: {
    paths: ["a.py", "b.py", "p/__init__.py", "p/a.py", "p/b.py", "src/q/__init__.py", "src/q/a.py"],
    lines: [
      "from «a|b|p|.|.a|p.a|q|q.a» import «*|A|B|a|make|B as A»",
      "import «a|p.a|q.a as a|p»",
      "class «A|B»«|(A)|(B)|(a.A)»:\n    def «run|stop|__init__»(self):\n        self.part = «A|B|make»()\n        return «self|self.part»",
      "def make()«| -> A| -> B»:\n    return «A()|B()|a.make()»",
      "def use():\n    «make|A|a.A|p.a.B»().«run|stop|part.run»().run()",
    ],
    manifests: { "pyproject.toml": '[project]\nname = "«q|p»"', ".gitignore": "«p|a.py»" },
  },
  go: {
    paths: ["a.go", "b.go", "a_test.go", "p/a.go", "p/b.go", "q/a.go"],
    head: 'package «p|p|q»\nimport «|p »"«one|two»/«p|q»"',
    lines: [
      "type «A|B» struct { «|B|p.A|part *B» }",
      "func (r *«A|B») «Run|Stop»() «*A|*B|p.A» { return nil }",
      "func Make() «A|B|q.A» { return «A|B»{} }",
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
    manifests: { ".gitignore": "«q|x»" },
  },
};

export const FAMILY_NAMES = Object.keys(FAMILIES);

function filled(template) {
  const parts = template
    .split(/[«»]/)
    .map((part, i) => (i % 2 ? fc.constantFrom(...part.split("|")) : fc.constant(part)));
  return fc.tuple(...parts).map((chosen) => chosen.join(""));
}

/** `start` maps paths to texts; each edit is `{ path, text }`, `{ path, line, at }`, `{ path, to }` or `{ path }`. */
export function history(name, length) {
  const { paths, head = "", lines, manifests } = FAMILIES[name];
  const path = fc.constantFrom(...paths);
  const line = fc.oneof(...lines.map(filled));
  const text = fc
    .tuple(filled(head), fc.array(line, { minLength: 3, maxLength: 7 }))
    .map(([first, rest]) => [first, ...rest].join("\n\n"));
  const manifest = fc.oneof(
    ...Object.entries(manifests).map(([file, form]) => fc.record({ path: fc.constant(file), text: filled(form) })),
  );
  const edit = fc.oneof(
    { weight: 6, arbitrary: fc.record({ path, line, at: fc.nat(7) }) },
    { weight: 3, arbitrary: fc.record({ path, text }) },
    { weight: 1, arbitrary: fc.record({ path, to: path }) },
    { weight: 1, arbitrary: fc.record({ path: fc.constantFrom(...paths, ...Object.keys(manifests)) }) },
    { weight: 3, arbitrary: manifest },
  );
  const start = fc.record(Object.fromEntries(paths.map((file) => [file, text])));
  return fc.record({ start, edits: fc.array(edit, { minLength: length, maxLength: length }) });
}

/** Applies an edit to `files`, and to the project that holds them. */
export function applyEdit({ path, text, line, at, to }, files, { write, remove }) {
  const old = files[path];
  const put = (file, content) => {
    files[file] = content;
    write(file, content);
  };
  if (text !== undefined) put(path, text);
  else if (old === undefined || to === path) return;
  else if (line !== undefined)
    put(
      path,
      old
        .split("\n\n")
        .toSpliced(at + 1, 1, line)
        .join("\n\n"),
    );
  else {
    if (to) put(to, old);
    delete files[path];
    remove(path);
  }
}
