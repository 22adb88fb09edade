/** pytest: a test asks for fixtures by its parameters' names, and `conftest.py` serves every test below it. */
import { parentOf } from "../../base/folders.ts";
import { elementOf, instanceOf, local, supplied } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag } from "../../facts/facts.ts";
import type { CodeFile, Framework, ImplicitUse, Program } from "../../facts/framework.ts";
import { callsIn, imports, textsOf } from "../kit/calls.ts";
import { argumentsOf, fixtureFor, isFixture, unaskedFor } from "./fixtures.ts";

const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const CONFTEST = /(^|\/)conftest\.py$/;

export const pytest: Framework = {
  name: "pytest",
  title: "pytest",
  covers: ["fixtures"],
  family: "python",
  isUsedBy,
  concerns: (file) => TEST_FILE.test(file.path) || isUsedBy(file),

  markSupplied({ code }) {
    for (const user of code.declarations) {
      if (user.form !== "function" || !(isTest(user) || user.annotations.length > 0)) continue;
      for (const parameter of requestsOf(user)) {
        if (!parameter.type) parameter.value = supplied("pytest", local(user), local(parameter));
      }
    }
  },

  supply({ args }, program) {
    const [user, parameter] = args.map(({ declarations }) => declarations[0]!);
    const fixture = requested(user!, parameter!.name, program);
    const result = fixture && (fixture.type ? instanceOf(fixture.type) : fixture.value);
    return result && fixture.is(Flag.generator) ? elementOf(result) : result;
  },

  link({ path, code }, program) {
    const uses: ImplicitUse[] = [];
    const use = (owner: number, line: number, target: Declaration | undefined): void => {
      if (target) uses.push({ owner, line, target, role: "use" });
    };
    for (const user of code.declarations) {
      if (user.form === "function") {
        for (const { name, line } of requestsOf(user)) use(user.key, line, requested(user, name, program));
      }
      for (const name of argumentsOf(marksOf(user, program), "pytest.mark.usefixtures", program).flat()) {
        use(user.form === "variable" ? 0 : user.key, user.line, fixtureFor(user, program.textOf(name) ?? "", program));
      }
    }
    for (const { expr, owner, line } of callsIn({ path, code })) {
      const name = expr.of!.name === "getfixturevalue" && program.textOf(expr.args[0]);
      const user = name && code.declarations.find(({ key }) => key !== 0 && key === owner);
      if (user) use(owner, line, fixtureFor(user, name, program));
    }
    if (TEST_FILE.test(path)) for (const target of unaskedFor(path, program)) use(0, 1, target);
    return uses;
  },

  loadsFor(path) {
    const folder = parentOf(path) && `${parentOf(path)}/`;
    return CONFTEST.test(path) ? (other) => other.startsWith(folder) && TEST_FILE.test(other) : undefined;
  },
};

function isUsedBy(file: CodeFile): boolean {
  return CONFTEST.test(file.path) || imports(file, /^pytest(_\w+)?(\.|$)/);
}

function isTest({ name }: Declaration): boolean {
  return name.startsWith("test");
}

/** A parameter with a default is left alone. */
function requestsOf({ parameters }: Declaration): Declaration[] {
  return parameters.filter((parameter) => !parameter.is(Flag.receiver | Flag.optional | Flag.rest));
}

function requested(user: Declaration, name: string, program: Program): Declaration | undefined {
  if (!isTest(user) && !isFixture(user, program)) return undefined;
  const ofModule = program.exportOf(program.pathOf(user), "pytestmark");
  const marks = [user, user.container, ofModule].flatMap((holder) => (holder ? marksOf(holder, program) : []));
  const isGiven = argumentsOf(marks, "pytest.mark.parametrize", program).some((args) => {
    const names = textsOf(program.entryOf(args, "argnames") ?? args[0], program);
    if (!names.some((text) => text.split(/\s*,\s*/).includes(name))) return false;
    // What is indirect goes to the fixture.
    const indirect = program.entryOf(args, "indirect");
    if (program.itemsOf(indirect)) return !textsOf(indirect, program).includes(name);
    return !indirect || program.truthOf(indirect) === false;
  });
  return isGiven ? undefined : fixtureFor(user, name, program);
}

function marksOf({ name, value, annotations }: Declaration, program: Program): (Expr | undefined)[] {
  return name === "pytestmark" ? (program.itemsOf(value) ?? [value]) : annotations;
}
