/**
 * What one file says about serving and sending requests.
 *
 * A route's whole path comes from several files, so each gives only its own part, and `src/resolve/routing` joins them.
 * A path has parameters as `{name}`. A mark may follow the name: `#` for digits, `?` if it may be left out, and `*`
 * for the rest of the path, which after `+` cannot be empty.
 *
 * @module
 */
import { HOLE } from "./facts.ts";

export interface SymbolAt {
  file: number;
  key: number;
}

/** Any text that stands for one router in every file. It holds no line, since other files' lines may be stale. */
export type RouterId = string;

/** The application itself, for frameworks whose routes need no router. */
export const ROOT: RouterId = "";
export const ANY_METHOD = "*";

/** What a handler takes, where a path's parameters are passed to it by name. */
export interface Signature extends SymbolAt {
  names: string[];
  required: string[];
  takesAny?: boolean | undefined;
  /** Nothing is known to stand between the framework and the handler, and a misfit is an error. */
  isCertain?: boolean | undefined;
  /** It asks the path for its `names`, and gets no other. */
  picks?: boolean | undefined;
  /** The path may spell them in snake case. */
  takesSnakeCase?: boolean | undefined;
}

export interface Endpoint {
  type: "endpoint";
  router: RouterId;
  /** In upper case, or `ANY_METHOD`. */
  method: string;
  path: string;
  line: number;
  handler: SymbolAt | undefined;
  /** Where the handler is a class: its members that serve each method. */
  servedBy?: (SymbolAt & { method: string })[] | undefined;
  /** The framework finds the handler by a string or a convention, and makes the object that it runs on. */
  isLookedUp?: boolean | undefined;
  /** It asks for a handler that is not there, and that nothing unseen can supply. */
  isUnserved?: boolean | undefined;
  signatures?: Signature[] | undefined;
  /** By which code may ask for its URL. */
  name?: string | undefined;
  /** That name ends with its handler's, for want of one of its own. */
  isNamedForHandler?: boolean | undefined;
  ignoresCase?: boolean | undefined;
  /** A URL may add an extension, such as `.json`. */
  takesFormat?: boolean | undefined;
  /** It is a route only if its router is known to be served. Otherwise one that is not is listed without a prefix. */
  needsRoot?: boolean | undefined;
  /** What its handler would be as a router. If that has routes, they are listed in its place. */
  unless?: RouterId | undefined;
}

interface Prefixes {
  prefix?: string | undefined;
  /** Goes before the names of the routes, with its own separator. */
  namePrefix?: string | undefined;
}

/** A router's own prefixes, and whether it is an application, which is served without being mounted. */
export interface Router extends Prefixes {
  type: "router";
  id: RouterId;
  isRoot?: boolean | undefined;
  /** A function makes it, anew for each caller. */
  isFresh?: boolean | undefined;
}

export interface Mount extends Prefixes {
  type: "mount";
  parent: RouterId;
  child: RouterId;
  /** Each prefix that is given here takes the place of the child's own. */
  replaces?: boolean | undefined;
  /** It counts only if the parent is served, and no other mount serves the child. */
  isFallback?: boolean | undefined;
}

/** Two names of one router, such as a variable and the call that it holds. */
interface SameRouter {
  type: "same";
  ids: [RouterId, RouterId];
  /** They are a call and its function's result, and stay apart if that `isFresh`. */
  isCall?: boolean | undefined;
}

export interface Request {
  type: "request";
  /** The key of the symbol that sends it, or 0 for the file. */
  owner: number;
  line: number;
  /** Undefined if it is not known. */
  method: string | undefined;
  /** A path, with a `HOLE` for each unknown part. One at the start is the project's own server, and perhaps a prefix. */
  url?: string | undefined;
  /** It is made, but is not seen to be sent. */
  mayBeUnsent?: boolean | undefined;
  /** A service sends it to another, so the routes beside it are no likelier than any others. */
  isOutbound?: boolean | undefined;
  /** A route's whole name, in place of a URL. */
  name?: string | undefined;
  /** The names under which it gives the parameters of that route. */
  parameters?: string[] | undefined;
}

/** Something that a framework runs, though no code calls it. */
export interface EntryPoint {
  type: "entry";
  target: SymbolAt;
  /** What the framework calls it, such as "Celery task". */
  kind: string;
}

export type Serving = Endpoint | Router | Mount | SameRouter | EntryPoint;
export type RoutingFact = Serving | Request;

/** An endpoint with every prefix applied. `file` is where it is declared. */
export interface Route extends Omit<Endpoint, "type" | "router" | "needsRoot" | "unless"> {
  file: number;
  filePath: string;
}

/** A path as it is shown, without its marks. */
export function shownPath(path: string): string {
  return path.replace(/[#?*+]+\}/g, "}");
}

/** Without those that have no name in the source, and so one of these. */
export function parametersOf(path: string): string[] {
  return (path.match(/(?<=\{)\w+/g) ?? []).filter((name) => !/^(value|rest|language)$/.test(name));
}

export function joinPaths(prefix: string, path = ""): string {
  return path === "" ? prefix : `${prefix.replace(/\/+$/, "")}/${path.replace(/^\/+/, "")}`;
}

const ORIGIN = /^(?:[a-z\0]+:)?\/\/([^/?#]*)/i;
const OWN_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|test(server)?)(:[\d\0]+)?$/i;
const UNKNOWN_HOST = /^\0[\0:\d]*$/;

/** Undefined for another host's URL. A relative URL lies below a base that is not known. */
export function ownPath(url: string): string | undefined {
  const [origin, host] = ORIGIN.exec(url) ?? [];
  if (host === undefined)
    return /^[/\0]/.test(url) ? url : /^[\w.]/.test(url) ? `${HOLE}/${url.replace(/^\.\//, "")}` : undefined;
  const path = url.slice(origin!.length) || "/";
  return OWN_HOST.test(host) ? path : UNKNOWN_HOST.test(host) ? HOLE + path : undefined;
}
