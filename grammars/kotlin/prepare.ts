/** Respells the valid Kotlin that the grammar rejects. */

const MEMBER = /[{;][ \t]*(?:@?\w+[ \t]+){0,5}(?:fun|va[lr]|class|object|interface|init|constructor|typealias)\b/y;
const TOKEN = /"(?:[^"\\\n]|\\.){0,500}"|'\\?.'|\/\/.*|[{};\n]/g;

/** The grammar can read a top-level `@Name(argument)` as a statement of its own, unless a comma follows the argument. */
const ANNOTATION = /^@[\w.]+\((?:[^()]|\([^()]{0,200}\)){1,1000}(?<![\s,])(?=\s{0,20}\))/gm;
/** The prefix that says how many dollar signs start an interpolation. */
const DOLLARS = /(?<=[\s(=,])\$\$+(?=")/g;

const CONTEXT = /^[ \t]*context\([\w \t:,.<>?*]{1,200}\)(?=\s{1,80}(?:\w+ ){0,5}(?:fun|va[lr])\b)/gm;
/** The guard in `is A if b ->`, which reads well enough as a second condition. */
const GUARD = /^([ \t]*!?is [\w.<>*?]+) if (?=.{1,200}->)/gm;
/** A nested class's primary constructor must start on the class's own line. */
const CONSTRUCTOR =
  /(\bclass \w+(?:<.{1,200}>)?)((?:\s{1,80}(?:@[\w.]+(?:\(.{0,200}\))?|private|protected|internal|public)){0,8}\s{1,80}constructor\()/g;

const blank = (text: string): string => " ".repeat(text.length);

export function prepare(text: string): string {
  const respelled = text
    .replace(ANNOTATION, "$&,")
    .replace(DOLLARS, blank)
    .replace(CONTEXT, blank)
    .replace(GUARD, "$1,   ")
    .replace(CONSTRUCTOR, (_, head, rest) => head + rest.replace(/\s+/g, " ") + rest.replace(/[^\n]/g, ""));
  return endLastMembers(respelled);
}

/** The grammar wants a line break or a semicolon after a type's last member, which `class A { val b = 1 }` lacks. */
function endLastMembers(text: string): string {
  const open: boolean[] = [];
  let result = "";
  let from = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "\n") open.length = 0;
    else if (token === "{" || (token === ";" && open.length > 0)) {
      MEMBER.lastIndex = index;
      // An enum's members follow a semicolon.
      open.push((token === ";" && open.pop()) || MEMBER.test(text));
    } else if (token === "}" && open.pop() && !/;\s*$/.test(text.slice(Math.max(0, index - 8), index))) {
      result += `${text.slice(from, text[index - 1] === " " ? index - 1 : index)};`;
      from = index;
    }
  }
  return result + text.slice(from);
}
