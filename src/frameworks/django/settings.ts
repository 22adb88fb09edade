/** Leads from `django.conf.settings.NAME` to the modules of settings that define it. */
import { local, memberOf, register, registered } from "../../facts/expr.ts";
import { type Code, type Expr, Flag } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import { calleeOf, callsIn, nameOf } from "../kit/calls.ts";
import { writtenText } from "../kit/registrations.ts";

/** A `first` one is not below a wildcard import, from which its module could inherit another value. */
const Registry = { any: "django setting", first: "django first setting", inherited: "django inherited settings" };
const NAME = /^[A-Z][A-Z\d_]*$/;
const TELLING = /^(INSTALLED_APPS|ROOT_URLCONF|DATABASES|ALLOWED_HOSTS)$/;
/** Django has a default for these, and reads them by their names. */
const OWN = new RegExp(
  `^(${[
    "ABSOLUTE_URL_OVERRIDES|ADMINS|ALLOWED_HOSTS|APPEND_SLASH|AUTHENTICATION_BACKENDS|AUTH_(USER_MODEL|PASSWORD_VALIDATORS)",
    "CACHES|DATABASES|DATABASE_ROUTERS|DEBUG(_PROPAGATE_EXCEPTIONS)?|DISALLOWED_USER_AGENTS|FIRST_DAY_OF_WEEK|FIXTURE_DIRS",
    "DEFAULT_(AUTO_FIELD|CHARSET|EXCEPTION_REPORTER\\w*|FILE_STORAGE|FROM_EMAIL|(INDEX_)?TABLESPACE)|FORCE_SCRIPT_NAME",
    "EMAIL_(BACKEND|FILE_PATH|HOST\\w*|PORT|SSL_\\w+|SUBJECT_PREFIX|TIMEOUT|USE_(LOCALTIME|SSL|TLS))|FORM_RENDERER",
    "FORMAT_MODULE_PATH|IGNORABLE_404_URLS|INSTALLED_APPS|INTERNAL_IPS|LANGUAGES(_BIDI)?|LANGUAGE_CODE|LOCALE_PATHS",
    "LOGGING(_CONFIG)?|LOGIN_URL|LOG(IN|OUT)_REDIRECT_URL|MANAGERS|(MEDIA|STATIC)_(ROOT|URL)|MESSAGE_(LEVEL|STORAGE|TAGS)",
    "MIDDLEWARE|MIGRATION_MODULES|NUMBER_GROUPING|PASSWORD_(HASHERS|RESET_TIMEOUT)|PREPEND_WWW|ROOT_URLCONF|SITE_ID",
    "SECRET_KEY(_FALLBACKS)?|SERVER_EMAIL|SIGNING_BACKEND|SILENCED_SYSTEM_CHECKS|STORAGES|TASKS|TEMPLATES|TIME_ZONE",
    "TEST_(RUNNER|NON_SERIALIZED_APPS)|(DECIMAL|THOUSAND)_SEPARATOR|WSGI_APPLICATION|X_FRAME_OPTIONS",
    "USE_(I18N|L10N|TZ|THOUSAND_SEPARATOR|X_FORWARDED_\\w+)|((SHORT_)?DATE(TIME)?|TIME|MONTH_DAY|YEAR_MONTH)_(INPUT_)?FORMATS?",
    "(CACHE_MIDDLEWARE|CSRF|(DATA|FILE)_UPLOAD|LANGUAGE_COOKIE|SECURE|SESSION|STATICFILES)_\\w+",
  ].join("|")})$`,
);

/** Which module a deployment names is not known, so each that looks like one counts. */
export function registerSettings({ path, code }: CodeFile): void {
  if (!/settings|conf/.test(path)) return;
  const own = code.declarations.filter(
    (one) => (one.key || one.form === "alias") && !one.container && NAME.test(one.name),
  );
  const isNamedSo = /(^|\/)(?!test_)(?<!views\/)(\w*settings\w*|settings\/.*)\.py$/.test(path);
  if (!isNamedSo && !own.some(({ name }) => TELLING.test(name))) return;
  const inherits = code.imports[code.opened[0]?.importNumber ?? -1]?.line ?? Number.POSITIVE_INFINITY;
  for (const module of code.opened) register(code, Registry.inherited, "", module);
  for (const setting of own.filter((one) => one.is(Flag.exported))) {
    register(code, Registry.any, setting.name, local(setting));
    if (setting.line < inherits) register(code, Registry.first, setting.name, local(setting));
  }
}

/**
 * A read of one of the project's own settings fails without it, so its site is made to name the definition. Its value
 * stays unknown, since a deployment may give another.
 */
export function markSettings(file: CodeFile): void {
  const { code } = file;
  if (!importsSettings(code)) return;
  const optional = new Set(callsIn(file).flatMap(({ expr }) => namedIn(expr, code)));
  for (const site of code.sites) {
    const name = readBy(site.expr, code);
    if (!name || OWN.test(name) || optional.has(name)) continue;
    site.expr = registered(Registry.any, name);
    site.expr.of = memberOf(registered(Registry.inherited, ""), name);
  }
}

/** The other uses, and each read's need for the definition that the rest only override. */
export function settingUses(file: CodeFile, program: Program): ImplicitUse[] {
  const { path, code } = file;
  if (!importsSettings(code) && !path.includes("test")) return [];
  return code.sites.flatMap(({ expr, owner, line }) => {
    const isMarked = expr.op === "registered" && expr.name.startsWith(`${Registry.any}:`);
    const read = isMarked ? expr.name.slice(Registry.any.length + 1) : readBy(expr, code);
    // pytest-django's fixture overrides them.
    const isFixture =
      expr.op === "member" && expr.of!.declarations[0]?.form === "variable" && nameOf(expr.of!) === "settings";
    return (read ? [read] : isFixture && path.includes("test") ? [expr.name] : namedIn(expr, code)).flatMap(
      (name): ImplicitUse[] => {
        const all = program.registeredAs(Registry.any, name);
        if (isMarked && all.length < 2) return [];
        const first = program.registeredAs(Registry.first, name);
        const needs = read && !OWN.test(name) ? "likely" : undefined;
        return (first.length > 0 ? first : all).map((target) => ({ owner, line, target, role: "use", needs }));
      },
    );
  });
}

function importsSettings({ imports }: Code): boolean {
  return imports.some(({ module, name }) => module === "django.conf" || (module === "django" && name === "conf"));
}

function readBy({ op, of, name }: Expr, code: Code): string | undefined {
  return op === "member" && NAME.test(name) && isSettings(of, code) ? name : undefined;
}

/** The settings that a call asks for or overrides by name, and so may do without. */
function namedIn(call: Expr, code: Code): string[] {
  if (call.op !== "call") return [];
  const callee = nameOf(calleeOf(call));
  if (/^((override|modify)_)?settings$/.test(callee))
    return call.args.flatMap(({ op, name }) => (op === "named" ? name : []));
  const isAsked = /^(get|has|set)attr$|^object$/.test(callee) && isSettings(call.args[0], code);
  return isAsked ? [writtenText(call.args[1]) ?? []].flat() : [];
}

function isSettings(value: Expr | undefined, code: Code): boolean {
  return dottedName(value, code) === "django.conf.settings";
}

function dottedName(value: Expr | undefined, code: Code): string {
  if (value?.op === "member") return `${dottedName(value.of, code)}.${value.name}`;
  const alias = value?.op === "local" ? value.declarations[0]! : undefined;
  const source = alias?.form === "alias" && alias.type?.op === "module" && code.imports[alias.type.importNumber];
  return source ? [source.module, source.name].filter(Boolean).join(".") : "";
}
