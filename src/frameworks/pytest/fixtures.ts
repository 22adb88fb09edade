/** Finds fixtures as pytest does: in the test's class, its module, each `conftest.py` above it, and then in plugins. */
import { childOf, foldersAbove } from "../../base/folders.ts";
import type { Declaration, Expr } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import { textsOf } from "../kit/calls.ts";

const DECORATOR = /^pytest(_asyncio)?\.(yield_)?fixture$/;

/** The fixtures and hooks of one class or module, each by the name that it has there. */
interface Offer {
  /** By the name that tests ask for. */
  fixtures: Map<string, string>;
  /** What runs without being asked for. */
  automatic: string[];
}

interface Provider extends Offer {
  find(name: string): Declaration | undefined;
}

export function isFixture(declaration: Declaration, program: Program): boolean {
  return decoratorOf(declaration, program) !== undefined;
}

/** A fixture that asks for its own name gets the one that it overrides. */
export function fixtureFor(user: Declaration, name: string, program: Program): Declaration | undefined {
  const type = user.form === "class" ? user : user.container;
  const ofClass = type ? [program.once(`pytest ${type.file} ${type.key}`, () => classProvider(type, program))] : [];
  for (const { fixtures, find } of [...ofClass, ...providersFor(program.pathOf(user), program)]) {
    const fixture = fixtures.has(name) ? find(fixtures.get(name)!) : undefined;
    if (fixture && fixture !== user) return fixture;
  }
  return undefined;
}

/** The `autouse` fixtures and the hooks that run for a file's tests. */
export function unaskedFor(path: string, program: Program): Declaration[] {
  return providersFor(path, program).flatMap(({ automatic, find }) => automatic.flatMap((name) => find(name) ?? []));
}

/** The arguments of each call of a library's function among `marks`. */
export function argumentsOf(marks: (Expr | undefined)[], name: string, program: Program): Expr[][] {
  return marks.flatMap((mark) => (mark?.op === "call" && program.libraryName(mark.of!) === name ? [mark.args] : []));
}

/** Nearest first. */
function providersFor(path: string, program: Program): Provider[] {
  return program.once(`pytest ${path}`, () => {
    const paths = new Set([path, ...foldersAbove(path).map((folder) => childOf(folder, "conftest.py"))]);
    const providers: Provider[] = [];
    for (const provider of paths) {
      if (!program.project.has(provider)) continue;
      // A `conftest.py` serves every test below it.
      const offer =
        provider === path
          ? moduleOffer(path, program)
          : program.shared(`pytest ${provider}`, (whole) => moduleOffer(provider, whole));
      providers.push({ ...offer, find: (name) => program.exportOf(provider, name) });
      for (const plugin of offer.plugins) paths.add(plugin);
    }
    return providers;
  });
}

function moduleOffer(path: string, program: Program): Offer & { plugins: string[] } {
  const exports = program.exportsOf(path);
  const listed = exports.get("pytest_plugins")?.value;
  const plugins = textsOf(listed, program).flatMap((module) => program.moduleNamed(module, path) ?? []);
  return { ...offerOf([...exports], program), plugins };
}

function classProvider(type: Declaration, program: Program): Provider {
  const fixtures = program.membersOf(type).filter((member) => isFixture(member, program));
  const offer = offerOf(
    fixtures.map((member) => [member.name, member]),
    program,
  );
  return { ...offer, find: (name) => fixtures.find((member) => member.name === name) };
}

function offerOf(declarations: [name: string, Declaration][], program: Program): Offer {
  const offer: Offer = { fixtures: new Map(), automatic: [] };
  for (const [name, declaration] of declarations) {
    if (declaration.form !== "function") continue;
    const options = decoratorOf(declaration, program)?.args;
    const known = program.textOf(program.entryOf(options, "name")) ?? name;
    const autouse = program.entryOf(options, "autouse");
    if (options && !offer.fixtures.has(known)) offer.fixtures.set(known, name);
    if ((autouse && program.truthOf(autouse) !== false) || name.startsWith("pytest_")) offer.automatic.push(name);
  }
  return offer;
}

function decoratorOf({ annotations }: Declaration, program: Program): Expr | undefined {
  return annotations.find((mark) => DECORATOR.test(program.libraryName(mark.op === "call" ? mark.of! : mark) ?? ""));
}
