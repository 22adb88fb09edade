/** NestJS: controllers, providers that are known by a token, events, and the methods that it runs. */
import { literalIn, local } from "../../facts/expr.ts";
import type { Declaration, Expr } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program } from "../../facts/framework.ts";
import type { EntryPoint } from "../../facts/routing.ts";
import { calleeOf, callsIn, imports, nameOf, receiverOf, symbolAt } from "../kit/calls.ts";
import { partsOf } from "../kit/controllers.ts";
import { handlersOf, subscribe, usesAt } from "../kit/messages.ts";
import { argumentsOf, decoratorsOf, endpointsIn, mountsIn, registerSettings } from "./routes.ts";

const EVENTS = "nestjs events";
const PROVIDERS = "nestjs providers";

/** The methods that Nest calls on a class that it makes. */
const HOOKS: [RegExp, string][] = [
  [
    /^(onModule(Init|Destroy)|onApplication(Bootstrap|Shutdown)|beforeApplicationShutdown|configure)$/,
    "lifecycle hook",
  ],
  [/^(afterInit|handle(Connection|Disconnect))$/, "gateway hook"],
  [/^canActivate$/, "guard"],
  [/^intercept$/, "interceptor"],
];
/** Those with common names count only in a class that has the matching base or decorator. */
const ROLES: Record<string, [RegExp, string]> = {
  transform: [/PipeTransform|Pipe$/, "pipe"],
  catch: [/Catch|ExceptionFilter/, "exception filter"],
  use: [/NestMiddleware/, "middleware"],
  validate: [/PassportStrategy/, "strategy"],
  process: [/Processor/, "job"],
  execute: [/(Command|Query)Handler/, "handler"],
  handle: [/EventsHandler/, "listener"],
};
const RUN =
  /^(OnEvent|Cron|Interval|Timeout|(Message|Event)Pattern|Grpc\w*Method|SubscribeMessage|Process|On(Queue|Worker)\w+|Query|Mutation|Subscription|Resolve(Field|Reference))$/;

export const nestjs: Framework = {
  name: "nestjs",
  title: "NestJS",
  covers: ["routes", "injection", "events", "entry points"],
  family: "javascript",
  isUsedBy,
  concerns: isUsedBy,

  register(file) {
    const { code } = file;
    registerSettings(file);
    for (const declaration of [...code.declarations]) {
      for (const { name, args } of declaration.annotations.map(partsOf)) {
        const isListener = /^(OnEvent|(Command|Query|Events)Handler)$/.test(nameOf(name));
        for (const message of isListener ? args.flatMap((arg) => (arg.op === "list" ? arg.args : arg)) : [])
          subscribe(code, EVENTS, message, local(declaration));
      }
      const provider =
        declaration.name === "provide" && declaration.container ? literalIn(local(declaration.container)) : undefined;
      const made = provider?.args.find(({ name }) => /^use(Class|Existing|Factory)$/.test(name))?.of;
      if (made && declaration.value) subscribe(code, PROVIDERS, declaration.value, made);
    }
  },

  link(file, program) {
    const injected = file.code.declarations.flatMap((owner) =>
      [owner, ...owner.parameters].flatMap((holder) => {
        const token = holder.container && holder !== owner ? undefined : argumentsOf(holder, "Inject", program)?.[0];
        const at = { owner: owner.container?.key ?? 0, line: holder.line };
        return token ? usesAt(at, handlersOf(PROVIDERS, token, program)) : [];
      }),
    );
    const sent = callsIn(file).flatMap((site) => {
      const message = isSend(site.expr, program) ? site.expr.args[0] : undefined;
      const handlers = message ? handlersOf(EVENTS, message, program) : [];
      return usesAt(
        site,
        handlers.map((handler) => runBy(handler, program)),
      );
    });
    return [...injected, ...sent];
  },

  routing: (file, program) => [...endpointsIn(file, program), ...mountsIn(file, program), ...entriesIn(file, program)],
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^@nestjs\//);
}

function isSend(call: Expr, program: Program): boolean {
  const receiver = /^(emit(Async)?|execute|publish)$/.test(calleeOf(call).name) ? receiverOf(call) : undefined;
  return (receiver ? program.libraryTypesOf(receiver) : []).some((type) =>
    /\.(EventEmitter2|(Command|Query|Event)Bus)$/.test(type),
  );
}

function runBy(handler: Declaration, program: Program): Declaration {
  const members = handler.form === "class" ? program.membersOf(handler) : [];
  return members.find(({ name }) => name === "execute" || name === "handle") ?? handler;
}

function entriesIn({ code }: CodeFile, program: Program): EntryPoint[] {
  return code.declarations.flatMap((method) => {
    const { container, form, name } = method;
    const target = symbolAt(method);
    if (form !== "function" || !container || !target) return [];
    const [mark, role] = Object.hasOwn(ROLES, name) ? ROLES[name]! : [];
    const marks = [...container.bases, ...container.annotations].map((one) =>
      nameOf(partsOf(one.op === "apply" ? one.of! : one).name),
    );
    const kind =
      decoratorsOf(method, program).find((one) => RUN.test(one.name))?.name ??
      (marks.length > 0 ? HOOKS.find(([names]) => names.test(name))?.[1] : undefined) ??
      (marks.some((one) => mark?.test(one)) ? role : undefined);
    return kind ? [{ type: "entry", target, kind: `NestJS ${kind}` } as const] : [];
  });
}
