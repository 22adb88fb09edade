/** Respells the valid Kotlin that the grammar rejects. */

const MEMBER = /\{[ \t]*(?:@?\w+[ \t]+){0,5}(?:fun|va[lr]|class|object|interface|init|constructor|typealias)\b/y;
const TOKEN = /"(?:[^"\\\n]|\\.){0,500}"|'\\?.'|\/\/.*|[{}\n]/g;

/** The grammar can read a top-level `@Name(argument)` as a statement of its own, unless a comma follows the argument. */
const ANNOTATION = /^@[\w.]+\((?:[^()]|\([^()]{0,200}\)){1,1000}(?<![\s,])(?=\s{0,20}\))/gm;
/** The prefix that says how many dollar signs start an interpolation. */
const DOLLARS = /(?<=[\s(=,])\$\$+(?=")/g;

export function prepare(text: string): string {
  return endLastMembers(text.replace(ANNOTATION, "$&,").replace(DOLLARS, (dollars) => " ".repeat(dollars.length)));
}

/** The grammar wants a line break or a semicolon after a type's last member, which `class A { val b = 1 }` lacks. */
function endLastMembers(text: string): string {
  const open: boolean[] = [];
  let result = "";
  let from = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "\n") open.length = 0;
    else if (token === "{") {
      MEMBER.lastIndex = index;
      open.push(MEMBER.test(text));
    } else if (token === "}" && open.pop() && !/;\s*$/.test(text.slice(Math.max(0, index - 8), index))) {
      result += `${text.slice(from, text[index - 1] === " " ? index - 1 : index)};`;
      from = index;
    }
  }
  return result + text.slice(from);
}
