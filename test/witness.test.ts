import { describe, expect, test } from "bun:test";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../bench/stress-project.ts";
import { mountTable, raisesEvents } from "../src/project/inotify.ts";
import { Scanner } from "../src/project/scan.ts";
import { loadSettings } from "../src/project/settings.ts";
import { Witness } from "../src/project/witness.ts";
import { project } from "./support/sextant.ts";

const PADDING = 3000;
const disk = project(Object.fromEntries(Array.from({ length: PADDING }, (_, at) => [`pad/n${at}.txt`, ""])));
const settings = loadSettings(disk.root, {});

/** Counts the stamps that it gives again without reading them. */
class Counting extends Witness {
  reused = 0;
  #given = new WeakSet();

  override stampOf(entry) {
    const stamp = super.stampOf(entry);
    if (this.#given.has(stamp)) this.reused++;
    else if (stamp) this.#given.add(stamp);
    return stamp;
  }
}

describe.skipIf(process.platform !== "linux" || !raisesEvents(disk.root, mountTable()))("a witness", () => {
  test.each([1, 2])("gives the scan that a fresh one does, whatever is done to the files (seed %d)", async (seed) => {
    const random = seeded(seed);
    const pathIn = (base) => join(base, ...Array.from({ length: 1 + random(3) }, () => "ab"[random(2)]));
    const inside = () => pathIn(disk.root);
    const anywhere = () => (random(3) ? inside() : pathIn(disk.env.HOME));
    const held = [];
    const changes = [
      () => fs.mkdirSync(anywhere(), { recursive: true }),
      () => fs.appendFileSync(anywhere(), "x"),
      () => fs.appendFileSync(join(anywhere(), "f.py"), "x"),
      () => fs.renameSync(anywhere(), anywhere()),
      () => fs.linkSync(anywhere(), anywhere()),
      () => fs.symlinkSync(anywhere(), inside()),
      () => fs.utimesSync(inside(), 1, random(1000)),
      () => held.push(fs.openSync(inside(), "r")),
      () => {
        const path = inside();
        fs.rmSync(path, { recursive: true });
        if (random(2)) fs.mkdirSync(path);
      },
    ];
    const witness = new Counting(disk.root);
    const scanner = new Scanner(disk.root, witness);
    const rounds = 40;
    for (let round = 0; round < rounds; round++) {
      for (let done = 0; done < 4; ) {
        try {
          changes[random(changes.length)]();
          done++;
        } catch {
          // The paths did not suit that change.
        }
      }
      // A fresh stamp is never kept.
      await sleep(55);
      expect(scanner.scan(settings)).toEqual(new Scanner(disk.root).scan(settings));
    }
    expect(witness.reused).toBeGreaterThan((rounds - 3) * PADDING);
    for (const fd of held) fs.closeSync(fd);
    witness.close();
  });

  test("keeps no stamp that it read while another folder stood in a folder's place", async () => {
    for (const path of ["lib/a.py", "lib/b.py"]) disk.write(path, "ours");
    const [lib, other, spare] = [join(disk.root, "lib"), join(disk.env.HOME, "other"), join(disk.env.HOME, "spare")];
    fs.mkdirSync(other);
    fs.writeFileSync(join(other, "b.py"), "another's");
    const swap = () => {
      fs.renameSync(lib, spare);
      fs.renameSync(other, lib);
      fs.renameSync(spare, other);
    };
    const witness = new Witness(disk.root);
    const scanner = new Scanner(disk.root, witness);
    await sleep(55);
    scanner.scan(settings);
    scanner.scan(settings, { onFile: ({ path }) => path === "lib/a.py" && swap() });
    swap();
    expect(scanner.scan(settings)).toEqual(new Scanner(disk.root).scan(settings));
    witness.close();
  });
});
