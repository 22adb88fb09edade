/** Reads a URL that is only partly known, and judges by their names what its unknown parts are. */
import { literalIn } from "../../facts/expr.ts";
import { type Expr, HOLE } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import { calleeOf, nameOf } from "./calls.ts";

/** The name of a variable that holds a whole path. */
export const PATH = /^\$?(?!base|root)\w*(url|uri|path|endpoint|route|resource)$|^(input|href)$/i;

/** Unknown parts of a URL: a path that a caller is to give, and what may be the address of another service. */
const OPEN = "\uE000";
const FOREIGN = "\uE001";

/** The words of which the name of the project's own address is made, as in `VITE_API_BASE_URL`. */
const OWN_WORDS = new Set(
  `api app backend base config dev domain endpoint env get host hostname http local location next nuxt origin path port prefix
  process protocol public react root server site test ui uri url v vite vue web ws wss`.split(/\s+/),
);

/** The text of a URL, with marks for its unknown parts, which `completed` takes out. */
export function urlOf(value: Expr | undefined, program: Program): string | undefined {
  const unknownPart = (part: Expr): string => {
    const origin = program.originOf(part);
    if (origin.op === "call" || origin.op === "new") {
      const built = builtBy(origin, program);
      if (built) return built;
    }
    const names = namesBehind(origin, 0);
    const words = names.flatMap((name) => name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)).filter(Boolean);
    if (words.some((word) => !OWN_WORDS.has(word.toLowerCase()))) return FOREIGN;
    return PATH.test(names[0] ?? "") ? OPEN : HOLE;
  };
  return program.textOf(value, unknownPart);
}

/** What a value is called, and what it was trimmed or parsed from. */
function namesBehind(value: Expr | undefined, depth: number): string[] {
  if (!value || depth > 8 || value.op === "instance") return [];
  const behind = (part: Expr | undefined): string[] => namesBehind(part, depth + 1);
  const { op, of, name, args, declarations } = value;
  if (op === "union" || op === "text") return args.flatMap(behind);
  if (op === "typeof" || op === "narrow") return behind(of);
  if (op === "new") return behind(args[1] ?? args[0]);
  if (op === "call") return behind(TRIMS.test(of!.name) ? of!.of : calleeOf(value));
  if (op === "member" && /^(origin|href|host|hostname|protocol)$/.test(name)) return behind(of);
  const [local] = op === "local" ? declarations : [];
  return [nameOf(value), ...(local?.form === "variable" ? behind(local.value) : [])];
}

const TRIMS = /^(replace(All)?|slice|substring|trim(End)?|toString)$/;
const KEEPS_TEXT = /^(toString|String|str|encodeURI|trim)$/;
const BUILDS_URL = /(url|uri|path|route|query|params)(for|join)?$/i;

/** A function that cannot be folded, but is named for building a URL, is taken to add at most a base and a query. */
function builtBy(call: Expr, program: Program): string | undefined {
  const callee = calleeOf(call);
  const name = nameOf(callee);
  if (KEEPS_TEXT.test(name)) return urlOf(call.args[0] ?? callee.of, program);
  if (!BUILDS_URL.test(name)) return undefined;
  const [first, second] = call.args
    .slice(0, 2)
    .map((arg) => (literalIn(arg)?.op === "list" ? "" : urlOf(arg, program)));
  if (name === "URL")
    return second && first?.startsWith("/") ? joinedUrl(second.replace(/(?<=\w)\/(?!\/).*/, ""), first) : first;
  if (second?.startsWith("/")) return joinedUrl(first, second);
  return first?.startsWith("/") ? HOLE + first : first?.includes("/") ? first : undefined;
}

/** A path below a client's base. A whole URL needs none, and what starts unknown may be one. */
export function joinedUrl(base: string | undefined, path: string | undefined): string | undefined {
  if (!base || path === undefined || /^(\w+:)?\/\//.test(path)) return path;
  if (/^[\0\uE000\uE001]/.test(path)) return path;
  return `${base.replace(/\/$/, "")}/${path.replace(/^\//, "")}`;
}

/** Undefined if the path is still open, or lies below an address that is not the project's. */
export function completed(url: string | undefined): string | undefined {
  if (/^https:\/\/[\0\uE000]/.test(url ?? "")) return undefined;
  return /^(\w+:\/\/)?[\0\uE000]*\uE001|^[^?#]*\uE000[\0\uE001]*\/?([?#]|$)/.test(url ?? "")
    ? undefined
    : plainPath(url);
}

export function plainPath(url: string | undefined): string | undefined {
  return url?.replace(/[?#].*/s, "").replace(/[\0\uE000\uE001]+/g, HOLE);
}
