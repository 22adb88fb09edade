/** Which language a `.h` file is written in. */

const OBJECTIVE_C =
  /^[ \t]*(@(interface|protocol|class|import)\b|typedef[ \t]+(NS|CF)_(ENUM|OPTIONS)\b|#[ \t]*import[ \t]*[<"][^\n]*\.h[>"])/m;
const CPP =
  /^[ \t]*(class[ \t]+\w|(inline[ \t]+)?namespace\b[ \t]*([\w{]|\r?$)|template[ \t]*<|using[ \t]+\w|(public|private|protected)[ \t]*:|(virtual|constexpr|explicit)[ \t]|enum[ \t]+class\b|struct[ \t]+\w+[ \t]*:|#[ \t]*include[ \t]*(<\w+>|[<"][^\n]*\.h(pp|h|xx)[>"]))|\w::[\w~]|\)[ \t]*const[ \t]*[{;]/m;

function code(text: string): string {
  return text.replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*/g, "");
}

export function isObjectiveC(text: string): boolean {
  return OBJECTIVE_C.test(text) && OBJECTIVE_C.test(code(text));
}

export function isCpp(text: string): boolean {
  return CPP.test(text) && CPP.test(code(text).replace(/"[^"\n]*::[^"\n]*"/g, "")) && !isObjectiveC(text);
}
