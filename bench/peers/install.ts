/** Installs the pinned peers into the cache, with a scratch home and without running any package's install script. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { Cache } from "../cache.ts";

export interface Package {
  name: string;
  version: string;
}

export const COLBY: Package = { name: "@colbymchenry/codegraph", version: "1.6.1" };
export const OPTAVE: Package = { name: "@optave/codegraph", version: "3.11.2" };

const LEAST_NODE = "22.12.0";
const NETWORK_VARIABLES = /^((https?|no)_proxy|npm_config_registry|node_extra_ca_certs|ssl_cert_(file|dir))$/i;

interface Node {
  path: string;
  version: string;
}

/** Returns the platform's own launcher, which spares it the cost of its npm shim. It brings its own Node. */
export function installColby(cache: Cache): string {
  const folder = cache.entry(`colbymchenry-codegraph-${COLBY.version}`, (folder) => install(COLBY, folder, {}));
  return join(folder, "node_modules", `${COLBY.name}-${process.platform}-${process.arch}`, "bin", "codegraph");
}

/** Returns the command that starts it. */
export function installOptave(cache: Cache): string[] {
  const node = modernNode(cache);
  const prefix = dirname(dirname(node.path));
  // An addon fits one major version of Node.
  const folder = cache.entry(
    `optave-codegraph-${OPTAVE.version}-node${Number.parseInt(node.version, 10)}`,
    (folder) => {
      const PATH = `${dirname(node.path)}${delimiter}${process.env.PATH}`;
      install(OPTAVE, folder, { PATH });
      const headers = existsSync(join(prefix, "include/node/node.h")) ? { npm_config_nodedir: prefix } : network();
      step(["npm", "run", "build-release", "--prefix", "node_modules/better-sqlite3"], folder, {
        env: { PATH, ...headers },
        remedy: "better-sqlite3 needs python3, make and a C++ compiler",
      });
    },
  );
  return [node.path, join(folder, "node_modules", OPTAVE.name, "dist", "cli.js")];
}

function install({ name, version }: Package, folder: string, env: Record<string, string>): void {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}\n");
  const npm_config_userconfig = process.env.npm_config_userconfig ?? join(homedir(), ".npmrc");
  step(
    ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--save-exact", `${name}@${version}`],
    folder,
    {
      env: { ...network(), npm_config_userconfig, ...env },
      remedy: "check that npm reaches its registry",
    },
  );
}

function modernNode(cache: Cache): Node {
  const own = describeNode("node");
  if (own && own.version.localeCompare(LEAST_NODE, "en", { numeric: true }) >= 0) return own;
  const remedy = `${OPTAVE.name} needs Node ${LEAST_NODE} or later: put one on PATH, or install micromamba, or pass --no-peers`;
  const folder = cache.entry("node-22", (folder) => {
    mkdirSync(folder);
    const create = ["micromamba", "create", "--yes", "--prefix", join(folder, "env"), "--channel", "conda-forge"];
    step([...create, "nodejs=22"], folder, { env: network(), remedy });
  });
  const fetched = describeNode(join(folder, "env", "bin", "node"));
  if (!fetched) throw new Error(`The Node in ${folder} does not start; delete that folder and try again`);
  return fetched;
}

function describeNode(command: string): Node | undefined {
  const probe = "JSON.stringify({ path: process.execPath, version: process.versions.node })";
  const { status, stdout } = spawnSync(command, ["-p", probe], { encoding: "utf8" });
  return status === 0 ? JSON.parse(stdout) : undefined;
}

function network(): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK_VARIABLES.test(name)));
}

function step(command: string[], cwd: string, { env, remedy }: { env: object; remedy: string }): void {
  const { status, error, stderr } = spawnSync(command[0]!, command.slice(1), {
    cwd,
    env: { PATH: process.env.PATH, HOME: join(cwd, "home"), npm_config_update_notifier: "false", ...env },
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0)
    throw new Error(`"${command.join(" ")}" failed; ${remedy}\n${error?.message ?? stderr.slice(-2000)}`);
}
