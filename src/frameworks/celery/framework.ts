/** Celery: a task runs when it is queued, by its own `delay` or by its name. */
import { local, register } from "../../facts/expr.ts";
import type { Declaration, Expr } from "../../facts/facts.ts";
import type { Framework, ImplicitUse, Program } from "../../facts/framework.ts";
import type { RoutingFact } from "../../facts/routing.ts";
import { argumentOf, calleeOf, callsIn, imports, nameOf, symbolAt } from "../kit/calls.ts";
import { writtenText } from "../kit/registrations.ts";

const TASKS = "celery task";
const QUEUES = /^(delay|apply|apply_async|(delay|apply_async)_on_commit|s|si|signature|subtask|map|starmap|chunks)$/;
const BY_NAME = /^(send_task|signature)$/;

export const celery: Framework = {
  name: "celery",
  title: "Celery",
  covers: ["tasks"],
  family: "python",
  isUsedBy: (file) => imports(file, /^celery(\.|$)/),
  // The application is mostly imported from a module of the project's.
  concerns: () => true,

  register({ code }) {
    for (const task of code.declarations) {
      const mark = task.annotations.length > 0 ? markOf(task) : undefined;
      const name = mark && writtenText(argumentOf(mark, -1, "name"));
      if (name) register(code, TASKS, name, local(task));
    }
  },

  link(file, program) {
    return callsIn(file).flatMap(({ expr, owner, line }): ImplicitUse[] => {
      const callee = calleeOf(expr);
      const held = callee.op === "member" && QUEUES.test(callee.name) ? program.definitionOf(callee.of!) : undefined;
      const name = BY_NAME.test(nameOf(callee)) ? program.textOf(argumentOf(expr, 0, "name")) : undefined;
      const tasks = held && markOf(held) ? [held] : name ? tasksNamed(name, file.path, program) : [];
      return tasks.map((target) => ({ owner, line, target, role: "call" }));
    });
  },

  routing: ({ code }) =>
    code.declarations.flatMap((task): RoutingFact[] => {
      const target = markOf(task) && symbolAt(task);
      return target ? [{ type: "entry", target, kind: "Celery task" }] : [];
    }),
};

function markOf({ annotations }: Declaration): Expr | undefined {
  return annotations.find((mark) => {
    const callee = mark.op === "call" ? calleeOf(mark) : mark;
    return /^(shared|periodic)_task$/.test(nameOf(callee)) || (callee.op === "member" && callee.name === "task");
  });
}

/** A task that is given no name is known by its module's and its own. */
function tasksNamed(name: string, from: string, program: Program): Declaration[] {
  const named = program.registeredAs(TASKS, name);
  const dot = name.lastIndexOf(".");
  const module = named.length === 0 && dot > 0 ? program.moduleNamed(name.slice(0, dot), from) : undefined;
  const task = module ? program.exportOf(module, name.slice(dot + 1)) : undefined;
  return task && markOf(task) ? [task] : named;
}
