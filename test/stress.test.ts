import { expect, test } from "bun:test";
import { tmpdir } from "node:os";
import { stressEdits } from "../bench/stress-edits.ts";
import { stressKills } from "../bench/stress-kills.ts";
import { stressServers } from "../bench/stress-servers.ts";
import { stressStarts } from "../bench/stress-starts.ts";
import { raisesEvents } from "../src/project/inotify.ts";

test.each([
  ["SIGKILL", 4],
  ["SIGINT", 1],
] as const)("after %s at a random moment, the next run gives a fresh index", async (signal, kills) => {
  expect(await stressKills(kills, 7, signal)).toMatchObject({ kills, faults: [] });
});

test("servers on one project follow its edits and branch switches", async () => {
  const report = await stressServers({ servers: 4, seed: 7, seconds: 0, edits: 12, pauseMs: 0 });
  expect(report).toMatchObject({ edits: 12, switches: 3, faults: [] });
});

test.skipIf(process.platform !== "linux" || !raisesEvents(tmpdir(), ""))(
  "so do servers that skip sweeps, when their queues overflow too",
  async () => {
    const report = await stressServers({ servers: 2, seed: 7, seconds: 0, edits: 4, pauseMs: 0, skips: true });
    expect(report).toMatchObject({ switches: 1, overflows: 1, faults: [] });
  },
);

test("first runs that start together all end", async () => {
  expect(await stressStarts(8, 7)).toMatchObject({ runs: 8, faults: [] });
});

test("a rename that is killed, or fills the disk, is whole or absent, and later changes stay", async () => {
  expect(await stressEdits(3, 7, [25])).toMatchObject({ kills: 3, usersEdits: 2, faults: [] });
});
