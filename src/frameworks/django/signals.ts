/** Django's signals: sending one, or saving or deleting a model, runs the receivers that are connected to it. */
import { local, register, tuple } from "../../facts/expr.ts";
import { type Code, Declaration, type Expr, Space, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import { argumentOf, calleeOf, callsIn, nameOf } from "../kit/calls.ts";
import { decorationsIn, derivesFrom } from "../kit/decorators.ts";
import { MODEL, modelFor } from "./models.ts";

const RECEIVERS = "django signal";
const SIGNAL = /^django\.(.*\.)?(Signal|signals\.\w+)$/;
const SAVES = /^a?(save|create|(get|update)_or_create)$/;

interface Connection {
  signal: Expr;
  receiver: Expr;
  sender: Expr;
}

export function connectionsIn(file: CodeFile): Connection[] {
  const connections: Connection[] = [];
  for (const { mark, callee, target } of decorationsIn(file)) {
    const given = mark.op === "call" && nameOf(callee) === "receiver" ? argumentOf(mark, 0, "signal") : undefined;
    for (const signal of !given ? [] : /^(list|tuple)$/.test(given.op) ? given.args : [given])
      connections.push({ signal, receiver: local(target), sender: argumentOf(mark, -1, "sender") ?? UNKNOWN });
  }
  for (const { expr } of callsIn(file)) {
    const { op, name, of } = calleeOf(expr);
    const receiver = op === "member" && name === "connect" ? argumentOf(expr, 0, "receiver") : undefined;
    if (receiver) connections.push({ signal: of!, receiver, sender: argumentOf(expr, 1, "sender") ?? UNKNOWN });
  }
  return connections;
}

/** Signals may share a name, so each connection is registered whole, for the sender to check. */
export function registerReceivers(file: CodeFile): void {
  for (const { signal, receiver, sender } of connectionsIn(file)) {
    const connection = new Declaration("", "variable", Space.any);
    connection.value = tuple([signal, receiver, sender]);
    const name = declaredName(signal, file.code);
    const [own, other] = sender.op === "local" ? sender.declarations : [];
    register(file.code, RECEIVERS, name, local(connection));
    // Only a class that is declared right here is sure to go by the name that is written.
    register(file.code, RECEIVERS, `${name} ${own?.form === "class" && !other ? own.name : ""}`, local(connection));
  }
}

export function isSignal(value: Expr, program: Program): boolean {
  return program.libraryTypesOf(value).some((type) => SIGNAL.test(type));
}

export function signalUses(file: CodeFile, program: Program): ImplicitUse[] {
  return callsIn(file).flatMap(({ expr, owner, line }) =>
    receiversOf(expr, file, program).map((target): ImplicitUse => ({ owner, line, target, role: "call" })),
  );
}

function receiversOf(call: Expr, file: CodeFile, program: Program): Declaration[] {
  const { op, name, of } = calleeOf(call);
  if (op !== "member") return [];
  if (/^a?send(_robust)?$/.test(name)) {
    if (!isSignal(of!, program)) return [];
    const holder = program.holderOf(of!);
    const given = argumentOf(call, 0, "sender");
    const sender = given?.op === "typeof" ? undefined : given && program.definitionOf(given);
    return connected(
      holder?.name ?? declaredName(of!, file.code),
      holder,
      sender?.form === "class" ? sender : undefined,
      program,
    );
  }
  const event = SAVES.test(name) ? "save" : /^a?delete$/.test(name) ? "delete" : undefined;
  const model =
    event && program.classOf(name.includes("create") && of!.op === "member" && of!.name === "objects" ? of!.of! : of!);
  if (!model || !derivesFrom(model, MODEL, program)) return [];
  const saved = name.includes("create") ? program.membersOf(model).filter((member) => member.name === "save") : [];
  return [
    ...saved.slice(0, 1),
    ...["pre", "post"].flatMap((when) => connected(`${when}_${event}`, undefined, model, program)),
  ];
}

/** `holder` is undefined for one of Django's own signals, and `sent` where the sender is not known. */
function connected(
  name: string,
  holder: Declaration | undefined,
  sent: Declaration | undefined,
  program: Program,
): Declaration[] {
  const listening = (key: string): Declaration[] =>
    program.once(`${RECEIVERS} ${key} ${holder?.file} ${holder?.line} ${sent?.file} ${sent?.name} ${sent?.line}`, () =>
      program.registeredAs(RECEIVERS, key, sent && filesListening(key, sent, program)).flatMap(({ value }) => {
        const [signal = UNKNOWN, receiver = UNKNOWN, sender = UNKNOWN] = value?.args ?? [];
        if (sent && sender.op !== "unknown" && modelFor(sender, "", program) !== sent) return [];
        return (program.holderOf(signal) === holder && program.definitionOf(receiver)) || [];
      }),
    );
  return (sent ? [`${name} ${sent.name}`, `${name} `] : [name]).flatMap(listening);
}

/** Where the receivers of one sender may be, so that each save need not ask about every other model's. */
function filesListening(key: string, sent: Declaration, program: Program): string[] | undefined {
  if (!key.endsWith(" ")) return undefined;
  const idOf = (model: Declaration | undefined): string => `${model?.file} ${model?.name}`;
  const bySender = program.shared(`${RECEIVERS} ${key}`, (whole) => {
    const connections = whole.registeredAs(RECEIVERS, key).map((connection) => {
      const sender = connection.value?.args[2] ?? UNKNOWN;
      return { path: whole.pathOf(connection), id: sender.op === "unknown" ? "" : idOf(modelFor(sender, "", whole)) };
    });
    return Map.groupBy(connections, ({ id }) => id);
  });
  return [...new Set([idOf(sent), ""].flatMap((id) => bySender.get(id) ?? []).map(({ path }) => path))].sort();
}

/** The name that an import was taken by. */
function declaredName(value: Expr, code: Code): string {
  const source = value.op === "local" ? value.declarations[0]!.type : undefined;
  return (source?.op === "module" && code.imports[source.importNumber]?.name) || nameOf(value);
}
