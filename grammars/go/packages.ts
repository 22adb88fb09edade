/** Which files of a folder make a Go package. */
import type { Project } from "../../src/facts/linking.ts";

export function scopeOf(folder: string, declaredPackage: string): string {
  return `${folder}:${declaredPackage}`;
}

export function isTest(path: string): boolean {
  return path.endsWith("_test.go");
}

/** The files that importing a folder compiles. */
export function packageIn(folder: string, project: Project): { files: string[]; scope: string } | undefined {
  if (!project.hasFolder(folder)) return undefined;
  return project.shared(`package ${folder}`, () => {
    const sources = project.list(folder).filter((path) => /(^|\/)[^_./][^/]*\.go$/.test(path) && !isTest(path));
    const byPackage = Map.groupBy(sources.toSorted(), (path) => project.packageOf(path) ?? "");
    byPackage.delete("");
    // A folder builds as one package, so any other there is kept out by a build constraint, as generators are.
    const [chosen] = [...byPackage].sort(
      ([a, these], [b, those]) => Number(a === "main") - Number(b === "main") || those.length - these.length,
    );
    return chosen && { files: chosen[1], scope: scopeOf(project.realPath(folder), chosen[0]) };
  });
}
