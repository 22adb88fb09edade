/**
 * Finds the project's root folder.
 *
 * @module
 */

import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { messageOf, SextantError } from "../errors.ts";
import { expandHome, isMissing, realLocation, upward } from "./disk.ts";
import { findGitTop, isLinkedWorktree } from "./git.ts";
import { homeIndexPath, projectIndexPath } from "./locations.ts";
import { variable } from "./variables.ts";

const MANIFESTS = [
  ".sextant.json",
  "package.json",
  "deno.json",
  "deno.jsonc",
  "pyproject.toml",
  "setup.py",
  "go.mod",
  "go.work",
  "Cargo.toml",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
  "build.sbt",
  "build.zig",
  "Gemfile",
  "composer.json",
  "Package.swift",
  "pubspec.yaml",
  "mix.exs",
  "CMakeLists.txt",
];

/** The real absolute path of the root: the one named, else the one that `cwd` lies in. */
export function findRoot(explicit: string | undefined, cwd: string = process.cwd()): string {
  const named = explicit || variable("SEXTANT_PROJECT");
  const start = realFolder(resolve(cwd, expandHome(named ?? ".")));
  const root = named ? start : enclosingProject(start);
  if (isTooBroad(root)) {
    const what = dirname(root) === root ? "the root of the file system" : "your home folder";
    throw new SextantError(
      `Cannot use "${root}" as a project: it is ${what}; run Sextant inside a project, or name one by its path, --project or SEXTANT_PROJECT`,
    );
  }
  return root;
}

function realFolder(path: string): string {
  let problem = "it is a file";
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch (error) {
    problem = isMissing(error) ? "it does not exist" : messageOf(error);
  }
  throw new SextantError(`Cannot use "${path}" as a project: ${problem}; give the path of the project's folder`);
}

function enclosingProject(start: string): string {
  // A dotfiles repository or a stray manifest in the home folder must not claim every project below it.
  const folders = upward(start).filter((folder) => !isTooBroad(folder));
  for (const folder of folders) {
    // A linked worktree inside an indexed checkout is another branch, and so another project.
    if (existsSync(homeIndexPath(folder)) || existsSync(projectIndexPath(folder)) || isLinkedWorktree(folder)) {
      return folder;
    }
  }
  const top = findGitTop(start);
  if (top !== undefined && !isTooBroad(top)) return top;
  return folders.find((folder) => MANIFESTS.some((name) => existsSync(join(folder, name)))) ?? start;
}

function isTooBroad(folder: string): boolean {
  return dirname(folder) === folder || folder === realLocation(homedir());
}
