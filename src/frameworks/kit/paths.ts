/** Reads the notations in which frameworks write a route's path, into the one of `src/facts/routing.ts`. */
import { HOLE } from "../../facts/facts.ts";

export type Notation =
  /** `/:id`, `/:id?`, `/:id(\d+)` and `/*rest`. */
  | "colon"
  /** `/{id}`, `/{id:int}`, `/{id?}`, `/{*rest}` and `/{rest...}`. */
  | "braces"
  /** `/<id>`, `/<int:id>` and `/<path:rest>`. */
  | "angles"
  | "regex";

const DIGITS = /^(int|long|integer|number|\\\\?d[+*]?|\[0-9\][+*]?)(:|$)/;
const REST = /^(path|\.[*+]\??)$/;

const READERS: Record<Notation, (path: string) => string> = {
  colon: (path) =>
    path
      .replace(/\{(\/?):(\w+)\}/g, "$1:$2?")
      .replace(/\{(\/?\*\w+)\}/g, "$1")
      .replace(
        /(?<!\\):(\w+)(?:\(((?:[^()]|\([^()]*\))*)\)|\{((?:[^{}]|\{[^{}]*\})*)\})?([?*+])?|\*+(\w*)/g,
        (...parts) => {
          const [, name, inParentheses, inBraces, mark, rest] = parts as (string | undefined)[];
          if (name === undefined) return `{${rest || "rest"}*}`;
          return parameter(name, inParentheses ?? inBraces, mark);
        },
      )
      .replace(/\\+:/g, ":"),
  braces: (path) =>
    path
      .replace(/\{\$\}$/, "")
      .replace(/\{(\*{0,2})\s*([\w-]*)(\.\.\.)?\s*((?:[^{}]|\{[^{}]*\})*)\}|(?<=\/)\*+$/g, (...parts) => {
        const [, stars, name, dots, tail = ""] = parts as (string | undefined)[];
        const constraint = tail.replace(/^[:<]\s*|>?(\?[\w-]*|=.*)?$/g, "");
        const isOptional = /(^|[\w>)])\?[\w-]*$|^=/.test(tail) && !REST.test(tail.slice(1));
        return parameter(name || "rest", constraint, name === undefined || stars || dots ? "*" : isOptional ? "?" : "");
      }),
  angles: (path) =>
    path.replace(/<(?:(\w+)(?:\(.*?\))?:)?(\w+)>/g, (_, converter, name) =>
      parameter(name, converter, converter === "path" ? "+" : ""),
    ),
  regex: (path) =>
    path
      .replace(/^\^|\\Z$|\$$/g, "")
      .replace(/\((?:\?P?<(\w+)>|\?:)?((?:\\.|\[(?:\\.|[^\]])*\]|[^()\\[]|\([^()]*\))*)\)\??/g, (whole, name, body) =>
        whole.startsWith("(?:") && whole.endsWith("?") ? "" : parameter(name ?? "value", body, ""),
      )
      .replace(/\.[*+]$/, "{rest*}")
      .replace(/\\(\W)|(\/)\?/g, "$1$2"),
};

/** A part that is not known takes any value. */
export function routePath(written: string, notation: Notation): string {
  return READERS[notation](written).replaceAll(HOLE, "{…}");
}

/** A part of a prefix that is not known is most often a setting that is empty by default. */
export function routePrefix(written: string | undefined, notation: Notation): string | undefined {
  return written === undefined ? undefined : routePath(written.replace(/^\/?\0/, ""), notation);
}

function parameter(name: string, constraint: string | undefined, mark: string | undefined): string {
  if (mark === "+" || (!mark && /^\.\+\??$/.test(constraint ?? ""))) return `{${name}+*}`;
  if (mark === "*" || REST.test(constraint ?? "")) return `{${name}*}`;
  return `{${name}${DIGITS.test(constraint ?? "") ? "#" : ""}${mark ?? ""}}`;
}
