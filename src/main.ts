/**
 * The entry point. It only dispatches, so that each command loads no more than it uses.
 *
 * @module
 */
import { expectLittleWork, restartForShortRun } from "./base/runtime.ts";
import { VERSION } from "./base/version.ts";

const args = process.argv.slice(2);

if (args.length === 1 && ["--version", "-v", "-V"].includes(args[0]!)) {
  const { print } = await import("./cli/output.ts");
  print(VERSION);
} else if (args[0] === "--match-lines") {
  (await import("./query/search/regex-child.ts")).matchLinesOnStdin();
} else {
  if (["build", "index", "reindex", "update", "rename"].includes(args[0] ?? "")) restartForShortRun();
  if (args.length > 0 && !["serve", "watch"].includes(args[0]!)) expectLittleWork();
  const { dispatch } = await import("./cli/dispatch.ts");
  await dispatch(args);
}
