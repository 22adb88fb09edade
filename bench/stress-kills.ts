/** Kills indexing runs at random moments, and checks what the next run makes of the remains. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Database } from "../src/store/database.ts";
import { StressProject, seeded } from "./stress-project.ts";
import { BINARY } from "./subject.ts";

export interface KillReport {
  kills: number;
  /** Those that left a journal behind. */
  inTransaction: number;
  faults: string[];
}

const REVISIONS = 4;
const KINDS = ["first index", "update", "reindex"] as const;

export async function stressKills(
  kills: number,
  seed: number,
  signal: NodeJS.Signals = "SIGKILL",
): Promise<KillReport> {
  const random = seeded(seed);
  // More than one transaction holds, so that a first index takes its trees down.
  const project = new StressProject(60, 90);
  const home = join(project.env.HOME!, ".sextant");
  const report: KillReport = { kills: 0, inTransaction: 0, faults: [] };
  try {
    const fresh: string[] = [];
    const lasts = new Map<string, number>();
    let revision = 0;
    for (let round = 0; report.kills < kills; round++) {
      const kind = KINDS[round % KINDS.length]!;
      revision = (revision + 1 + random(REVISIONS - 1)) % REVISIONS;
      project.writeRevision(revision);
      fresh[revision] ??= project.run("export", `fresh-${revision}`);
      if (kind === "first index") rmSync(home, { recursive: true, force: true });

      const args = [kind === "reindex" ? "reindex" : "index", project.root];
      const startedAt = performance.now();
      const child = spawn(BINARY, args, { env: project.env, stdio: "ignore" });
      // Each kind runs to its end once, to learn how long it takes.
      const last = lasts.get(kind);
      const timer = last === undefined ? undefined : setTimeout(() => child.kill(signal), random(last));
      const [status] = await once(child, "exit");
      clearTimeout(timer);
      if (status === 0) {
        lasts.set(kind, performance.now() - startedAt);
        continue;
      }
      if (!child.killed) throw new Error(`${kind} exited with ${status} in round ${round}`);

      report.kills++;
      if (existsSync(home) && readdirSync(home).some((name) => name.endsWith("-journal"))) report.inTransaction++;
      const fault = project.run("export") === fresh[revision] ? await damageIn(home) : "the export is not a fresh one";
      if (fault) report.faults.push(`round ${round}, ${kind}: ${fault}`);
    }
    return report;
  } finally {
    project.delete();
  }
}

async function damageIn(home: string): Promise<string | undefined> {
  const names = readdirSync(home);
  // A rebuild would hide the damage from the check below.
  if (names.some((name) => name.endsWith(".corrupt"))) return "the index had to be rebuilt";
  const db = Database.open(join(home, names.find((name) => name.endsWith(".db"))!));
  try {
    const verdict = db.value<string>("PRAGMA integrity_check");
    return verdict === "ok" ? undefined : verdict;
  } finally {
    db.close();
  }
}
