/** Single lines of the project's files, as they are on the disk. */
import { Lines } from "../../base/lines.ts";
import { currentText } from "../../project/recent-texts.ts";

/** It keeps the last file, since lines are asked for file by file. */
export function lineReader(root: string): (file: string, line: number) => string {
  let last: { file: string; lines: Lines } | undefined;
  return (file, line) => {
    if (last?.file !== file) last = { file, lines: new Lines(currentText(root, file) ?? "") };
    return last.lines.slice(line);
  };
}
