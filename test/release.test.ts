import { afterAll, expect, test } from "bun:test";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "yaml";
import { describeRelease } from "../build/release.ts";
import { VERSION } from "../src/base/version.ts";
import { assetName, currentPlatform, isNewer, PLATFORMS } from "../src/setup/upgrade.ts";
import { BINARY, project, REPOSITORY } from "./support/sextant.ts";

const SCRIPT = join(REPOSITORY, "install.sh");
const servers = [];
afterAll(() => {
  for (const server of servers) server.close();
});

/** Packing the real binary takes seconds, so most releases hold a script that only knows its version. */
const standIn = (version) => `#!/bin/sh\necho ${version}\n`;

/** A release folder on a loopback server, and a user's machine. */
async function world() {
  const p = project();
  const state = { cut: false };
  const server = createServer((request, response) => {
    const path = join(p.root, request.url);
    if (!existsSync(path)) return response.writeHead(404).end();
    const bytes = readFileSync(path);
    response.writeHead(200, { "content-length": bytes.length });
    if (state.cut && path.endsWith(".gz")) response.write(bytes.subarray(0, 9), () => request.socket.destroy());
    else response.end(bytes);
  }).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const target = join(p.env.HOME, "my 'bin'", "sextant");
  const env = { ...p.env, SEXTANT_RELEASES_URL: url, SEXTANT_INSTALL_DIR: dirname(target) };
  const asset = (version) => `download/v${version}/${assetName(currentPlatform())}`;

  function publish(version, program = standIn(version)) {
    p.write(asset(version), gzipSync(program, { level: 0 }));
    describeRelease(p.root, version, url);
  }

  // Not spawnSync, which would block the server.
  const run = (program, args, extra = {}) =>
    new Promise((resolve) => {
      execFile(program, args, { env: { ...env, ...extra } }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  const install = (extra = {}, script = SCRIPT) => run("sh", ["-c", 'cat "$0" | sh', script], extra);

  /** Each way in which a release can be bad, with what the refusal says. */
  async function eachFault(attempt) {
    const before = statSync(target).ino;
    const refuses = async (cause) => {
      expect(await attempt()).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
      expect(statSync(target).ino).toBe(before);
      expect(readdirSync(dirname(target))).toEqual(["sextant"]);
    };
    publish("99.0.0", "#!/bin/sh\nexit 3\n");
    await refuses("does not run here");
    p.write(asset("99.0.0"), gzipSync(standIn("99.0.0")));
    await refuses("checksum");
    publish("99.0.0");
    state.cut = true;
    await refuses("check the network");
    state.cut = false;
  }
  return { ...p, target, publish, run, install, eachFault };
}

test("a release holds the plugins, and Gemini CLI's at the root of an archive", async () => {
  const w = await world();
  w.publish(VERSION);
  const listing = async (name) => (await w.run("tar", ["-tzf", join(w.root, `download/v${VERSION}`, name)])).stdout;
  expect(await listing("sextant-plugins.tar.gz")).toMatch(/^\.claude-plugin\/marketplace\.json$/m);
  expect(await listing("linux.sextant.tar.gz")).toMatch(/^gemini-extension\.json$/m);
});

test("the published install.sh installs a binary that indexes", async () => {
  const w = await world();
  w.publish(VERSION, readFileSync(BINARY));
  const result = await w.install({ SEXTANT_RELEASES_URL: "" }, join(w.root, "latest/download/install.sh"));
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("to your PATH") });
  const exported = project({ "a.py": "def hello(): pass\n" }, [w.target]).exported();
  expect(exported).toContainEqual(expect.objectContaining({ name: "hello" }));
});

test("install.sh takes a version, and keeps the old binary when anything is wrong", async () => {
  const w = await world();
  w.publish("1.0.0");
  w.publish("2.0.0");
  expect((await w.install({ SEXTANT_VERSION: "v1.0.0" })).status).toBe(0);
  expect((await w.install({ SEXTANT_VERSION: "3.0.0" })).status).toBe(1);
  await w.eachFault(w.install);
  w.write("half.sh", readFileSync(SCRIPT).subarray(0, -4));
  expect((await w.install({}, join(w.root, "half.sh"))).status).not.toBe(0);
  expect((await w.run(w.target, [])).stdout).toBe("1.0.0\n");
});

test("install.sh in the checkout asks for an address", async () => {
  const result = await (await world()).install({ SEXTANT_RELEASES_URL: "" });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("no release address") });
});

test("upgrade replaces the binary only when told to, with a newer and whole one", async () => {
  const w = await world();
  mkdirSync(dirname(w.target));
  copyFileSync(BINARY, w.target);
  const upgrade = (...args) => w.run(w.target, ["upgrade", ...args]);

  expect((await upgrade("--check")).stderr).toContain("HTTP 404");
  w.publish("0.0.1");
  expect((await upgrade("--yes")).stdout).toContain("up to date");
  await w.eachFault(() => upgrade("--yes"));
  expect(JSON.parse((await upgrade("--check", "--yes", "--json")).stdout)).toEqual({
    current: VERSION,
    latest: "99.0.0",
    available: true,
    upgraded: false,
  });
  expect(await upgrade()).toMatchObject({ status: 1, stderr: expect.stringContaining("--yes") });
  expect((await upgrade("--yes")).status).toBe(0);
  expect((await w.run(w.target, [])).stdout).toBe("99.0.0\n");
});

test("upgrade from source never replaces the runtime", async () => {
  const w = await world();
  w.publish("99.0.0");
  // `--check` would stop earlier; without `--yes`, a broken guard still could not replace Bun.
  const args = [join(REPOSITORY, "src/main.ts"), "upgrade"];
  expect((await w.run(process.execPath, args)).stderr).toContain("npm or git");
  expect((await w.run(process.execPath, args, { SEXTANT_RELEASES_URL: "" })).stderr).toContain("no release address");
  writeFileSync(join(w.root, "latest/download/VERSION"), "<html>");
  expect((await w.run(process.execPath, args)).stderr).toContain("Cannot read a version");
});

test("the release workflow runs every platform's binary before it publishes", () => {
  const { jobs } = parse(readFileSync(join(REPOSITORY, ".github/workflows/release.yml"), "utf8"));
  const run = jobs.publish.needs.flatMap((name) => jobs[name].strategy?.matrix.include ?? []);
  expect(run.map(({ asset }) => `${asset}.gz`).sort()).toEqual(PLATFORMS.map(assetName).sort());
});

test("versions compare by number, with a prerelease before its release", () => {
  const rising = ["0.9.0", "0.10.0-rc.2", "0.10.0-rc.10", "0.10.0", "1.0.0"];
  for (const [i, a] of rising.entries()) for (const [j, b] of rising.entries()) expect(isNewer(a, b)).toBe(i > j);
});
