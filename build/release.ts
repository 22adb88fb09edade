/**
 * Builds a release: `bun build/release.ts FOLDER [PLATFORM...]`, from the packed assets.
 *
 * The folder is laid out as GitHub's release addresses are, so any static server can offer it. The address in
 * `SEXTANT_RELEASES_URL`, if there is one, becomes the default of the binaries and of `install.sh`.
 *
 * @module
 */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { create, extract } from "tar";
import { VERSION } from "../src/base/version.ts";
import { pluginFiles } from "../src/setup/plugins.ts";
import { assetName, PLATFORMS } from "../src/setup/upgrade.ts";
import { compile, ROOT } from "./compile.ts";

/** The platform's Bun comes through npm, which knows the user's registry and checks the package's hash. */
function fetchRuntime(platform: string, scratch: string): string {
  const folder = mkdtempSync(join(scratch, "runtime-"));
  const spec = `@oven/bun-${platform.replace("arm64", "aarch64")}@${process.versions.bun}`;
  const shell = process.platform === "win32";
  execFileSync("npm", ["pack", "--silent", "--ignore-scripts", spec], { cwd: folder, shell });
  extract({ file: join(folder, readdirSync(folder)[0]!), cwd: folder, strip: 1, sync: true });
  return join(folder, "bin", platform.startsWith("windows") ? "bun.exe" : "bun");
}

function buildBinary(platform: string, address: string): Buffer {
  const scratch = mkdtempSync(join(tmpdir(), "sextant-release-"));
  try {
    const binary = join(scratch, platform.startsWith("windows") ? "sextant.exe" : "sextant");
    compile(binary, [
      // Drops the runtime's unused APIs and locales, which saves over a third of the download.
      "--trim-locales=en",
      `--target=bun-${platform}`,
      `--compile-executable-path=${fetchRuntime(platform, scratch)}`,
      `--define=BUILT_IN_PLATFORM=${JSON.stringify(platform)}`,
      `--define=BUILT_IN_RELEASES_URL=${JSON.stringify(address)}`,
    ]);
    // Compiling leaves the x64 runtime's signature stale, and only a Mac can renew it.
    if (platform.startsWith("darwin") && process.platform === "darwin") {
      execFileSync("codesign", ["--force", "--sign", "-", binary]);
    }
    return readFileSync(binary);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Gemini CLI installs from a repository's release the archive whose name starts with its platform. */
function packPlugins(tagged: string): void {
  const cwd = mkdtempSync(join(tmpdir(), "sextant-plugins-"));
  const pack = (name: string, folder: string): void =>
    create({ file: join(tagged, name), cwd: folder, gzip: true, portable: true, sync: true }, readdirSync(folder));
  try {
    for (const [path, text] of Object.entries(pluginFiles("sextant"))) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    pack("sextant-plugins.tar.gz", cwd);
    for (const system of ["darwin", "linux", "win32"]) pack(`${system}.sextant.tar.gz`, join(cwd, "gemini-cli"));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** Adds everything but the binaries to a release folder. */
export function describeRelease(folder: string, version: string, address: string): void {
  // It is written into a shell script.
  if (!/^(https?:\/\/[\w.:/~%+@[\]-]+)?$/.test(address)) throw new Error(`"${address}" is not a plain HTTP address.`);
  const tagged = join(folder, "download", `v${version}`);
  const latest = join(folder, "latest", "download");
  const sums = PLATFORMS.map(assetName)
    .filter((name) => existsSync(join(tagged, name)))
    .map(
      (name) =>
        `${createHash("sha256")
          .update(readFileSync(join(tagged, name)))
          .digest("hex")}  ${name}\n`,
    );
  writeFileSync(join(tagged, "SHA256SUMS"), sums.join(""));
  packPlugins(tagged);
  const script = readFileSync(join(ROOT, "install.sh"), "utf8").replace("built_in_url=''", `built_in_url='${address}'`);
  mkdirSync(latest, { recursive: true });
  for (const place of [tagged, latest]) {
    writeFileSync(join(place, "VERSION"), `${version}\n`);
    writeFileSync(join(place, "install.sh"), script);
  }
}

if (import.meta.main) {
  const [given = "dist/release", ...chosen] = process.argv.slice(2);
  const unknown = chosen.find((platform) => !PLATFORMS.includes(platform));
  if (unknown) throw new Error(`Unknown platform "${unknown}"; choose from ${PLATFORMS.join(", ")}.`);
  const address = process.env.SEXTANT_RELEASES_URL ?? "";
  const tagged = resolve(given, "download", `v${VERSION}`);
  mkdirSync(tagged, { recursive: true });
  for (const platform of chosen.length > 0 ? chosen : PLATFORMS) {
    const binary = buildBinary(platform, address);
    const packed = gzipSync(binary);
    writeFileSync(join(tagged, assetName(platform)), packed);
    console.error(`${platform}: ${(binary.length / 1e6).toFixed(1)} MB, ${(packed.length / 1e6).toFixed(1)} MB packed`);
  }
  describeRelease(resolve(given), VERSION, address);
}
