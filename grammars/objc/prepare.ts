/** Hides the macros of Apple's frameworks, which annotate declarations everywhere. */
import { flattenDirectives } from "../c/directives.ts";
import { MACRO } from "../c/prepare.ts";
import { Source } from "../c/source.ts";

const ENUM = /^(NS|CF)_(CLOSED_|ERROR_)?(ENUM|OPTIONS)$/;
const ANNOTATION =
  /^_*(NS|CF|API|UI|OBJC|UIKIT|APPKIT|FOUNDATION|OSX|IOS|TVOS|WATCHOS)_[A-Z_\d]+$|^[A-Z_]+_(EXTERN|EXPORT|DEPRECATED\w*|UNAVAILABLE)$|^(__unused|__deprecated\w*|__kindof|__attribute__)$/;

export function prepare(text: string): string {
  const source = new Source(text);
  flattenDirectives(source);
  const pairs = source.pairs();
  let depth = 0;
  let inClass = false;
  for (let i = 0; i < source.tokens.length; i++) {
    const word = source.at(i);
    const last = (source.at(i + 1) === "(" && pairs[i + 1]) || i;
    const startsLine = i === 0 || source.endsLine(i - 1);
    depth += Number(word === "{") - Number(word === "}");
    if (/^@(implementation|interface|end)$/.test(word)) inClass = word !== "@end";
    const isMember = inClass && depth === 0 && startsLine && last > i && MACRO.test(word);
    if (isMember && source.at(last + 1) === ";") source.erase(i, last + 1);
    else if (isMember && source.at(last + 1) === "{" && word.length >= 5) {
      // A macro that defines a method names it last, as in `EXPORT_METHOD(read:(NSString *)path)`.
      let name = i + 2;
      while (name < last - 1 && source.at(name + 1) !== ":") name++;
      const hasSelector = name < last - 1;
      source.erase(i, hasSelector ? name - 1 : i + 1);
      source.erase(hasSelector ? last : Math.min(i + 3, last), last);
      source.write(source.tokens[i]!.start, "-(id)");
    } else if (ENUM.test(word) && last > i + 2) {
      // `typedef NS_ENUM(NSInteger, Mode)` becomes `typedef enum Mode`.
      source.erase(i, last - 2);
      source.erase(last);
      source.write(source.tokens[i]!.start, "enum");
      if (source.at(i - 1) === "typedef" && !startsLine) {
        source.erase(i - 1, i);
        source.write(source.tokens[i - 1]!.start, "enum");
      }
    } else if (ANNOTATION.test(word)) source.erase(i, last);
    else if (
      startsLine &&
      MACRO.test(word) &&
      /^([-+]|@(end|interface|protocol|property|implementation))$/.test(source.at(last + 1)) &&
      source.endsLine(last)
    ) {
      source.erase(i, last);
    } else continue;
    i = last;
  }
  return source.toString();
}
