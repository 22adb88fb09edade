/** Places the uses of a name for which the facts have no site, or none with an offset. */
import { spelledName } from "../../facts/expr.ts";
import { isType, Space, type Token } from "../../facts/facts.ts";
import type { Naming } from "../../facts/naming.ts";
import { callables } from "../../resolve/calls.ts";
import { namedBy } from "../../resolve/faults/lacks.ts";
import { memberMeanings } from "../../resolve/members.ts";
import { freeMeanings, targetMeanings } from "../../resolve/modules.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { NO_ENV } from "../../resolve/values.ts";
import { targetsIn } from "../targets.ts";
import { declaredIn, idOf, passesOn } from "./aliases.ts";
import { membersMeetingIn } from "./heirs.ts";
import { type Holder, type Id, isInString, isUnclaimed, type Occurrence, wordOf } from "./holders.ts";

/** `r` has begun the holder's file. */
interface Reading {
  r: Resolver;
  holder: Holder;
  word: string;
  naming: Naming;
}

/** How far below the line of a framework's use its name may stand, as in a list of callbacks. */
const LINES_BELOW = 8;
const CALLEE = /(\p{ID_Continue}+)(?:<[^()]*>|\[[^()]*\])?\s*$/u;

export function readOwnFields({ r, holder: { occurrences, parsed }, word, naming }: Reading): void {
  for (const occurrence of occurrences.filter(({ token }) => token && naming.namesOwnField?.(token))) {
    const { line } = occurrence;
    const owner = parsed!.symbols.findLast(({ kind, start, end }) => isType(kind) && start <= line && line <= end);
    const type = r.units.current.code.declarations.find(({ key }) => key === owner?.key);
    r.startSite();
    occurrence.follows = new Set((type ? membersMeetingIn(r, type, word).slice(0, 1) : []).map(idOf));
  }
}

/**
 * `Order(total=1)` names a field, unless the constructor has a parameter of its own by that name. `fieldParameters` has
 * those that are fields, as `file line`.
 */
export function readNamedArguments(
  { r, holder: { occurrences, lines }, word, naming }: Reading,
  fieldParameters: Set<string>,
): void {
  const keys = occurrences.filter(
    (one) => isUnclaimed(one) && naming.namedArgument?.test(one.token?.nodes[1]?.type ?? ""),
  );
  if (keys.length === 0) return;
  const calls = r.units.current.code.sites.filter(({ expr }) =>
    expr.args.some(({ op, name }) => op === "named" && name === word),
  );
  for (const occurrence of keys) {
    const list = occurrence.token!.nodes.slice(2).find(({ start }) => lines.text[start] === "(");
    const opening = list ? lines.lineAt(list.start) : 0;
    const callee = list && CALLEE.exec(lines.text.slice(lines.startOf(opening), list.start))?.[1];
    const site = calls.find(({ line, expr }) => line === opening && spelledName(expr) === callee);
    if (!site) continue;
    r.startSite(site.build);
    const value = r.evaluate(site.expr.of);
    const parameters = callables(r, value).flatMap(({ overloads }) => overloads.flatMap((one) => one.parameters));
    const parameter = parameters.find(
      ({ name, file, line }) => name === word && !fieldParameters.has(`${file} ${line}`),
    );
    const members = declaredIn(value.kind === "type" ? memberMeanings(r, value.of, word, Space.variable) : []);
    const fields = members.filter(
      ({ file, line, form }) =>
        form === "variable" && (!parameter || (parameter.file === file && parameter.line === line)),
    );
    occurrence.follows = new Set(fields.map(idOf));
    if (parameter) occurrence.verdict = "other";
  }
}

/** `<Row title="a">` names a member of what the component takes. */
export function readAttributes({ r, holder: { occurrences, lines }, word }: Reading): void {
  for (const occurrence of occurrences.filter(isUnclaimed)) {
    const [own, attribute, element] = occurrence.token?.nodes ?? [];
    if (own?.type !== "property_identifier" || attribute?.type !== "jsx_attribute" || !element) continue;
    const tag = /^<([\p{ID_Continue}$.-]*)/u.exec(lines.text.slice(element.start, own.start))?.[1] ?? "";
    if (/^[a-z][^.]*$/.test(tag)) occurrence.verdict = "other";
    const opening = lines.lineAt(element.start);
    const site = r.units.current.code.sites.find(
      (one) => one.line === opening && spelledName(namedBy(one)) === wordOf(tag),
    );
    if (!site || occurrence.verdict) continue;
    r.startSite(site.build);
    const taken = callables(r, r.evaluate(namedBy(site))).flatMap(({ overloads }) =>
      overloads.flatMap(({ parameters: [props] }) => (props?.type ? r.typed(props.type) : [])),
    );
    const members = declaredIn(taken.flatMap((props) => memberMeanings(r, props, word, Space.any)));
    // The members of a union are tied by nothing else.
    if (members.length === 1) occurrence.asKey = new Set(members.map(idOf));
  }
}

export function readRepeats({ r, holder: { occurrences, lines, parsed }, word, naming }: Reading): void {
  const unread = ({ start }: Occurrence): Token => ({ start, end: start + word.length, isComment: false, nodes: [] });
  const listed = occurrences.filter(
    (one) => isUnclaimed(one) && naming.repeatsOwn?.(one.token ?? unread(one), lines.text),
  );
  if (listed.length === 0) return;
  const unit = r.units.current;
  r.startSite();
  const named = parsed!.symbols.filter(({ name, kind }) => name === word && kind !== "field");
  const outermost = named.filter(({ parent }) => parent < 0);
  const aliases = unit.named(word).filter(({ container, form }) => !container && form === "alias");
  const handedOn = aliases.filter((alias) => passesOn(r, alias));
  const meanings = aliases.length > 0 ? r.bind(handedOn, NO_ENV, Space.any) : freeMeanings(r, unit, word, Space.any);
  for (const occurrence of listed) {
    const around = named.filter(({ end, kind }) => kind === "function" && end >= occurrence.line).slice(0, 1);
    const symbols = outermost.length > 0 || aliases.length > 0 || isInString(occurrence) ? outermost : around;
    const meant = symbols.length > 0 ? symbols.map(({ key }) => ({ file: unit.id, key })) : declaredIn(meanings);
    occurrence.follows = new Set(meant.map(idOf));
    if (meant.length === 0 && aliases.length > 0) occurrence.verdict = "other";
  }
}

/** The path of an import may pass through a type, as it does on the way to a nested one. Or else it names modules. */
export function readImportPaths({ r, holder: { occurrences, lines }, word }: Reading): void {
  const unit = r.units.current;
  const { linking, path, code } = unit;
  const implied = code.sites.flatMap((site) => {
    const named = namedBy(site);
    const path = named.op === "member" ? named.of! : named;
    return path.op === "module" && code.imports[path.importNumber]!.line === 0
      ? { ...code.imports[path.importNumber]!, line: site.line }
      : [];
  });
  for (const request of [...code.imports, ...implied]) {
    const { module, line } = request;
    const at = line > 0 && module.includes(word) ? lines.slice(line).indexOf(module) : -1;
    const start = lines.startOf(line) + at;
    const inPath = at < 0 ? [] : occurrences.filter((one) => one.start >= start && one.start < start + module.length);
    for (const occurrence of inPath.filter(isUnclaimed)) {
      const prefix = {
        ...request,
        module: module.slice(0, occurrence.start - start + word.length),
        name: implied.includes(request) ? request.name : "",
      };
      const isPath = isInString(occurrence) && module.includes("/");
      r.startSite();
      const target = isPath ? undefined : linking.resolveImport(prefix, path, r.units.project(linking));
      const meanings = targetMeanings(r, target, unit, Space.any);
      occurrence.follows = new Set(declaredIn(meanings).flatMap((one) => (wordOf(one.name) === word ? idOf(one) : [])));
      if (isPath || (target && "package" in target) || meanings.some(({ kind }) => kind === "module"))
        occurrence.verdict = "other";
    }
  }
}

/** A type in a comment's tag means what the file's code would by that name. */
export function readDocumentedTypes({ r, holder: { occurrences, lines }, word, naming }: Reading): void {
  const unit = r.units.current;
  for (const occurrence of occurrences.filter(({ token }) => token?.isComment)) {
    const before = lines.text.slice(lines.startOf(occurrence.line), occurrence.start);
    if (!naming.beforeDocumentedType?.test(before) || /^[\\(]/.test(lines.text[occurrence.start + word.length] ?? ""))
      continue;
    const written = /[\w\\]*$/.exec(before)![0].replace(/^\\?/, "\\") + word;
    r.startSite();
    const meant = unit.code.imports.flatMap(({ module }, index) => {
      if (!`\\${module}`.endsWith(written)) return [];
      const types = declaredIn(targetMeanings(r, r.units.resolveImport(unit, index), unit, Space.any));
      return types[0]?.form === "class" ? idOf(types[0]) : module;
    });
    if (new Set(meant).size === 1) occurrence.follows = new Set(meant);
  }
}

/** A symbol's name may stand after its body, as in `typedef struct {} job`, or be the key that it is taken by. */
export function readDefinitions({ r, holder: { occurrences, parsed, original }, word, naming }: Reading): void {
  for (const { name, key, offsets } of parsed!.symbols) {
    if (!offsets || offsets.name || name !== word) continue;
    const id = idOf({ file: r.units.current.id, key });
    const inside = occurrences.filter(({ start }) => start >= offsets.span.start && start < offsets.span.end);
    if (inside.some(({ asKey }) => asKey.has(id))) continue;
    const short = inside.find(({ token }) => token && naming.longhand?.(token, original));
    const last = inside.at(-1);
    (short ?? (last && isUnclaimed(last) && !isInString(last) ? last : undefined))?.follows.add(id);
  }
}

/** Frameworks and scanners know only the line of a use. It is placed if nothing else there could be it. */
export function readLines(
  { r, holder: { occurrences, lines }, word }: Reading,
  isOpen: (line: number, id: Id) => boolean,
): void {
  const open = occurrences.filter((one) => isUnclaimed(one) || (one.verdict === "unknown" && !one.defines));
  if (open.length === 0) return;
  const claimed = new Set<Occurrence>();
  for (const { line, target } of targetsIn(r.units, r.units.current)) {
    const id = idOf(target);
    // A decorator's route leads to the definition below it, whatever its strings say.
    const isDecorator = occurrences.some(
      (one) => one.defines && one.follows.has(id) && one.defines.start <= line && line <= one.line,
    );
    if (isDecorator || !isOpen(line, id)) continue;
    const near = open.filter((one) => one.line >= line && one.line <= line + LINES_BELOW && !claimed.has(one));
    // A route's path often repeats the name of its handler.
    const spelling = near.filter((one) => one.line === line);
    const onLine = spelling.length > 1 ? spelling.filter(({ start }) => !isInUrl(lines.text, start, word)) : spelling;
    const isSpelled = occurrences.some((one) => one.line === line && (one.follows.has(id) || one.asKey.has(id)));
    const places = onLine.length > 0 || isSpelled ? onLine : near.slice(0, 1).filter((one) => !one.verdict);
    // Without a grammar, one line's uses are one edge.
    if (places.length > 1 && places.some(({ token }) => token)) continue;
    for (const place of places) {
      place.follows.add(id);
      if (place.line !== line) claimed.add(place);
    }
  }
}

function isInUrl(text: string, start: number, word: string): boolean {
  return text[start - 1] === "/" || text[start + word.length] === "/";
}
