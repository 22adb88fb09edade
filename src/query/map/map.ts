/** A map of a project for a newcomer: what it is, where it starts, how it is tested, and where its code lies. */

import { isMigration } from "../../languages/purposes.ts";
import type { Call } from "../call.ts";
import { linkingOf } from "../graph/view.ts";
import { aboutOf } from "./about.ts";
import { type CentralFile, centralFiles } from "./central.ts";
import { entryFiles, type RunByFramework, runByFrameworks } from "./entries.ts";
import { type Folder, foldersOf } from "./folders.ts";
import { frameworksOf } from "./frameworks.ts";
import { type RouteGroups, routeGroups } from "./routes.ts";
import { surveyOf, tally } from "./survey.ts";
import { type TestRun, testRuns } from "./tests.ts";

/** Each list has its most important entries first. */
export interface ProjectMap {
  about: string | undefined;
  files: number;
  /** Those of the working code. */
  languages: { language: string; files: number }[];
  frameworks: string[];
  entries: string[];
  runByFrameworks: RunByFramework[];
  routes: RouteGroups;
  tests: TestRun[];
  folders: Folder[];
  central: Iterable<CentralFile>;
}

/** `take` runs in the snapshot, since each central file is worked out as it is taken. */
export function mapProject<T>({ workspace, notes }: Call, take: (map: ProjectMap) => T): Promise<T> {
  return workspace.query(notes, (db) => {
    const survey = surveyOf(db, workspace.root);
    const files = [...survey.files.values()];
    if (files.length === 0) notes.add({ type: "no-match", sought: "symbol", cause: "no-files", unindexed: [] });
    const code = files.filter(({ isCode }) => isCode);
    // Style sheets, markup and migrations are large, and seldom where the work is done.
    const logic = code.filter(({ path, language }) => linkingOf(language)?.calls !== false && !isMigration(path));
    const working = code.length > 0 ? code : files;
    const main = logic.length > working.length / 4 ? logic : working;
    return take({
      about: aboutOf(survey),
      files: files.length,
      languages: tally(working, ({ language }) => language).map(([language, all]) => ({ language, files: all.length })),
      frameworks: frameworksOf(survey),
      entries: entryFiles(survey),
      runByFrameworks: runByFrameworks(survey),
      routes: routeGroups(survey),
      tests: testRuns(survey),
      folders: foldersOf(files, new Set(main)),
      central: centralFiles(db, workspace.root, main),
    });
  });
}
