/** `sextant graph`: a picture of the project, or of what surrounds a file or a symbol. */

import { statSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { defineCommand } from "citty";
import { messageOf, SextantError, UsageError } from "../../base/errors.ts";
import { realLocation, within } from "../../project/disk.ts";
import type { Call } from "../../query/call.ts";
import { GraphView } from "../../query/graph/view.ts";
import type { Picture } from "../../query/picture/picture.ts";
import { chainPicture, folderPicture, neighbourhood } from "../../query/picture/subjects.ts";
import { viewOf } from "../../query/picture/view.ts";
import { parseTarget } from "../../query/symbols/dependency-target.ts";
import { chainsBetween, parseEnds } from "../../query/trace/trace.ts";
import { writeOutput } from "../../setup/config/output.ts";
import { dot, mermaid } from "../../tools/picture/diagrams.ts";
import { page } from "../../tools/picture/html.ts";
import { log } from "../log.ts";
import { print } from "../output.ts";
import { QUERY_FLAGS, query } from "../query.ts";

const FORMATS = ["mermaid", "dot", "html", "json"];
const FORMAT_OF: Record<string, string> = {
  ".dot": "dot",
  ".gv": "dot",
  ".html": "html",
  ".htm": "html",
  ".json": "json",
};

export const graph = defineCommand({
  meta: { name: "graph", description: "Draw the project by folder, or the neighbours of a file or symbol" },
  args: {
    target: {
      type: "positional",
      required: false,
      description: "A folder, file, symbol or pkg:name (default: the project)",
    },
    to: { type: "string", valueHint: "symbol", description: "Draw the chains from the target to this symbol or route" },
    format: {
      type: "string",
      valueHint: "name",
      description: "mermaid, dot or html (default: by --output's extension, else mermaid)",
    },
    output: { type: "string", valueHint: "file", description: "Write to this file instead of printing" },
    ...QUERY_FLAGS,
  },
  run: ({ args }) => {
    const format = formatOf(args);
    return query({ project: args.project }, async (context) => {
      const subject = args.to === undefined ? subjectOf(context, args.target) : chainsOf(context, args.target, args.to);
      const picture = await context.workspace.query(context.notes, (db) => subject(new GraphView(db)));
      if (picture.links.length === 0) log.info(`No ${picture.relation} were found to draw.`);
      const text = render(picture, format);
      if (args.output === undefined) print(text);
      else save(args.output, text);
      return { text: "" };
    });
  },
});

function formatOf({ format, output = "", json }: { format?: string; output?: string; json?: boolean }): string {
  if (json && format !== undefined) throw new UsageError("Give either --json or --format");
  if (format === undefined) return json ? "json" : (FORMAT_OF[extname(output).toLowerCase()] ?? "mermaid");
  if (FORMATS.includes(format)) return format;
  throw new UsageError(`Cannot use "${format}" for --format: give mermaid, dot or html`);
}

function subjectOf(call: Call, target: string | undefined): (graph: GraphView) => Picture {
  const { root } = call.workspace;
  const folder = target === undefined ? "" : folderNamed(root, target);
  if (folder !== undefined) return (view) => folderPicture(view, folder || basename(root), folder && `${folder}/`);
  const find = parseTarget(call, target!);
  return (view) => neighbourhood(view, target!, find(view));
}

function chainsOf(call: Call, from: string | undefined, to: string): (graph: GraphView) => Picture {
  if (from === undefined) throw new UsageError("Cannot use --to alone: give the symbol or route to start from as well");
  const find = parseEnds(call, from, to);
  return (view) => chainPicture(`${from} → ${to}`, chainsBetween(find(view), call.workspace.root));
}

/** Relative to the root. As with files, the current folder is tried first. */
function folderNamed(root: string, given: string): string | undefined {
  for (const path of [resolve(given), resolve(root, given)]) {
    try {
      const folder = statSync(path).isDirectory() ? within(root, realLocation(path)) : undefined;
      if (folder !== undefined) return folder;
    } catch {
      // A symbol's name need not be a valid path.
    }
  }
  return undefined;
}

function render(picture: Picture, format: string): string {
  if (format === "html") return page(picture);
  if (format === "json") return `${JSON.stringify(picture)}\n`;
  const { boxes, frames, arrows } = viewOf(picture, new Set(picture.open));
  const drawn = arrows.filter(({ minor }) => !minor);
  if (drawn.length < arrows.length) {
    log.info(`Drew the ${drawn.length} main arrows of ${arrows.length}; --format html has them all.`);
  }
  const aside = picture.items.flatMap(({ aside, label, detail }) =>
    aside ? `${label.toLowerCase()} (${detail})` : [],
  );
  if (aside.length > 0) log.info(`Left out ${aside.join(", ")}; --format html has a switch for them.`);
  return (format === "dot" ? dot : mermaid)(picture, { boxes, frames, arrows: drawn });
}

function save(path: string, text: string): void {
  try {
    const note = writeOutput(path, text);
    if (note) log.warn(note);
  } catch (error) {
    throw new SextantError(`Cannot write "${path}": ${messageOf(error)}; give --output a file in a writable folder`);
  }
  log.info(`Wrote ${path}`);
}
