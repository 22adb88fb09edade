/** Symfony: routes and what asks for them, events, messages, and the classes that the container runs. */
import { type Declaration, type Expr, HOLE } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program } from "../../facts/framework.ts";
import type { Request } from "../../facts/routing.ts";
import { argumentOf, callsIn, imports, nameOf, receiverOf } from "../kit/calls.ts";
import { usesAt } from "../kit/messages.ts";
import { type Hooks, hookedMethods, isInTests, methodOf } from "../kit/php.ts";
import { keysOf } from "../kit/signatures.ts";
import { urlOf } from "../kit/urls.ts";
import { markWrappers, requestsIn, type Sent } from "../kit/wrappers.ts";
import { ROUTE_FILE, withLocale } from "./configuration.ts";
import { doctrineResult, registerRepositories } from "./doctrine.ts";
import { handlersOfDispatch, registerSubscriptions, subscribedMethods } from "./events.ts";
import { attributeEndpoints, configuredEndpoints, methodNamedBy } from "./routes.ts";

const HOOKS: Hooks = [
  [
    /^Symfony\\Component\\Console\\Command\\Command$|\/Command\//,
    "Symfony command",
    /^(execute|configure|interact|initialize|__invoke)$/,
  ],
  [/\\EventSubscriberInterface$/, "Symfony subscriber", /^getSubscribedEvents$/],
  [
    /^Symfony\\Component\\Form\\/,
    "Symfony form",
    /^((build|finish)(Form|View)|configureOptions|get(Parent|BlockPrefix|ExtendedTypes)|(reverseT|t)ransform)$/,
  ],
  [/^Symfony\\Component\\Security\\.*Voter/, "Symfony voter", /^(supports\w*|vote\w*)$/],
  [
    /^Symfony\\Component\\Security\\.*Authenticator/,
    "Symfony authenticator",
    /^(supports|authenticate|start|onAuthentication\w+|getLoginUrl)$/,
  ],
  [/^Symfony\\.*\\ConstraintValidator$/, "Symfony validator", /^validate$/],
  [
    /^Symfony\\Component\\(DependencyInjection|HttpKernel|Config)\\/,
    "Symfony extension",
    /^(process|load|prepend|build|boot|resolve|getConfigTreeBuilder)$/,
  ],
  [/^Twig\\Extension\\/, "Twig extension", /^get(Filters|Functions|Tests|Globals|TokenParsers)$/],
  [/^Doctrine\\.*(Migration|Fixture)$/, "Doctrine class", /^(up|down|load|getDescription|getDependencies)$/],
];

const NAMES_ROUTE = /^(generateUrl|redirectToRoute|twig function:(path|url))$/;

export const symfony: Framework = {
  name: "symfony",
  title: "Symfony",
  covers: ["routes", "requests", "events", "Messenger", "forms", "commands", "Doctrine"],
  family: "php",
  isUsedBy: (file) =>
    imports(
      file,
      /^Symfony\\(Bundle\\FrameworkBundle|Component\\(Routing|EventDispatcher|Messenger|Form)|Contracts\\EventDispatcher)\\/,
    ) || ROUTE_FILE.test(file.path),
  concerns: () => true,
  readsSettings: true,
  settings: { files: ROUTE_FILE, nameOf: ([name, below]) => (below ? undefined : name) },

  register(file) {
    if (!imports(file, /^(Symfony|Doctrine)\\/)) return;
    registerSubscriptions(file);
    registerRepositories(file);
    markWrappers(file);
  },

  resultOf: (_, call, program) => (call.op === "call" ? doctrineResult(call, program) : undefined),

  link: (file, program) =>
    callsIn(file).flatMap((site) =>
      usesAt(site, [...handlersOfDispatch(site.expr, program), ...builtForm(site.expr, program)]),
    ),

  routing(file, program) {
    if (ROUTE_FILE.test(file.path)) return configuredEndpoints(file, program);
    return [
      ...attributeEndpoints(file, program),
      ...requestsByName(file, program),
      ...requestsIn(file, program, (call) => sentBy(call, isInTests(file), program)).map((request) => ({
        ...request,
        url: withLocale(request.url!, file.path, program.project),
      })),
      ...subscribedMethods(file, program),
      ...hookedMethods(file, program, HOOKS),
    ];
  },
};

function builtForm({ of, args }: Expr, program: Program): Declaration[] {
  const type = /^(createForm|create(Named)?(Builder)?|add)$/.test(of!.name)
    ? args.slice(0, 2).find(({ name }) => name.endsWith("Type"))
    : undefined;
  return ["buildForm", "configureOptions"].flatMap(
    (name) => methodOf(type && program.classOf(type), name, program) ?? [],
  );
}

function requestsByName({ code }: CodeFile, program: Program): Request[] {
  return code.sites.flatMap(({ expr, owner, line }): Request[] => {
    const called = expr.op === "call" ? expr.of!.name : "";
    const generates = called === "generate" && /router|url/i.test(nameOf(receiverOf(expr) ?? expr));
    if (!generates && !NAMES_ROUTE.test(called)) return [];
    const name = program.textOf(argumentOf(expr, 0, "route"));
    const method = called === "redirectToRoute" ? "GET" : undefined;
    const keys = keysOf(argumentOf(expr, 1, "parameters"), program);
    const parameters = keys.length > 0 ? keys : undefined;
    return name && !name.includes(HOLE) ? [{ type: "request", owner, line, method, name, parameters }] : [];
  });
}

/** The test client and the HTTP client both take a method and then a URL. */
function sentBy(call: Expr, isTest: boolean, program: Program): Sent | undefined {
  const method =
    /^(request|jsonRequest|xmlHttpRequest)$/.test(call.of!.name) &&
    methodNamedBy(argumentOf(call, 0, "method"), program);
  const url = argumentOf(call, 1, "uri");
  // A test needs no base, so what starts unknown is part of the path.
  return method && !(isTest && program.textOf(url)?.startsWith(HOLE))
    ? { method, url: urlOf(url, program) }
    : undefined;
}
