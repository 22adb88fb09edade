/** Finds the environment variables: by their effect on the binary, and new ones by their names in the source. */
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pinned, type Surface } from "./pin.ts";
import { BINARY, project, REPOSITORY } from "./sextant.ts";

/** A name of ours in quotes, any name that is looked up, and what install.sh expands. */
const NAMED =
  /(?<="|env\.)(?:SEXTANT|CODEROVER|CODE_OUTLINE|OPENCODE|DEVIN)_[A-Z_]+|(?<=[vV]ariable\(")[A-Z_]+|(?<=\$\{)SEXTANT_\w+(?=:)/g;

/** A server on loopback that refuses everything, and what it has been sent. */
export interface Listener {
  url: string;
  heard: string[];
}

/**
 * Each is a value, a command, the sign that the value had its effect, and any other variables that it needs.
 * A variable without a probe, such as one of install.sh or of Windows, only has to stay in the source.
 */
function probes(url: string) {
  const install = "install all --dry-run --json";
  const openai = { OPENAI_BASE_URL: url };
  const remote = { SEXTANT_API_URL: url };
  return {
    SEXTANT_HOME: ["../chosen", "index --json", "/chosen/"],
    SEXTANT_DB: ["../chosen.db", "index --json", "/chosen.db"],
    SEXTANT_PROJECT: ["chosen", "status --json", "/chosen"],
    SEXTANT_WORKERS: ["picked", "index", "picked"],
    SEXTANT_BACKGROUND_LARGE_FILES: ["1", "index --json", '"skipped":0'],
    SEXTANT_DEBUG: ["1", "outline missing.py", "    at "],
    SEXTANT_RELEASES_URL: [`${url}/chosen`, "upgrade --check", "GET /chosen/"],
    SEXTANT_EMBED_MODE: ["mock", "index --json", '"embedder":"mock"'],
    CODE_OUTLINE_ENABLE_EMBEDDINGS: ["1", "index", "GET /Xenova/", { HF_ENDPOINT: url }],
    SEXTANT_MODEL_DIR: ["../chosen", "index --embeddings", "/chosen/", { HF_ENDPOINT: url }],
    SEXTANT_EMBED_MODEL: ["picked", "index --embed openai", '"model":"picked"', openai],
    OPENAI_API_KEY: ["picked", "index --embed openai", "Bearer picked", openai],
    OPENAI_BASE_URL: [`${url}/chosen`, "index --embed openai", "POST /chosen/"],
    HF_ENDPOINT: [`${url}/chosen`, "index --embeddings", "GET /chosen/"],
    HF_TOKEN: ["picked", "index --embeddings", "Bearer picked", { HF_ENDPOINT: url }],
    HF_HUB_OFFLINE: ["1", "index --embeddings", "HF_HUB_OFFLINE is set", { HF_ENDPOINT: url }],
    SEXTANT_MODE: ["picked", "doctor", "picked"],
    SEXTANT_API_URL: [`${url}/chosen`, "doctor", "GET /chosen/"],
    SEXTANT_API_TOKEN: ["picked", "doctor", "Bearer picked", remote],
    SEXTANT_API_TIMEOUT: ["never", "doctor", "Cannot use SEXTANT_API_TIMEOUT", remote],
    SEXTANT_API_ALLOW_HTTP: ["1", "install cursor --remote --dry-run --api-url http://sextant.invalid", "mcp.json"],
    CLAUDE_CONFIG_DIR: ["../chosen", install, "/chosen/"],
    CODEX_HOME: ["../chosen", install, "/chosen/"],
    GEMINI_CLI_HOME: ["../chosen", install, "/chosen/"],
    OPENCODE_CONFIG: ["../chosen.json", install, "/chosen.json"],
    OPENCODE_CONFIG_DIR: ["../chosen", install, "/chosen/"],
    XDG_CONFIG_HOME: ["../chosen", install, "/chosen/"],
  };
}

async function shows({ url, heard }: Listener, line: string, sign: string, variables: object): Promise<boolean> {
  const p = project({ "chosen/a.py": "def a(): pass\n", "large.txt": "word\n".repeat(110_000) });
  // Should a variable stop working, the request for its default address still stays on this machine.
  const env = { ...p.env, HTTPS_PROXY: url, ...variables };
  heard.length = 0;
  const said = await new Promise((done) =>
    execFile(BINARY, line.split(" "), { cwd: p.root, env }, (_, stdout, stderr) => done(stdout + stderr)),
  );
  return `${said}\n${heard.join("\n")}`.includes(sign);
}

/** Whether a server indexes a new file with no call to prompt it. */
async function watches(name: string): Promise<boolean> {
  const p = project({ "a.py": "def a(): pass\n" });
  p.env[name] = "1";
  const server = await p.connect();
  try {
    await server.json("get_symbol", { name: "a" });
    p.write("b.py", "def b(): pass\n");
    for (let tries = 0; tries < 40; tries++) {
      await sleep(500);
      if (JSON.parse(p.run("status", "--json").stdout).files === 2) return true;
    }
    return false;
  } finally {
    await server.close();
  }
}

function namesInSource(): Set<string> {
  const sources = readdirSync(join(REPOSITORY, "src"), { recursive: true }).filter((path) => path.endsWith(".ts"));
  const paths = ["install.sh", ...sources.map((path) => join("src", path))];
  return new Set(paths.flatMap((path) => readFileSync(join(REPOSITORY, path), "utf8").match(NAMED) ?? []));
}

export async function variables(listener: Listener): Promise<Surface> {
  const named = namesInSource();
  const table = probes(listener.url);
  const found: Surface = new Map();
  for (const [subject, aliases] of pinned("variable")) {
    const name = subject.split(" ")[1];
    const working = [];
    for (const each of [name, ...aliases]) {
      const isNamed = named.delete(each);
      if (name in table) {
        const [value, line, sign, others] = table[name];
        if (await shows(listener, line, sign, { ...others, [each]: value })) working.push(each);
      } else if (name === "SEXTANT_WATCH" ? await watches(each) : isNamed) working.push(each);
    }
    if (working[0] === name) found.set(subject, working.slice(1));
  }
  for (const name of named) found.set(`variable ${name}`, []);
  return found;
}
