/** `check` through the binary, on real repositories. */
import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../support/repository.ts";
import { BINARY } from "../support/sextant.ts";

const FILES = {
  "tin.py": "class Tin:\n    def seal_lid(self):\n        return 1\n",
  "make.py": "from tin import Tin\ndef make() -> Tin: ...\n",
  "use.py": "from make import make\ndef run():\n    make().seal_lid()\n",
};
const renamed = (path) => FILES[path].replace("seal_lid", "close_lid");

test("it exits with 1 until every use follows a rename, and then says what it covers", () => {
  const p = repository(FILES);
  p.write("tin.py", renamed("tin.py"));
  const { status, stdout } = p.run("check", "--json");
  expect(status).toBe(1);
  const message = "Tin.seal_lid is now Tin.close_lid";
  expect(JSON.parse(stdout)).toEqual({
    findings: [{ file: "use.py", line: 3, symbol: "run", kind: "removed", message, code: "make().seal_lid()" }],
    unproven: [],
    unchecked: [],
  });
  p.commit();
  expect(p.run("check").status).toBe(0);
  expect(p.run("check", "--base", "HEAD~1").status).toBe(1);
  p.write("use.py", renamed("use.py"));
  expect(p.run("check", "--base", "HEAD~1")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("types are not checked"),
  });
});

test("a half-staged rename is broken, though the disk is whole", () => {
  const p = repository(FILES);
  p.write("tin.py", renamed("tin.py"));
  p.write("use.py", `\n\n${renamed("use.py")}`);
  expect(p.run("check", "--staged")).toMatchObject({ status: 0, stdout: "No staged change to check.\n" });
  p.git("add", "tin.py");
  expect(p.run("check").status).toBe(0);
  expect(p.run("check", "--staged")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("use.py:3 make().seal_lid()"),
  });
  p.git("add", "use.py");
  p.write("use.py", FILES["use.py"]);
  expect(p.run("check", "--staged").status).toBe(0);
});

test("as a pre-commit hook it judges what `commit -a` would add", () => {
  const p = repository(FILES);
  p.write(".git/hooks/pre-commit", `#!/bin/sh\nexec "${BINARY}" check --staged\n`);
  chmodSync(join(p.root, ".git/hooks/pre-commit"), 0o755);
  p.write("tin.py", renamed("tin.py"));
  expect(() => p.git("commit", "-am", "Half")).toThrow();
  p.write("use.py", renamed("use.py"));
  p.git("commit", "-am", "Whole");
});

test("a file too large for the index is unchecked if it may hold a use", () => {
  const p = repository({
    ...FILES,
    "big.py": `${"x = 1\n".repeat(200_000)}t.seal_lid()\n`,
    "other.py": "y = 2\n".repeat(200_000),
  });
  p.write("tin.py", renamed("tin.py"));
  expect(JSON.parse(p.run("check", "--json").stdout).unchecked.map(({ file }) => file)).toEqual(["big.py"]);
});

test("an abstract member reaches heirs in files that never name its class", () => {
  const p = repository({
    "a.ts": "export abstract class Base {\n}\n",
    "b.ts": 'import { Base } from "./a";\nexport abstract class Middle extends Base {}\n',
    "c.ts": 'import { Middle } from "./b";\nexport class Tin extends Middle {}\n',
  });
  p.write("a.ts", "export abstract class Base {\n  abstract seal(): void;\n}\n");
  expect(p.run("check").stdout).toContain("Base.seal is not implemented:\n  c.ts:2");
});

test("a closed pipe hides no failure, and cuts no set-up short", () => {
  const p = repository({ ...FILES, ".cursor/mcp.json": "{" });
  p.write("tin.py", renamed("tin.py"));
  const status = (line) =>
    spawnSync("bash", ["-o", "pipefail", "-c", `"$0" ${line} | true`, BINARY], { cwd: p.root, env: p.env }).status;
  const lines = ["check", "doctor", "install cursor zed --project .", "build --client claude-code", "outline tin.py"];
  expect(lines.map(status)).toEqual([1, 1, 1, 0, 0]);
  expect(existsSync(join(p.root, ".claude/skills/sextant/SKILL.md"))).toBe(true);
});

test("a removed file that is no text is missed where it is embedded or imported", () => {
  const p = repository({
    "go.mod": "module m\n",
    "a.go": 'package m\nimport _ "embed"\n//go:embed logo.png\nvar logo []byte\n',
    "a.ts": 'import logo from "./logo.png";\n',
    "logo.png": "\0\0PNG",
  });
  p.git("rm", "-q", "logo.png");
  const { findings } = JSON.parse(p.run("check", "--json").stdout);
  expect(findings.map(({ file, line }) => `${file}:${line}`)).toEqual(["a.go:3", "a.ts:1"]);
});
