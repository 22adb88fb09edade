/** Follows uses outward from changed code, to list what depends on it. */
import { type Fan, idOf, type Step, type Steps } from "./steps.ts";

export interface Reached extends Step {
  distance: number;
}

/** All that `starts` reach by proven steps, nearest first, then what they may reach in one guess. */
export function dependentsFrom(steps: Steps, starts: Reached[]): Reached[] {
  const found = new Map<string, Reached>();
  const spread = new Set<string>();
  const taken = new Set<Fan>();
  const guesses: Reached[] = [];
  const levels: Reached[][] = [];
  const arrive = (item: Reached): void => {
    if (item.doubt > 0) guesses.push(item);
    else {
      levels[item.distance] ??= [];
      levels[item.distance]!.push(item);
    }
  };
  const record = (item: Reached): void => {
    const earlier = found.get(idOf(item));
    // An import says less than the code that uses it.
    const saysMore = earlier?.role === "import" && item.role !== "import" && earlier.distance === item.distance;
    if (!earlier || (saysMore && !earlier.doubt === !item.doubt)) found.set(idOf(item), item);
  };
  starts.forEach(arrive);
  for (let distance = 0; distance < levels.length; distance++) {
    const level = levels[distance] ?? [];
    level.forEach(record);
    const spreading = level.filter((item) => item.spreads && !spread.has(idOf(item)) && spread.add(idOf(item)));
    for (const [at, next] of steps.from(spreading).entries()) {
      const { symbol, role } = spreading[at]!;
      // An importer may not care what the top level does with affected code.
      if (!symbol && distance > 0 && role !== "import") continue;
      for (const step of next.filter((fan) => !taken.has(fan) && taken.add(fan)).flat()) {
        if (step.isCompanion || (distance > 0 && step.doubt)) continue;
        // A page that links to a route does not run its handler.
        arrive({ ...step, distance: distance + 1, spreads: step.spreads && !step.isLink });
      }
    }
  }
  guesses.sort((a, b) => a.distance - b.distance).forEach(record);
  return [...found.values()];
}
