/** Rails: routes and their helpers, models, views, jobs and mailers. */
import { selfOf, tuple, typeOf } from "../../facts/expr.ts";
import { type Declaration, ELEMENT, Space } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program, WantedMember } from "../../facts/framework.ts";
import type { EntryPoint } from "../../facts/routing.ts";
import { imports, symbolAt } from "../kit/calls.ts";
import { madeMember } from "../kit/members.ts";
import { argumentFor, markParameters, registerArguments } from "./arguments.ts";
import { descendsFrom, methodIn, type Question, registerClasses } from "./lookup.ts";
import { associated, fixtureOf, isModel, madeByFactory, markModels, markTestRecords, modelMember } from "./models.ts";
import { requestsIn, TEST_FILE, testedActions } from "./requests.ts";
import { controllersOfGems, ROUTES_FILE, registerDrawn, routesIn } from "./routes.ts";
import {
  assignedFor,
  helperHolder,
  localOf,
  markHelperCalls,
  markViews,
  oneOf,
  registerRendering,
  renderedViews,
  sharedVariable,
} from "./views.ts";

const APPLICATION = /(^|\/)app\//;
const JOB = /^(::)?(ActiveJob::Base|ApplicationJob|Sidekiq::(Job|Worker))$/;

/** What Rails runs: by the folder, the methods' names and what such a class is called. */
const ENTRY_POINTS: readonly [RegExp, RegExp, string][] = [
  [/(^|\/)app\/(jobs|workers|sidekiq)\//, /^perform$/, "Rails job"],
  [/(^|\/)app\/mailboxes\//, /^process$/, "Rails mailbox"],
  [/(^|\/)app\/channels\//, /^(connect|disconnect|subscribed|unsubscribed|receive)$/, "Rails channel"],
  [/(^|\/)app\/validators\//, /^validate(_each)?$/, "Rails validator"],
  [/(^|\/)app\/models\//, /^(to_param|to_partial_path|as_json)$/, "Rails hook"],
  [/(^|\/)db\/\w*migrate\//, /^(change|up|down)$/, "Rails migration"],
];

export const rails: Framework = {
  name: "rails",
  title: "Rails",
  covers: ["routes", "requests", "models", "views", "jobs", "factories"],
  family: "ruby",
  isUsedBy: (file) =>
    imports(file, /^(::)?(Rails$|Rails::|(ActiveRecord|ActionController|ActiveJob)::|ApplicationRecord$)/),
  concerns: ({ path }) => /(^|\/)(app|config|db|lib|spec|test|features)\//.test(path),

  register(file) {
    if (ROUTES_FILE.test(file.path)) registerDrawn(file);
    if (!APPLICATION.test(file.path)) return;
    registerArguments(file);
    registerClasses(file);
    registerRendering(file);
  },

  markSupplied(file) {
    markHelperCalls(file);
    if (APPLICATION.test(file.path)) {
      markParameters(file);
      markModels(file);
      markViews(file);
    } else if (TEST_FILE.test(file.path)) markTestRecords(file);
  },

  supply({ args: [question, word, from, ...more] }, program) {
    const [name, path] = [word!.name, from!.name];
    switch (question!.name as Question) {
      case "association":
        return associated(more[0]!, more[1]!.declarations[0]!, program);
      case "argument":
        return argumentFor(more[0]!.declarations[0]!, name, path, program);
      case "receiver":
        return oneOf(more[0]!, name, program);
      case "assigned":
        return assignedFor(path, name, program);
      case "local":
        return localOf(path, name, program);
      case "helper":
        return helperHolder(path, name, program);
      case "factory":
        return more.length > 0 ? tuple(more) : madeByFactory(name, path, program);
      case "fixture":
        return fixtureOf(name, path, program);
    }
  },

  addedMember(wanted, program) {
    if (wanted.name.startsWith("@")) return sharedVariable(wanted, program);
    if (wanted.space !== Space.function && wanted.name !== ELEMENT) return undefined;
    if (isModel(wanted.type, program)) return modelMember(wanted, program);
    return wanted.isStatic ? deferredMember(wanted, program) : undefined;
  },

  link(file, program) {
    if (ROUTES_FILE.test(file.path)) return controllersOfGems(file, program);
    return TEST_FILE.test(file.path) ? testedActions(file, program) : renderedViews(file, program);
  },

  routing: (file, program) =>
    ROUTES_FILE.test(file.path) ? routesIn(file, program) : [...requestsIn(file, program), ...entryPoints(file)],
};

/** The ways to run a job or a mailer. */
function deferredMember({ type, name }: WantedMember, program: Program): Declaration | undefined {
  const isConfigured =
    name === "set"
      ? descendsFrom(type, JOB, program)
      : name === "with" && descendsFrom(type, /Mailer(::Base)?$/, program);
  if (isConfigured) return madeMember("function", name, typeOf(selfOf(type)));
  const isRun = /^perform_(later|now|async|in|at|inline|bulk)$/.test(name) && descendsFrom(type, JOB, program);
  const perform = isRun ? methodIn(type, "perform", program) : undefined;
  return perform && madeMember("function", name, undefined, perform);
}

function entryPoints({ path, code }: CodeFile): EntryPoint[] {
  const [, names, kind] = ENTRY_POINTS.find(([folder]) => folder.test(path)) ?? [];
  return (kind ? code.declarations : []).flatMap((method) => {
    const target = method.form === "function" && names!.test(method.name) && symbolAt(method);
    return target ? [{ type: "entry", target, kind: kind! }] : [];
  });
}
