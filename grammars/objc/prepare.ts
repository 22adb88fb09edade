/** Hides the macros that annotate declarations, and the bodies of functions, which may hold C++ that the grammar lacks. */
import { flattenDirectives } from "../c/directives.ts";
import { Source } from "../c/source.ts";
import { MACRO } from "../c/words.ts";

const ENUM = /^(NS|CF)_(CLOSED_|ERROR_)?(ENUM|OPTIONS)$/;
const ANNOTATION =
  /^_*(NS|CF|API|UI|OBJC|UIKIT|APPKIT|FOUNDATION|OSX|IOS|TVOS|WATCHOS)_[A-Z_\d]+$|^[A-Z_]+_(EXTERN|EXPORT|DEPRECATED\w*|UNAVAILABLE)$|^(__unused|__deprecated\w*|__kindof|__attribute__)$/;
const MEMBER_START = /^([-+]|@(end|interface|protocol|property|implementation))$/;

export function prepare(text: string): string {
  const source = new Source(text);
  flattenDirectives(source);
  let inClass = false;
  let inMethod = false;
  let classHead = -1;
  for (let i = 0; i < source.tokens.length; i++) {
    const word = source.at(i);
    const last = source.withArguments(i);
    const after = source.at(last + 1);
    const startsLine = i === 0 || source.endsLine(i - 1);
    const isMacro = startsLine && MACRO.test(word);
    if (/^@(implementation|interface|end)$/.test(word)) {
      inClass = word !== "@end";
      classHead = source.withArguments(i + 1);
      i = inClass ? classHead : i;
    } else if (ENUM.test(word) && last > i + 2) {
      // `typedef NS_ENUM(NSInteger, Mode)` becomes `enum Mode`.
      const first = source.at(i - 1) === "typedef" ? i - 1 : i;
      source.erase(first, last - 2);
      source.erase(last);
      source.write(source.tokens[first]!.start, "enum");
      i = last + 1;
    } else if (word === "{" && (inMethod || (source.at(i - 1) === ")" && i - 1 !== classHead))) {
      const close = source.pairs[i] || i;
      source.erase(i + 1, close - 1);
      inMethod = false;
      i = close;
    } else if (isMacro && inClass && after === "{" && last > i && word.length >= 5) {
      defineMethod(source, i, last);
      i = last;
    } else if (ANNOTATION.test(word) || (isMacro && ((inClass && last > i) || MEMBER_START.test(after)))) {
      source.erase(i, startsLine && after === ";" && !inMethod ? last + 1 : last);
      i = last;
    } else if (startsLine && word === "using") {
      for (; i < source.tokens.length; i++) {
        source.erase(i);
        if (source.at(i) === ";") break;
      }
    } else if (word === "::") source.write(source.tokens[i]!.start, "__");
    else if (word === "&" && after === ")") source.erase(i);
    else if (word === ";") inMethod = false;
    else inMethod ||= inClass && startsLine && (word === "-" || word === "+");
  }
  return source.toString();
}

/** A macro that defines a method names it last, as in `EXPORT_METHOD(read:(NSString *)path)`. */
function defineMethod(source: Source, macro: number, close: number): void {
  let name = macro + 2;
  while (name < close - 1 && source.at(name + 1) !== ":") name++;
  const hasSelector = name < close - 1;
  source.erase(macro, hasSelector ? name - 1 : macro + 1);
  source.erase(hasSelector ? close : Math.min(macro + 3, close), close);
  source.write(source.tokens[macro]!.start, "-(id)");
}
