/** What Django runs though no code calls it: the methods of its classes, and what settings and the admin name. */
import { local } from "../../facts/expr.ts";
import type { Declaration, Expr } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import type { EntryPoint } from "../../facts/routing.ts";
import { calleeOf, callsIn, httpMethod, nameOf, symbolAt, textsOf } from "../kit/calls.ts";
import { decorationsIn, methodsOf } from "../kit/decorators.ts";
import { MODEL } from "./models.ts";
import { connectionsIn, isSignal } from "./signals.ts";

interface Sort {
  kind: string;
  bases: RegExp;
  methods: RegExp;
  /** Django finds the class itself, by where it is. */
  isFound?: boolean;
}

const SORTS: Sort[] = [
  {
    kind: "command",
    bases: /^django\.core\.management\..*Command$/,
    methods: /^(handle(_\w+)?|add_arguments|execute)$/,
    isFound: true,
  },
  { kind: "application", bases: /^django\.apps\..*AppConfig$/, methods: /^ready$/, isFound: true },
  { kind: "migration", bases: /^django\.db\.migrations\..*Migration$/, methods: /^(un)?apply$/, isFound: true },
  {
    kind: "model",
    bases: MODEL,
    methods: /^(clean(_fields)?|save|delete|get_absolute_url|natural_key|from_db|validate_unique)$/,
  },
  { kind: "manager", bases: /^django\..*Manager$/, methods: /^(get_queryset|get_by_natural_key|create_superuser)$/ },
  {
    kind: "admin",
    bases: /^django\.contrib\.(\w+\.)?admin\./,
    methods: /^((get|has|save|delete|formfield_for|response)_\w+|\w+_view|lookups|queryset)$/,
  },
  {
    kind: "field",
    bases: /^(django|rest_framework)\..*(Field|Widget|Input)$/,
    methods:
      /^(to_\w+|get_\w+|from_db_value|validate|clean|prepare_value|deconstruct|db_type|formfield|pre_save|render|format_value|value_from_datadict)$/,
  },
  { kind: "form", bases: /^django\..*Form(Set)?$/, methods: /^(clean(_\w+)?|save|full_clean|has_changed)$/ },
  {
    kind: "serializer",
    bases: /^rest_framework\..*Serializer$/,
    methods: /^((validate|get|to)_\w+|validate|create|update|save)$/,
  },
  {
    kind: "view",
    bases: /^(django|rest_framework)\..*(View|ViewSet|Mixin|Feed|Sitemap)$/,
    methods:
      /^((get|form|perform|item|check|process)_\w+|dispatch|setup|initial|test_func|has_permission|handle_\w+|render_to_response|(filter|paginate)_queryset|finalize_response|items)$/,
  },
  {
    kind: "policy",
    bases:
      /^(rest_framework\.(permissions|authentication|throttling|filters|pagination|renderers|parsers)|django_filters)\./,
    methods: /^((has|get|filter|paginate|authenticate)_\w+|authenticate|allow_request|render|parse)$/,
  },
];

/** What the classes that settings name are run by. */
const CONFIGURED =
  /^(__call__|process_\w+|a?authenticate|get_user|has_perm|validate|send_messages|db_for_\w+|allow_\w+)$/;
/** The options that name a class's own methods. */
const NAMES_METHODS = /^(list_display|actions|readonly_fields|fields)$/;
const DOTTED = /^([A-Za-z_]\w*(?:\.\w+)*)\.(\w+)$/;

interface Hook {
  /** The key of the symbol that it runs for, or undefined if that has a better link or none. */
  owner: number | undefined;
  line: number;
  target: Declaration;
  kind: string;
}

export function hookUses(file: CodeFile, program: Program): ImplicitUse[] {
  return hooksIn(file, program).flatMap(({ owner, line, target }) =>
    owner === undefined ? [] : { owner, line, target, role: "use" as const },
  );
}

export function entriesIn(file: CodeFile, program: Program): EntryPoint[] {
  return hooksIn(file, program).flatMap(({ target, kind }) => {
    const at = symbolAt(target);
    return at ? { type: "entry" as const, target: at, kind: `Django ${kind}` } : [];
  });
}

function hooksIn(file: CodeFile, program: Program): Hook[] {
  return program.once("django hooks", () => [
    ...file.code.declarations.flatMap((type) =>
      type.form === "class" && type.bases.length > 0 ? ofClass(type, program) : [],
    ),
    ...(file.path.includes("settings") ? ofSettings(file, program) : []),
    ...registeredIn(file, program),
  ]);
}

function ofClass(type: Declaration, program: Program): Hook[] {
  const bases = program.libraryTypesOf(local(type));
  const sort = SORTS.find((one) => bases.some((base) => one.bases.test(base)));
  if (!sort) return [];
  const { kind, methods, isFound } = sort;
  const named = program
    .membersOf(type)
    .flatMap(({ name, value, form }) => {
      if (form !== "variable") return [];
      if (value?.op === "call") return value.args.filter((arg) => /^method(_name)?$/.test(arg.name));
      return kind === "admin" && NAMES_METHODS.test(name) ? (value ?? []) : [];
    })
    .flatMap((value) => textsOf(value, program));
  const hooks = methodsOf(type, program).flatMap((target): Hook[] => {
    const isRun = methods.test(target.name) || named.includes(target.name);
    // Nearly all code uses a model, and little of it runs these.
    const owner = isRun && kind !== "model" ? type.key : undefined;
    return isRun || (kind === "view" && httpMethod(target.name)) ? [{ owner, line: type.line, target, kind }] : [];
  });
  return isFound ? [{ owner: undefined, line: type.line, target: type, kind }, ...hooks] : hooks;
}

/** Middleware, backends, context processors and the like, by their dotted paths. */
function ofSettings({ path, code }: CodeFile, program: Program): Hook[] {
  const textsIn = (value: Expr | undefined): string[] => {
    if (value?.op === "text") return value.args.length === 0 ? [value.name] : [];
    return /^(named|spread)$/.test(value?.op ?? "") ? textsIn(value!.of) : (value?.args.flatMap(textsIn) ?? []);
  };
  const given = [
    ...code.declarations.filter(({ name, container }) => !container && /^[A-Z][A-Z\d_]*$/.test(name)),
    ...callsIn({ path, code })
      .filter(({ expr }) => /^(append|extend|insert)$/.test(calleeOf(expr).name))
      .map(({ expr, owner, line }) => ({ name: nameOf(calleeOf(expr).of ?? expr), value: expr, key: owner, line })),
  ];
  return given.flatMap(({ name: setting, value, key, line }) =>
    textsIn(value).flatMap((text): Hook[] => {
      const [, module, name] = DOTTED.exec(text) ?? [];
      const holder = module && program.moduleNamed(module, path);
      const named = holder ? program.exportOf(holder, name!) : undefined;
      if (!named) return [];
      const methods =
        named.form === "class" ? methodsOf(named, program).filter((one) => CONFIGURED.test(one.name)) : [];
      const kind = setting === "MIDDLEWARE" ? "middleware" : "setting";
      return [named, ...methods].map((target) => ({ owner: key, line, target, kind }));
    }),
  );
}

/** Signals' receivers, the admin's classes, and the commands that a file runs by name. */
function registeredIn(file: CodeFile, program: Program): Hook[] {
  const hooks: Hook[] = [];
  for (const { signal, receiver } of connectionsIn(file)) {
    const target = isSignal(signal, program) && program.definitionOf(receiver);
    if (target) hooks.push({ owner: undefined, line: 0, target, kind: "signal receiver" });
  }
  for (const { callee, target, line } of decorationsIn(file)) {
    const isAdmin = /^django\.contrib\.admin\.(register|display|action)$/.test(program.libraryName(callee) ?? "");
    const isTag = file.path.includes("templatetags/") && /^(filter|(\w+_)?tag)$/.test(callee.name);
    if (isAdmin || isTag) hooks.push({ owner: undefined, line, target, kind: isTag ? "template tag" : "admin" });
  }
  for (const { expr, owner, line } of callsIn(file)) {
    const name = nameOf(calleeOf(expr)) === "call_command" ? program.textOf(expr.args[0]) : undefined;
    for (const path of name ? program.project.endingWith(`management/commands/${name}.py`) : []) {
      const type = program.exportOf(path, "Command");
      const methods = type ? methodsOf(type, program).filter((one) => SORTS[0]!.methods.test(one.name)) : [];
      for (const target of type ? [type, ...methods] : []) hooks.push({ owner, line, target, kind: "command" });
    }
  }
  return hooks;
}
