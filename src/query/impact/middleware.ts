/** Code that may run for any request, whatever its route, and the tests that send one. */
import { Lines } from "../../base/lines.ts";
import { isCallable } from "../../facts/facts.ts";
import { isTestOrSupport } from "../../languages/purposes.ts";
import { currentText } from "../../project/recent-texts.ts";
import { allFiles } from "../../store/catalog.ts";
import { readMeta } from "../../store/meta.ts";
import { routingFiles } from "../../store/routing.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Use } from "../graph/references.ts";
import { type GraphView, linkingOf } from "../graph/view.ts";

/** Kinds of entry point. What a setting names is a backend, a policy or a supplier of templates' context. */
const AROUND_REQUESTS =
  /(middleware|filter|guard|interceptor|authenticator|(exception|authorization) handler|request hook|setting)$/;
const NAMED_SO = /[mM]iddleware|(Interceptor|Filter|ExceptionHandler|ControllerAdvice)\./;
/** A call of a test's client. */
const SENDS =
  /(?:(?:client|mvc)\.|(?:\$this|client|\))->)(?:get|post|put|patch|delete|request|perform)(?:Json|Async)?\(|^ +(?:get|post|put|patch|delete|visit) \S/im;

/** Where no framework's rules say so, a function that nothing calls is known by its path or its class. */
export function isMiddleware(graph: GraphView, symbol: SymbolRow, isCalled: boolean): boolean {
  if (graph.served.runnersOf(symbol).some(({ kind }) => AROUND_REQUESTS.test(kind))) return true;
  const { kind, file, qualified, language } = symbol;
  return !isCalled && isCallable(kind) && NAMED_SO.test(`${file} ${qualified}`) && !isTestOrSupport(file, language);
}

/** Also those that no route takes, and those whose URL is not known, of which there are no facts. */
export function requestsInTests({ db }: GraphView): Omit<Use, "confidence">[] {
  const root = readMeta(db, "root") ?? "";
  const routing = new Map(routingFiles(db).map(({ path, facts }) => [path, facts]));
  return allFiles(db).flatMap((file) => {
    const { path, language, skip } = file;
    if (skip || !linkingOf(language) || !isTestOrSupport(path, language)) return [];
    const known = routing.get(path)?.filter((fact) => fact.type === "request") ?? [];
    const text = (known.length === 0 && currentText(root, path)) || "";
    const at = text.search(SENDS);
    const sent = at < 0 ? known : [{ line: new Lines(text).lineAt(at), owner: 0 }];
    return sent.map(({ line, owner }) => ({ file, line, owner, role: "request" as const }));
  });
}
