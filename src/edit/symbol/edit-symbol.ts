/** Replaces a symbol, inserts beside it or deletes it, and says what that breaks before anything is written. */
import { UsageError } from "../../base/errors.ts";
import { cut, echo } from "../../base/format.ts";
import { Lines } from "../../base/lines.ts";
import { MASK, UNDECODED } from "../../base/placeholders.ts";
import { syntaxFor } from "../../extract/language.ts";
import { hasGeneratedHeader } from "../../index/terms/chunks.ts";
import { languageNamed } from "../../languages/detect.ts";
import { purposesOf } from "../../languages/purposes.ts";
import { maskSecrets } from "../../project/masking/mask.ts";
import type { Call } from "../../query/call.ts";
import type { Checked } from "../../query/check/check.ts";
import { findBodies } from "../../query/symbols/bodies.ts";
import type { LiveSymbol } from "../../query/symbols/live-symbols.ts";
import { carryOut } from "../apply.ts";
import { readOriginal } from "../originals.ts";
import { type FileEdit, Refusal } from "../plan.ts";
import { changesOf, checkUnwritten } from "../trial.ts";
import { editSymbolIn } from "./file-edit.ts";
import type { Action } from "./rewrite.ts";
import { cleanSource } from "./source.ts";

export interface EditRequest {
  name: string;
  file?: string | undefined;
  line?: number | undefined;
  action: Action;
  source?: string | undefined;
  force?: boolean | undefined;
  dryRun?: boolean | undefined;
}

/** How the caller says what a refusal advises. */
export interface Terms {
  force: string;
  line: string;
  delete: string;
}

export interface Edited {
  edits: FileEdit[];
  file: string;
  /** Its qualified name. */
  symbol: string;
  start: number;
  end: number;
  remarks: string[];
  checked: Checked;
}

const MAX_CANDIDATES = 20;
const SIGNATURE_CHARS = 80;

export function editSymbol(
  call: Call,
  request: EditRequest,
  terms: Terms,
): Promise<Edited & { diff: string | undefined }> {
  const isEmpty = (request.source ?? "").trim() === "";
  if (isEmpty && request.action !== "delete") {
    throw new UsageError(
      `Cannot edit ${echo(request.name)}: the source is empty; send some, or ${terms.delete} to delete it`,
    );
  }
  if (!isEmpty && request.action === "delete")
    throw new UsageError(`Cannot delete ${echo(request.name)} and write source too; leave out one`);
  return carryOut(call, request, () => plan(call, request, terms));
}

async function plan(call: Call, request: EditRequest, terms: Terms): Promise<Edited> {
  const { workspace } = call;
  const { action, force } = request;
  const {
    source: { path, language, lines },
    symbol,
    release,
  } = await theOne(call, request, terms);
  const refuse = (reason: string): Refusal => new Refusal(`Cannot edit ${echo(symbol.qualified)}: ${reason}`);
  if (release) throw refuse(`it belongs to the installed package ${release}, not to the project`);
  if (
    hasGeneratedHeader(lines) ||
    purposesOf(path, language).some((purpose) => purpose === "generated" || purpose === "lock")
  ) {
    throw refuse(`"${path}" is generated; change what it is made from`);
  }
  if (symbol.kind === "component" && action !== "replace")
    throw refuse(`it is the whole of "${path}"; name a symbol inside it`);
  const original = readOriginal(workspace.root, path);
  if (maskSecrets(original.text, path) !== lines.text) throw refuse(`"${path}" has just changed; read it again`);

  const source = cleanSource(request.source ?? "", path, symbol.kind === "section");
  const old = new Lines(original.text).slice(symbol.start, symbol.end);
  const adds = (mark: string): boolean =>
    source.split(mark).length > (action === "replace" ? old.split(mark).length : 1);
  if (adds(MASK))
    throw refuse(`the source holds ${MASK}, which would overwrite a secret; edit around that line by hand`);
  if (adds(UNDECODED))
    throw refuse(`the source holds ${UNDECODED}, the mark for bytes that are not UTF-8; send the real text`);
  if (source.includes("\0") && !old.includes("\0")) throw refuse("the source is not text; send it as UTF-8");

  const known = languageNamed(language);
  const asked = {
    action,
    source,
    force,
    forceAdvice: terms.force,
    offside: known && syntaxFor(known, path, lines.text)?.offside,
  };
  const { edits, remarks, start, end } = await editSymbolIn(original, symbol, asked, (text) =>
    workspace.parse(path, text, language, { offsets: true, layout: true, whole: true }),
  ).catch((error: unknown) => {
    // It may quote a name from the text that is not masked.
    throw error instanceof Refusal ? new Refusal(maskSecrets(error.message, path)) : error;
  });
  const checked = await checkUnwritten(call, await changesOf(workspace, edits));
  return {
    edits,
    file: path,
    symbol: symbol.qualified,
    start,
    end,
    remarks: remarks.map((remark) => maskSecrets(remark, path)),
    checked,
  };
}

/** Reading may guess, but an edit must not. */
async function theOne(call: Call, { name, file, line }: EditRequest, terms: Terms): Promise<LiveSymbol> {
  const { symbols, crowded } = await findBodies(call, { names: [name], file, line });
  const candidates = crowded[0]?.candidates ?? symbols.map(({ source, symbol }) => ({ ...symbol, file: source.path }));
  const [first] = candidates;
  if (candidates.length === 1 && first) {
    const given = name.trim();
    const isMiscased =
      given.toLowerCase().endsWith(first.name.toLowerCase()) &&
      !given.endsWith(first.name) &&
      !given.includes(`/${first.name.toLowerCase()}`);
    if (!isMiscased) return symbols[0]!;
    throw new Refusal(
      `Cannot edit "${echo(name)}": nothing is spelled so; did you mean ${first.file}#${echo(first.qualified)}?`,
    );
  }
  const rows = candidates
    .slice(0, MAX_CANDIDATES)
    .map(
      ({ file, qualified, start, end, signature }) =>
        `\n  ${file}#${echo(qualified)} ${start}-${end} ${cut(signature, SIGNATURE_CHARS)}`,
    );
  const rest = candidates.length > MAX_CANDIDATES ? `\n  ... ${candidates.length - MAX_CANDIDATES} more` : "";
  throw new Refusal(
    `Cannot edit "${echo(name)}": it matches ${candidates.length} symbols; name one as it is listed, with ${terms.line} for an overload:${rows.join("")}${rest}`,
  );
}
