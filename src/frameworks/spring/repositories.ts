/** What Spring Data finds by a name: a repository's implementation, and the fields of a derived query. */
import { capitalized } from "../../base/cases.ts";
import { local, spelledName } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import { bears } from "../kit/marks.ts";

const REPOSITORY = /^(org\.springframework\.data\..*Repository|(Jpa|Mongo|\w*Crud|\w*Sorting)Repository)$/;
const DERIVED = /^(?:find|read|get|query|search|stream|count|exists|delete|remove)(?:\p{Lu}.*?)??By(\p{Lu}.*)/u;
const BETWEEN_PROPERTIES = /(?:And|Or|OrderBy|Asc|Desc)(?=\p{Lu})/u;

const BY_SUFFIX = "Spring Data finds an implementation by its interface's name and `Impl`, so rename both by hand";
const BY_METHOD = "Spring Data derives a query from the method's name there, so give that method a `@Query`";

export function repositoryUses({ code }: CodeFile, program: Program): ImplicitUse[] {
  return code.declarations.flatMap((type) => {
    if (!type.is(Flag.interface) || !type.bases.some((base) => spelledName(base).endsWith("Repository"))) return [];
    if (!program.libraryTypesOf(local(type)).some((base) => REPOSITORY.test(base))) return [];
    const uses = ({ key: owner, line }: Declaration, targets: Declaration[], convention: string): ImplicitUse[] =>
      targets.map((target) => ({ owner, line, target, role: "use", needs: "likely", convention }));
    const base = type.bases.find((one) => one.op === "apply" && spelledName(one).endsWith("Repository"));
    const entity = base && program.classOf(base.args[0]!);
    const queries = code.declarations.filter(
      (one) => one.container === type && one.is(Flag.abstract) && !bears(one, /Query$|^(Procedure|Aggregation)$/),
    );
    return [
      ...uses(type, implementationsOf(type, program), BY_SUFFIX),
      ...queries.flatMap((method) => {
        const properties = DERIVED.exec(method.name)?.[1]?.split(BETWEEN_PROPERTIES) ?? [];
        return uses(
          method,
          properties.flatMap((path) => fieldsAlong(path, entity, program)),
          BY_METHOD,
        );
      }),
    ];
  });
}

/** Its own, and those of its fragments. */
function implementationsOf(repository: Declaration, program: Program): Declaration[] {
  const lineage = program.lineageOf(repository);
  return lineage.flatMap(({ name }) =>
    ["java", "kt"]
      .flatMap((extension) => program.project.named(`${name}Impl.${extension}`))
      .flatMap((path) => program.exportOf(path, `${name}Impl`) ?? [])
      .filter((type) => program.lineageOf(type).some((base) => lineage.includes(base))),
  );
}

/** `OwnerNameLike` is the field `ownerName`, or else `name` of the field `owner`. */
function fieldsAlong(path: string, type: Declaration | undefined, program: Program): Declaration[] {
  const starts = ({ form, name }: Declaration): boolean =>
    form === "variable" && path.startsWith(capitalized(name)) && !/^[\p{Ll}\d]/u.test(path.slice(name.length));
  const [field] = (type && path ? program.membersOf(type) : [])
    .filter(starts)
    .sort((a, b) => b.name.length - a.name.length);
  if (!field) return [];
  const held: Expr | undefined = field.type?.op === "apply" ? field.type.args.at(-1) : field.type;
  return [
    field,
    ...fieldsAlong(path.slice(field.name.length).replace(/^_/, ""), held && program.classOf(held), program),
  ];
}
