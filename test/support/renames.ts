/** Renames a symbol in a project that is held in memory. */
import { expect } from "bun:test";
import { editedText } from "../../src/edit/plan.ts";
import { planRename } from "../../src/edit/rename/plan-rename.ts";
import { runJob } from "../../src/index/jobs.ts";
import { NO_FACTS, overlay } from "../../src/resolve/overlay.ts";
import { dedent, extractAll } from "./memory.ts";

/** `pick` finds the symbol among those of the file at `path`. */
export async function planned(files, path, pick, name) {
  const { changes, facts } = await extractAll(files);
  const source = overlay(NO_FACTS, changes);
  const symbol = facts.get(path).symbols.find(pick);
  return planRename({ path, language: changes.get(path).language, symbol }, name, {
    holders: [...changes].map(([path, { text, language }]) => {
      return { original: { path, text }, language, mayUse: true, isGenerated: path.startsWith("generated/") };
    }),
    parse: (path, text, language, detail) =>
      runJob({ type: "outline", path, size: text.length, extensions: {}, text, language, packs: true, ...detail }),
    snapshot: async (body) =>
      body({
        facts: source,
        usersOf: () => Object.keys(files),
        related: () => [],
        affected: () => Object.keys(files).filter((path) => !path.startsWith("generated/")),
        linesUsing: () => () => undefined,
        namingRoutes: () => ({ names: [], lines: new Map() }),
        hidden: () => [],
      }),
  });
}

/** `address` is `path#Qualified`. Gives the files afterwards, and the lines that were left, as `path:line kind`. */
async function renamed(files, address, name) {
  const [path, qualified] = address.split(/#(.*)/);
  const { edits, unproven } = await planned(files, path, (symbol) => symbol.qualified === qualified, name);
  const after = { ...files };
  for (const edit of edits) {
    delete after[edit.original.path];
    after[edit.movedTo ?? edit.original.path] = editedText(edit);
  }
  return { files: after, left: unproven.map(({ file, line, kind }) => `${file}:${line} ${kind}`) };
}

/**
 * Texts and paths mark what must change as `«old»`, or as `«old|new»` where more is written than the new name. The
 * reverse must give the first files back.
 */
export async function checkRename(marked, address, name, left = []) {
  const version = (pick) =>
    Object.fromEntries(
      Object.entries(marked).map((entry) => entry.map((text) => dedent(text).replace(/«(.*?)(?:\|(.*?))?»/g, pick))),
    );
  const [before, after] = [version((_, old) => old), version((_, __, now = name) => now)];
  const [from, to] = [(_, old) => old, (_, __, now = name) => now].map((pick) =>
    address.replace(/«(.*?)(?:\|(.*?))?»/g, pick),
  );
  expect(await renamed(before, from, name)).toEqual({ files: after, left });
  expect((await renamed(after, to, /«([^«|]*)»[^«]*$/.exec(address)[1])).files).toEqual(before);
}

export function refusalOf(files, address, name) {
  const texts = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, dedent(text)]));
  return renamed(texts, address, name).then(
    () => "accepted",
    ({ message }) => message,
  );
}
