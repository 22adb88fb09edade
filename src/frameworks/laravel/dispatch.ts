/** What Laravel runs by a class or a name: listeners, jobs, mail, commands, middleware and policies. */
import { DIRECTIVE } from "../../../grammars/blade/language.ts";
import { instanceOf, local, memberOf, plainText, register } from "../../facts/expr.ts";
import { type Declaration, type Expr, HOLE, Space, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { callsIn, nameOf, receiverOf, textsOf } from "../kit/calls.ts";
import { handlersOf, subscribe } from "../kit/messages.ts";
import { classesNamed, firstParameterTypes, type Hooks, methodOf, shortName } from "../kit/php.ts";
import { callbackOf, writtenText } from "../kit/registrations.ts";
import { entriesOf, remember, remembered } from "./registries.ts";

const EVENTS = "laravel event";
const DISPATCHES = /^(dispatch(If|Unless|Sync|Now|AfterResponse|_sync|_now)?|event|broadcast|job)$/;
const ASKS_GATE = /^(authorize|can|cannot|cant|allows|denies|inspect)$/;

export const HOOKS: Hooks = [
  [/^Illuminate\\Console\\Command$/, "Laravel command", /^(handle|__invoke)$/],
  [/\/Listeners\//, "Laravel listener", /^(handle\w*|__invoke|subscribe|failed|shouldQueue)$/],
  [/^Illuminate\\Notifications\\Notification$/, "Laravel notification", /^(via|to[A-Z]\w*|shouldSend)$/],
  [/^Illuminate\\Mail\\Mailable$/, "Laravel mail", /^(build|envelope|content|attachments|headers)$/],
  [/\\ShouldQueue$|\/Jobs\//, "Laravel job", /^(handle|__invoke|failed|middleware|backoff|retryUntil|uniqueId|tags)$/],
  [/\\ShouldBroadcast(Now)?$/, "Laravel event", /^broadcast[A-Z]/],
  [/\/Middleware\//, "Laravel middleware", /^(handle|terminate)$/],
  [/\/Policies\//, "Laravel policy", /./],
  [/\/Observers\//, "Laravel observer", /(ed|ing)$/],
  [/^Illuminate\\.*ServiceProvider$/, "Laravel provider", /^(register|boot|provides|map)$/],
  [
    /^Illuminate\\.*\\FormRequest$/,
    "Laravel form request",
    /^(authorize|rules|messages|attributes|after|withValidator|\w+Validation)$/,
  ],
  [/^Illuminate\\Http\\Resources\\/, "Laravel resource", /^(toArray|with|withResponse)$/],
  [
    /^Illuminate\\Database\\.*(Migration|Seeder|Factory)$/,
    "Laravel database class",
    /^(up|down|run|definition|configure)$/,
  ],
  [
    /^Illuminate\\Database\\Eloquent\\Model$|\\Auth\\User$/,
    "Eloquent hook",
    /^(boot|booted|casts|[gs]et\w+Attribute)$/,
  ],
  [/^Illuminate\\View\\Component$/, "Blade component", /^(render|shouldRender)$/],
  [/^Illuminate\\Foundation\\Console\\Kernel$/, "Laravel schedule", /^(schedule|commands)$/],
];

export function registerHandlers(file: CodeFile): void {
  const { code, path } = file;
  const method = (type: Expr, name: string): Expr => memberOf(instanceOf(type), name, Space.function);
  const listener = (value: Expr, owner: number): Expr => {
    if (value.op === "module") return method(value, "handle");
    const isJoined = value.op === "text" && value.name.startsWith(`${HOLE}@`);
    return isJoined ? method(value.args[0]!, value.name.slice(2)) : callbackOf(value, owner, code);
  };
  for (const { name, args, of } of entriesOf(code, /^listen$/))
    for (const item of of!.args) subscribe(code, EVENTS, args[0] ?? plainText(UNKNOWN, name), listener(item, 0));
  const aliases = entriesOf(code, /^(middlewareAliases|routeMiddleware)$/);
  for (const { expr: call, owner } of callsIn(file)) {
    const [first, second] = call.args;
    const name = first ? call.of!.name : "";
    if (name === "listen" && /^(Event|\$?events|\$dispatcher)$/.test(nameOf(call.of!.of ?? call))) {
      const events = second
        ? first!.op === "list"
          ? first!.args
          : [first!]
        : first!.declarations.flatMap(firstParameterTypes);
      for (const event of events) subscribe(code, EVENTS, event, listener(second ?? first!, owner));
    } else if (name === "alias" && first!.op === "list") aliases.push(...first!.args);
    else if (name === "define" && receiverOf(call)?.name === "Gate" && second && writtenText(first))
      remember(code, "gate", first!.name, listener(second, owner));
  }
  for (const { name, of } of aliases) if (name && of) remember(code, "middleware", name, method(of, "handle"));
  for (const { args, of } of entriesOf(code, /^policies$/)) if (args[0]) remember(code, "policy", args[0].name, of!);
  const isDiscovered = path.includes("/Listeners/");
  for (const member of code.declarations) {
    const { name, container, value } = member;
    if (isDiscovered && container && /^(handle|__invoke$)/.test(name))
      for (const event of firstParameterTypes(member)) subscribe(code, EVENTS, event, local(member));
    const signature =
      name === "signature" && container
        ? value
        : member.annotations.find(({ of }) => /^(Signature|AsCommand)$/.test(of?.name ?? ""))?.args[0];
    const command = writtenText(signature?.op === "named" ? signature.of : signature)?.match(/[^\s{]+/)?.[0];
    if (command) register(code, "laravel command", command, method(local(container ?? member), "handle"));
  }
}

/** The methods that a call makes Laravel run. */
export function handlersRunBy(call: Expr, from: string, program: Program): Declaration[] {
  const isDirective = call.of!.name.startsWith(DIRECTIVE);
  const name = isDirective ? "can" : call.of!.name;
  const [first, second] = isDirective ? call.args.slice(1) : call.args;
  const receiver = receiverOf(call);
  const methods = (value: Expr | undefined, ...names: string[]): Declaration[] => methodsOf(value, names, program);

  if (DISPATCHES.test(name) && !program.functionOf(call.of!)) {
    const isOwn =
      /^(module|local|typeof)$/.test(receiver?.op ?? "") && program.definitionOf(receiver!)?.form === "class";
    const message = isOwn ? receiver : first;
    if (!message) return [];
    const listeners = handlersOf(EVENTS, message, program);
    return listeners.length > 0 || /^(event|broadcast)$/.test(name)
      ? listeners
      : methods(message, "handle", "__invoke").slice(0, 1);
  }
  if (/^(notify(Now)?|send(Now)?|queue)$/.test(name) && first && !program.functionOf(call.of!)) {
    const sent = call.args.find((arg) =>
      program.libraryTypesOf(arg).some((type) => /^Illuminate.*\\(Mailable|Notification)$/.test(type)),
    );
    return methods(sent, "via", "toMail", "toArray", "toDatabase", "build", "envelope", "content");
  }
  const ability = ASKS_GATE.test(name) && !program.functionOf(call.of!) ? program.textOf(first) : undefined;
  if (!ability) return [];
  const subject = program.itemsOf(second)?.[0] ?? second;
  const model = subject && program.classOf(subject);
  const method = methodOf(
    model && policyOf(model, from, program),
    ability.replace(/-(\w)/g, (_, next) => next.toUpperCase()),
    program,
  );
  return method ? [method] : defined("gate", ability, program);
}

/** The middleware and the commands that a call asks for. It fails without them. */
export function handlersNamedBy(call: Expr, program: Program): Declaration[] {
  const { name } = call.of!;
  const [first, second] = call.args;
  const receiver = receiverOf(call);
  if (name === "middleware" || (name === "group" && second)) {
    const given = name === "group" ? [program.entryOf(first, "middleware") ?? UNKNOWN] : call.args;
    return given
      .flatMap((arg) => program.itemsOf(arg) ?? [arg])
      .flatMap((item) => {
        const [alias] = textsOf(item, program);
        return alias ? defined("middleware", alias.split(":")[0]!, program) : methodsOf(item, ["handle"], program);
      });
  }
  const isCommand =
    /^(artisan|command)$/.test(name) ||
    (/^(call|callSilent(ly)?|queue)$/.test(name) && (receiver?.name === "Artisan" || receiver?.op === "self"));
  if (!isCommand) return [];
  const command = program.textOf(first)?.split(" ")[0];
  return command ? program.registeredAs("laravel command", command) : methodsOf(first, ["handle", "run"], program);
}

function methodsOf(value: Expr | undefined, names: string[], program: Program): Declaration[] {
  return names.flatMap((name) => methodOf(value && program.classOf(value), name, program) ?? []);
}

function defined(registry: string, key: string, program: Program): Declaration[] {
  return remembered(registry, key, program).flatMap((handler) => program.definitionOf(handler) ?? []);
}

function policyOf({ name }: Declaration, from: string, program: Program): Declaration | undefined {
  const [given] = remembered("policy", shortName(name), program);
  return given ? program.classOf(given) : classesNamed(`Policies\\${shortName(name)}Policy`, from, program)[0];
}
