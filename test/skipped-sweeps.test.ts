import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { overflowQueues, watchesOf } from "../bench/stress-servers.ts";
import { mountTable, raisesEvents } from "../src/project/inotify.ts";
import { project } from "./support/sextant.ts";

const padding = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`pad/d${at % 30}/n${at}.txt`, ""]));
const def = (name) => `def ${name}(): pass\n`;
const disk = project({ ...padding, "a.py": def("known"), ".gitignore": "built/\n*.log\n", "app.log": "" });
const at = (path) => join(disk.root, path);
const git = (...args) => execFileSync("git", args, { cwd: disk.root, env: disk.env, stdio: "ignore" });
const pidOf = (server) => server.client.transport.pid;

describe.skipIf(process.platform !== "linux" || !raisesEvents(disk.root, mountTable()))("sparing sweeps", () => {
  let server: Awaited<ReturnType<typeof disk.connect>>;
  const has = async (name) => (await server.json("find_by_keyword", { query: name })).some((hit) => hit.name === name);

  async function untilSparing() {
    for (let call = 0; call < 2; call++) {
      await sleep(60);
      await has("known");
    }
    expect(watchesOf(pidOf(server))).toBeGreaterThan(3000);
  }

  async function follows(name, change, isThere = true) {
    await untilSparing();
    expect(await has(name)).toBe(!isThere);
    await change();
    expect(await has(name)).toBe(isThere);
  }

  beforeAll(async () => {
    git("init");
    server = await disk.connect(".");
  });
  afterAll(() => server.close());

  test("edits that follow each other at once", async () => {
    await untilSparing();
    for (let edit = 0; edit < 20; edit++) {
      disk.write("b.py", def(`quick${edit}`));
      expect(await has(`quick${edit}`)).toBe(true);
    }
  });

  test("folders that are made, moved and replaced", async () => {
    await follows("made", () => disk.write("x/y/m.py", def("made")));
    await follows("replaced", () => {
      fs.renameSync(at("x"), at("moved"));
      disk.write("x/y/m.py", def("replaced"));
    });
    await follows("inmoved", () => disk.write("moved/y/n.py", def("inmoved")));
    await follows("again", () => {
      disk.remove("x");
      disk.write("x/y/m.py", def("again"));
    });
    await follows("innew", () => disk.write("x/y/n.py", def("innew")));
  });

  test("an overflowing queue, and a folder that was replaced unheard", async () => {
    await follows("unheard", () =>
      overflowQueues([pidOf(server)], [at("pad/d0/n0.txt"), at("pad/d1/n1.txt")], async () => {
        disk.remove("x");
        disk.write("x/y/m.py", def("unheard"));
      }),
    );
    await follows("afterwards", () => disk.write("x/y/o.py", def("afterwards")));
  });

  test("rules and git's index, outside the watched folders", async () => {
    disk.write("built/g.py", def("generated"));
    await follows("generated", () => git("add", "--force", "built/g.py"));
    await follows("unheard", () => disk.write(".git/info/exclude", "m.py\n"), false);
    fs.mkdirSync(join(disk.env.HOME, ".config/git"), { recursive: true });
    await follows("afterwards", () => fs.writeFileSync(join(disk.env.HOME, ".config/git/ignore"), "o.py\n"), false);
    await follows("inmoved", () => disk.write(".sextant.json", '{"exclude": ["moved"]}'), false);
  });

  test("a manifest that is ignored, as it comes and changes", async () => {
    disk.write("web/.gitignore", "tsconfig.json\n");
    disk.write("web/main.ts", 'import { f } from "@lib";\nf();\n');
    for (const name of ["one", "two"]) disk.write(`web/${name}.ts`, "export function f() {}\n");
    for (const name of ["one", "two"]) {
      await untilSparing();
      disk.write("web/tsconfig.json", JSON.stringify({ compilerOptions: { paths: { "@lib": [`./${name}.ts`] } } }));
      const { upstream } = await server.json("find_dependencies", { target: `web/${name}.ts`, direction: "upstream" });
      expect(upstream).toMatchObject([{ filePath: "web/main.ts" }]);
    }
  });

  test("a link whose target appears outside the project", async () => {
    const target = join(disk.env.HOME, "target");
    fs.symlinkSync(target, at("link"));
    await untilSparing();
    fs.mkdirSync(target);
    await has("known");
    expect(JSON.parse(disk.run("status", "--json").stdout).pending).toEqual({ changed: 0, removed: 0 });
  });

  test("a skipped folder that comes to count", async () => {
    disk.write("env/pyvenv.cfg", "");
    disk.write("env/v.py", def("freed"));
    await follows("freed", () => disk.remove("env/pyvenv.cfg"));
  });

  test("another process that changes or deletes the index", async () => {
    await follows("freed", () => disk.run("index", ".", "--exclude", "env"), false);
    await follows("freed", () => fs.rmSync(join(disk.env.HOME, ".sextant"), { recursive: true }));
  });

  test("a write through a hard link that was made outside the project", async () => {
    await follows("linked", () => {
      fs.linkSync(at("b.py"), join(disk.env.HOME, "other.py"));
      fs.writeFileSync(join(disk.env.HOME, "other.py"), def("linked"));
    });
  });

  test("a write through a memory mapping", async () => {
    const script = 'Bun.mmap("b.py").set(Buffer.from("def mapped"))';
    await follows("mapped", () => execFileSync(process.execPath, ["-e", script], { cwd: disk.root }));
  });

  test("a root that another takes the place of", async () => {
    await follows("newroot", () => {
      fs.cpSync(disk.root, `${disk.root}.new`, { recursive: true });
      fs.writeFileSync(`${disk.root}.new/d.py`, def("newroot"));
      fs.renameSync(disk.root, `${disk.root}.old`);
      fs.renameSync(`${disk.root}.new`, disk.root);
    });
    await follows("innewroot", () => disk.write("pad/d3/e.py", def("innewroot")));
  });

  test("a small project takes no watches, and nor does --no-watch", async () => {
    expect(watchesOf(pidOf(server))).toBeGreaterThan(3000);
    for (const other of [await project({ "a.py": def("known") }).connect("."), await disk.connect(".", "--no-watch")]) {
      for (let call = 0; call < 3; call++) await other.json("find_by_keyword", { query: "known" });
      expect(watchesOf(pidOf(other))).toBe(0);
      await other.close();
    }
  });

  test("only known local file systems are trusted, mounts in the project too", () => {
    expect(raisesEvents("/proc", "")).toBe(false);
    expect(raisesEvents("/", "1 1 0:1 / /proc rw\n")).toBe(false);
  });
});
