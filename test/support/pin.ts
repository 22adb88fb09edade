/**
 * Reads interface.txt, and tells a change that breaks users from one that only adds.
 *
 * A line is a subject and its items: `tool get_symbol = name:string! file:string`. `!` marks what is required, and
 * `|` parts the values or types that an item may have.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Each subject's items, as they are written in a line. */
export type Surface = Map<string, string[]>;

export const PIN: Surface = parsePin(readFileSync(join(import.meta.dirname, "../interface.txt"), "utf8"));

export function parsePin(text: string): Surface {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() && !line.startsWith("#"));
  return new Map(
    lines.map((line) => {
      const [subject, items = ""] = line.split(" = ");
      return [subject.trim(), items.split(" ").filter(Boolean)];
    }),
  );
}

/** The subjects that start with one of these words. */
export function pinned(...kinds: string[]): Surface {
  return new Map([...PIN].filter(([subject]) => kinds.includes(subject.split(" ")[0])));
}

export function parseItem(item: string) {
  const [name, type = ""] = item.replace(/!$/, "").split(":");
  return { item, name, types: type.split("|"), required: item.endsWith("!") };
}

/** One message for each difference. */
export function differences(before: Surface, now: Surface): string[] {
  const breaks = (what) => `This breaks users: ${what}. Restore it, and leave test/interface.txt as it is`;
  const adds = (what) => `New: ${what}; add it to the pin, test/interface.txt`;
  const found = [...before.keys()].filter((subject) => !now.has(subject)).map((gone) => breaks(`${gone} is gone`));
  for (const [subject, items] of now) {
    if (!before.has(subject)) {
      found.push(adds(`"${items.length > 0 ? `${subject} = ${items.join(" ")}` : subject}"`));
      continue;
    }
    const [olds, news] = [before.get(subject).map(parseItem), items.map(parseItem)];
    for (const old of olds) {
      if (!news.some(({ name }) => name === old.name)) found.push(breaks(`${subject} has lost ${old.item}`));
    }
    for (const { item, name, types, required } of news) {
      const old = olds.find((each) => each.name === name);
      if (!old) {
        found.push(required ? breaks(`${subject} now requires ${item}`) : adds(`${item} in "${subject}"`));
        continue;
      }
      const lost = old.types.some((type) => !types.includes(type));
      const gained = types.some((type) => !old.types.includes(type));
      const change = `${item} in "${subject}", which was ${old.item}`;
      // An input may come to take more, but a reader of a result is not ready for another type.
      if (lost || (required && !old.required) || (gained && subject.startsWith("result "))) found.push(breaks(change));
      else if (gained || required !== old.required) found.push(adds(change));
    }
  }
  return found;
}

/**
 * The fields of some JSON values, with a subject for each nested object. `keyedByData` names the objects whose keys
 * are data, such as languages, and not fields.
 */
export function shapeOf(subject: string, values: unknown[], keyedByData: string[] = []): Surface {
  const objects = new Map<string, Map<string, Set<string>>>();
  function typeOf(value, path) {
    if (value === null) return ["null"];
    if (Array.isArray(value)) return value.flatMap((entry) => typeOf(entry, `${path}[]`)).map((type) => `${type}[]`);
    if (typeof value !== "object") return [typeof value];
    const fields = objects.get(path) ?? objects.set(path, new Map()).get(path);
    for (const [key, child] of Object.entries(value)) {
      const name = keyedByData.includes(path) ? "*" : key;
      const types = fields.get(name) ?? fields.set(name, new Set()).get(name);
      for (const type of typeOf(child, `${path}.${name}`)) types.add(type);
    }
    return ["object"];
  }
  const types = new Set(values.flatMap((value) => typeOf(value, "")));
  if (objects.size === 0) return new Map([[subject, [...types]]]);
  return new Map(
    [...objects].map(([path, fields]) => [
      `${subject} ${path}`.trim(),
      [...fields].map(([name, types]) => `${name}:${[...types].sort().join("|") || "[]"}`),
    ]),
  );
}
