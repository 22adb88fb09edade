/** Removes conditional directives, which may stand anywhere while the grammar allows them only in some places. */

interface Group {
  /** The code of the branch being read. */
  code: string[];
  isDropped: boolean;
}

/** Branches of whole statements or members are all kept. Of those that hold a fragment, only the first is. */
export function withoutConditionals(text: string): string {
  if (!/^[ \t]*#[ \t]*if\b/m.test(text)) return text;
  const open: Group[] = [];
  const kept = text.split("\n").map((line) => {
    const directive = /^[ \t]*#[ \t]*(if|elif|else|endif)\b/.exec(line)?.[1];
    const group = open.at(-1);
    if (directive === "if") open.push({ code: [], isDropped: group?.isDropped ?? false });
    else if (directive === "endif") open.pop();
    else if (directive && group) {
      group.isDropped ||= !isWhole(group.code.join("").trim());
      group.code = [];
    } else if (!group?.isDropped) {
      group?.code.push(line.replace(/"(?:[^"\\]|\\.)*"|'.'|\/\/.*|^\s*#.*/g, ""));
      return line;
    }
    return line.replace(/[^\r]/g, " ");
  });
  return kept.join("\n");
}

function isWhole(code: string): boolean {
  const count = (bracket: string): number => code.split(bracket).length;
  return (
    code === "" ||
    (/[;}]$/.test(code) && !/^(=>|[{.:?])/.test(code) && count("{") === count("}") && count("(") === count(")"))
  );
}
