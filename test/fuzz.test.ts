import { expect, test } from "bun:test";
import { configEditors } from "../bench/stress-configs.ts";
import { seeded } from "../bench/stress-project.ts";
import { mutate, scanners } from "../bench/stress-scanners.ts";

function faultsOf({ sample, faultIn }, rounds: number) {
  const random = seeded(7);
  const texts = Array.from({ length: rounds }, () => mutate(sample, random));
  return texts.map((text) => ({ fault: faultIn(text), text })).filter(({ fault }) => fault);
}

test.each(scanners().map((scanner) => [scanner.language, scanner]))(
  "damaged %s gives spans within the file, and keeps its lines",
  (_, scanner) => expect(faultsOf(scanner, 100).slice(0, 1)).toEqual([]),
);

test.each(configEditors.map((editor) => [editor.format, editor]))(
  "a damaged %s config is refused, or gains our entry and loses it again with the rest intact",
  (_, editor) => expect(faultsOf(editor, 300).slice(0, 1)).toEqual([]),
);
