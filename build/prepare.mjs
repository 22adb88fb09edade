/** npm's `prepare`: builds the bundle when the package is packed, or installed from git or from this folder. */
import { execSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join, sep } from "node:path";

const root = realpathSync(process.cwd());
const { npm_command, npm_config_global, npm_config_global_prefix, INIT_CWD = root } = process.env;
const isGlobal = npm_config_global === "true";
const startedHere = `${realpathSync(INIT_CWD)}${sep}`.startsWith(`${root}${sep}`);

const options = {
  stdio: ["ignore", 2, 2],
  env: { ...process.env, npm_config_dry_run: "false", npm_config_global: "false" },
};

function installTools() {
  if (!existsSync("node_modules/web-tree-sitter")) execSync("npm ci --include=dev --no-audit --no-fund", options);
}

/**
 * To prepare a git clone, npm runs `npm install` in it, which inherits `--global`. That installs none of the build's
 * tools, and puts a link to the clone, soon to be deleted, in place of the folder where the package and Bun are being
 * unpacked. So this restores the folder, and has the package carry its own Bun; the dependency is optional so that npm
 * bears its loss.
 */
function mendGlobalGitInstall() {
  const link = join(npm_config_global_prefix, process.platform === "win32" ? "" : "lib", "node_modules", "sextant");
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() || realpathSync(link) !== root) return;
  unlinkSync(link);
  mkdirSync(link);
  installTools();
  cpSync("node_modules/bun/bin/bun.exe", "dist/runtime/bun.exe");
}

// npm sets this variable only for that inner install, and calls this script again when it packs the clone.
if (process.env._PACOTE_NO_PREPARE_ && startedHere) {
  if (isGlobal) mendGlobalGitInstall();
} else if (isGlobal || !startedHere || npm_command === "pack" || npm_command === "publish") {
  installTools();
  execSync("npm run bundle", options);
}
