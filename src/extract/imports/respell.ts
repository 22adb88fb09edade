/** Spells a path again after one of its ends has moved, most like the old spelling first. */
import { posix } from "node:path";
import { followPath, parentOf } from "../../base/folders.ts";
import { baseName } from "../../facts/keys.ts";
import type { Respelling } from "../../facts/moving.ts";

const ENTRY = /(^|\/)(_?index|init|default)\.[^/]+$/;
const RELATIVE = /^\.\.?(\/|$)/;
const COMPILED: Readonly<Record<string, string>> = { ".mts": ".mjs", ".cts": ".cjs", ".ts": ".js", ".tsx": ".js" };

export function isRelative(written: string): boolean {
  return RELATIVE.test(written);
}

/** `startsBeside` says that a path without leading dots may start from the importer's folder. */
export function pathSpellings(respelling: Respelling, startsBeside: boolean): string[] {
  const { written, importer, newImporter } = respelling;
  const forms = formsOf(respelling);
  if (!forms) return [];
  const { old, now } = forms;
  const isBeside = (startsBeside || isRelative(written)) && followPath(parentOf(importer), written) === old;
  const relative = now.map((path) => relativePath(newImporter, path, !startsBeside || written.startsWith("./")));
  if (isBeside) {
    // A path that takes a detour keeps it, if only its last name changes.
    const isRenamed = parentOf(importer) === parentOf(newImporter) && baseName(written) === baseName(old);
    const slash = written.endsWith("/") ? "/" : "";
    return now.map((path, at) =>
      isRenamed && parentOf(path) === parentOf(old) && path !== parentOf(newImporter)
        ? written.slice(0, -baseName(old).length) + baseName(path)
        : relative[at] + (path === parentOf(respelling.newTarget) ? slash : ""),
    );
  }
  if (old === now[0]) return [written];
  const anchored = anchorsOf(written, old).flatMap(({ prefix, base }) =>
    now.flatMap((path) => {
      if (path.startsWith(base)) return prefix + path.slice(base.length);
      if (/[$%`]/.test(prefix) && !prefix.startsWith("$lib")) return prefix + posix.relative(`/${base}`, `/${path}`);
      // Another folder of the same kind, such as a second `templates`.
      const at = `/${path}`.lastIndexOf(`/${baseName(base.slice(0, -1))}/`);
      return prefix === "" && at >= 0 ? path.slice(path.indexOf("/", at) + 1) : [];
    }),
  );
  return [...anchored, ...(startsBeside && !written.startsWith("/") ? relative : [])];
}

/** From a file to a path. */
export function relativePath(from: string, to: string, isDotted: boolean): string {
  const path = posix.relative(`/${parentOf(from)}`, `/${to}`) || ".";
  return isDotted && !isRelative(path) ? `./${path}` : path;
}

/** The target's path as the import abridges it, and the ways to abridge the new one. */
export function formsOf({ written, target, newTarget }: Respelling): { old: string; now: string[] } | undefined {
  const last = baseName(written);
  const extension = posix.extname(last);
  const compiled = (path: string): string => {
    const own = posix.extname(path);
    return withoutExtensions(path, 1) + (own === posix.extname(target) ? extension : (COMPILED[own] ?? own));
  };
  const plain = [0, 1, 2, 3].map((count) => (path: string) => withoutExtensions(path, count));
  const partial = plain.map((form) => (path: string) => form(path).replace(/(?<=^|\/)_(?=[^/]+$)/, ""));
  const form = [...plain, ...partial, compiled].find((one) => baseName(one(target)) === last);
  const stems = [plain[1]!, plain[2]!, plain[0]!].map((one) => one(newTarget));
  const folder = ENTRY.test(newTarget) ? [parentOf(newTarget)] : [];
  if (!form) return ENTRY.test(target) ? { old: parentOf(target), now: [...folder, ...stems] } : undefined;
  const isAbridged = form !== plain[0] && form !== compiled && !ENTRY.test(target);
  return { old: form(target), now: [...new Set([...(isAbridged ? folder : []), form(newTarget), ...stems])] };
}

function withoutExtensions(path: string, count: number): string {
  return count === 0 ? path : withoutExtensions(path.replace(/(?<=[^/])\.[^./]+$/, ""), count - 1);
}

/** The ways in which a spelling may be some prefix that stands for a folder, and then the rest of the path. */
function anchorsOf(written: string, path: string): { prefix: string; base: string }[] {
  const starts = [0, ...[...path.matchAll(/\//g)].map(({ index }) => index + 1)];
  const anchors = starts.flatMap((start) => {
    const prefix = written.slice(0, start - path.length);
    return written.endsWith(path.slice(start)) && !/[\w-]$/.test(prefix) ? { prefix, base: path.slice(0, start) } : [];
  });
  // An alias may stand for the folder itself.
  return [...anchors, { prefix: `${written}/`, base: `${path}/` }].slice(0, anchors.length || 1);
}
