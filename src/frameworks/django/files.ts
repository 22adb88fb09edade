/** The files that Django finds by a name: the migrations that one depends on, and the templates that views fall back on. */
import { parentOf } from "../../base/folders.ts";
import { templateNamed } from "../../extract/imports/templates.ts";
import { local, register, spelledName } from "../../facts/expr.ts";
import type { Declaration, Expr } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import { baseName } from "../../facts/keys.ts";
import { calleeOf, callsIn, receiverOf } from "../kit/calls.ts";
import { memberNamed } from "../kit/decorators.ts";
import { writtenText } from "../kit/registrations.ts";
import { modelIn } from "./viewsets.ts";

const REPLACED = "django replaced migration";
const VIEW = /^django\.(?:contrib\.auth\.views|views\.generic(?:\.\w+)?)\.(\w+)View$/;
const AUTH_TEMPLATES: Record<string, string> = {
  Login: "login",
  Logout: "logged_out",
  PasswordChange: "password_change_form",
  PasswordChangeDone: "password_change_done",
  PasswordReset: "password_reset_form",
  PasswordResetDone: "password_reset_done",
  PasswordResetConfirm: "password_reset_confirm",
  PasswordResetComplete: "password_reset_complete",
};
const SUFFIXES: Record<string, string> = {
  List: "_list",
  Detail: "_detail",
  Create: "_form",
  Update: "_form",
  Delete: "_confirm_delete",
};

/** A squashed migration answers for those that it replaces. */
export function registerReplaced(file: CodeFile): void {
  for (const { holder, name } of migrationsNamed(file, /^replaces$/))
    register(file.code, REPLACED, name, local(holder.container!));
}

export function migrationUses(file: CodeFile, program: Program): ImplicitUse[] {
  const own = parentOf(file.path);
  return migrationsNamed(file, /^(dependencies|run_before)$/).flatMap(({ holder, application, name }) => {
    const all = [
      ...program.project
        .endingWith(`migrations/${name}.py`)
        .flatMap((path) => program.exportOf(path, "Migration") ?? []),
      ...program.registeredAs(REPLACED, name),
    ];
    const folderOf = (type: Declaration): string => parentOf(program.pathOf(type));
    const labelled = all.find((type) => baseName(parentOf(folderOf(type))) === application);
    // An application's label need not be its folder's name, but every application has an `0001_initial`.
    const target = labelled ?? all.find((type) => folderOf(type) === own && !name.endsWith("_initial"));
    if (!target || target === holder.container) return [];
    return {
      owner: holder.container!.key,
      line: holder.line,
      target,
      role: "import",
      needs: labelled ? "certain" : "likely",
    };
  });
}

function migrationsNamed({ path, code }: CodeFile, field: RegExp) {
  const holders = path.includes("migrations/") ? code.declarations.filter(({ name }) => field.test(name)) : [];
  return holders.flatMap((holder) =>
    (holder.container?.name === "Migration" ? (holder.value?.args ?? []) : []).flatMap(({ args }) => {
      const [application, name] = args.map(writtenText);
      return application && name ? { holder, application, name } : [];
    }),
  );
}

/** From the project's class, or else from where one of Django's is made a view. */
export function defaultTemplateUses(file: CodeFile, program: Program): ImplicitUse[] {
  const uses = (view: Expr, option: (name: string) => Expr | undefined, owner: number, line: number): ImplicitUse[] => {
    const sort = program.libraryTypesOf(view).flatMap((base) => VIEW.exec(base)?.[1] ?? [])[0];
    const name = sort && !option("template_name") && !option("get_template_names") && defaultOf(sort, option, program);
    const target = name && templateNamed("path", name, file.path, program);
    return target ? [{ owner, line, target, role: "use", needs: "likely" }] : [];
  };
  const classes = file.code.declarations.filter(
    ({ form, bases }) => form === "class" && bases.some((base) => spelledName(base).includes("View")),
  );
  const made = callsIn(file).filter(({ expr }) => calleeOf(expr).name === "as_view" && receiverOf(expr));
  return [
    ...classes.flatMap((type) => {
      const option = (name: string): Expr | undefined => {
        const member = memberNamed(type, name, program);
        return member && (member.value ?? local(member));
      };
      return uses(local(type), option, type.key, type.line);
    }),
    ...made.flatMap(({ expr, owner, line }) =>
      program.classOf(receiverOf(expr)!)
        ? []
        : uses(receiverOf(expr)!, (name) => program.entryOf(expr.args, name), owner, line),
    ),
  ];
}

function defaultOf(sort: string, option: (name: string) => Expr | undefined, program: Program): string | undefined {
  if (Object.hasOwn(AUTH_TEMPLATES, sort)) return `registration/${AUTH_TEMPLATES[sort]}.html`;
  const suffix = program.textOf(option("template_name_suffix")) ?? SUFFIXES[sort];
  const named = suffix && modelIn(option("model") ?? option("queryset"));
  const model = named && program.classOf(named);
  const application = model && /([^/]+)\/models\b/.exec(program.pathOf(model))?.[1];
  return application ? `${application}/${model.name.toLowerCase()}${suffix}.html` : undefined;
}
