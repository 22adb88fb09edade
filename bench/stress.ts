/** Runs one stress scenario against the binary, and exits with 1 if it finds a fault. */
import { parseArgs } from "node:util";
import { stressConfigs } from "./stress-configs.ts";
import { stressEdits } from "./stress-edits.ts";
import { stressKills } from "./stress-kills.ts";
import { stressScanners } from "./stress-scanners.ts";
import { stressServers } from "./stress-servers.ts";
import { stressStarts } from "./stress-starts.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    kills: { type: "string" },
    runs: { type: "string", default: "300" },
    seconds: { type: "string", default: "300" },
  },
});
const seed = Number(values.seed);

const SCENARIOS: Record<string, () => Promise<{ faults: string[] }>> = {
  kills: () => stressKills(Number(values.kills ?? 200), seed),
  edits: () => stressEdits(Number(values.kills ?? 100), seed),
  scanners: async () => stressScanners(seed, positionals.slice(1)),
  configs: async () => stressConfigs(seed),
  servers: () =>
    stressServers({
      servers: 8,
      seed,
      seconds: Number(values.seconds),
      edits: 1,
      pauseMs: 1500,
      skips: process.platform === "linux",
    }),
  starts: () => stressStarts(Number(values.runs), seed),
};

const scenario = SCENARIOS[positionals[0] ?? ""];
if (!scenario) {
  console.error(`Name a scenario: ${Object.keys(SCENARIOS).join(", ")}`);
  process.exit(2);
}
const report = await scenario();
console.log(JSON.stringify(report, undefined, 2));
process.exitCode = report.faults.length > 0 ? 1 : 0;
