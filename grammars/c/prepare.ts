/**
 * Hides the macros that decorate declarations, without knowing what they expand to.
 *
 * A declaration has one type and one name, so any further word in its head must be a macro.
 *
 * @module
 */
import { flattenDirectives } from "./directives.ts";
import { isWord, Source } from "./source.ts";

export const MACRO: RegExp = /^_*[A-Z][A-Z\d_]+$/;
const ATTRIBUTE =
  /API|EXPORT|EXTERN|IMPORT|INLINE|CALL$|CONSTEXPR|DEPRECATED|NODISCARD|NORETURN|UNUSED|PUBLIC|STATIC|DECL$|ATTR|^__(attr|decl|ext|inl|asm)/;
const PRIMITIVE = /^(void|char|short|int|long|float|double|signed|unsigned|bool|_Bool|_Complex|auto|__int128)$/;
const SPECIFIER =
  /^(static|extern|inline|const|volatile|register|typedef|virtual|explicit|friend|mutable|const(expr|eval|init)|typename|thread_local|restrict|_Noreturn|_Atomic|".*")$/;
const TRAILING = /^(const|volatile|noexcept|throw|override|final|try|requires|&)$/;
const TYPE_OPERATOR = /^(decltype|_*typeof_*)$/;
/** Bounds the search for the end of template arguments, since `<` need not open any. */
const MAX_ARGUMENT_TOKENS = 400;

const mayBeMacro = (text: string): boolean => MACRO.test(text) || /^(__\w|_[A-Z]\w*_$|alignas$)/.test(text);

/** A name in a declaration's head, with its qualifiers and arguments. */
interface Word {
  first: number;
  last: number;
  text: string;
  isType: boolean;
  isCall: boolean;
}

export function prepare(text: string, isCpp: boolean): string {
  const source = new Source(text);
  flattenDirectives(source);
  new Declarations(source, isCpp).read();
  return source.toString();
}

class Declarations {
  readonly #source: Source;
  readonly #pairs: Int32Array;
  readonly #isCpp: boolean;
  /** The open scopes: a record's name, or undefined for a namespace. */
  readonly #scopes: (string | undefined)[] = [];

  constructor(source: Source, isCpp: boolean) {
    this.#source = source;
    this.#pairs = source.pairs();
    this.#isCpp = isCpp;
  }

  read(): void {
    const source = this.#source;
    for (let i = 0; i < source.tokens.length; ) {
      if (source.at(i) !== "}") i = this.#declaration(i, false);
      else i = this.#scopes.pop() === undefined ? i + 1 : this.#declaration(i + 1, true);
    }
  }

  /** The last token of a word and its parenthesized arguments. */
  #withArguments(i: number): number {
    return (this.#source.at(i + 1) === "(" && this.#pairs[i + 1]) || i;
  }

  /** The last token of a word and its template arguments. */
  #withAngles(i: number): number {
    if (this.#source.at(i + 1) !== "<") return i;
    for (let j = i + 1, depth = 0; j < i + MAX_ARGUMENT_TOKENS; j = (this.#pairs[j] || j) + 1) {
      const text = this.#source.at(j);
      if (text === ";") break;
      depth += Number(text === "<") - Number(text === ">");
      if (depth === 0) return j;
    }
    return i;
  }

  #withQualifiers(i: number): number {
    let last = this.#withAngles(i);
    while (this.#source.at(last + 1) === "::" && isWord(this.#source.at(last + 2))) {
      if (this.#source.at(last + 2) === "operator") return last + 2;
      last = this.#withAngles(last + (this.#source.at(last + 2) === "template" ? 3 : 2));
    }
    return this.#source.at(last + 1) === "::" && this.#source.at(last + 2) === "~" ? last + 3 : last;
  }

  /** Reads one declaration, and returns where the next starts. `isTyped` after the body of a record. */
  #declaration(start: number, isTyped: boolean): number {
    const source = this.#source;
    const words: Word[] = isTyped ? [{ first: 0, last: -1, text: "", isType: true, isCall: false }] : [];
    const eraseWords = (): void => {
      for (const { first, last, text } of words.splice(0)) if (mayBeMacro(text)) source.erase(first, last);
    };
    let i = start;
    for (; ; i++) {
      const text = source.at(i);
      const next = source.at(i + 1);
      if (text === "" || text === "}") {
        eraseWords();
        return i;
      }
      if (this.#isCpp && /^(public|private|protected|signals|Q_SIGNALS)$/.test(text)) {
        const colon = /^(slots|Q_SLOTS)$/.test(next) ? i + 2 : i + 1;
        if (source.at(colon) === ":") {
          eraseWords();
          source.erase(i, colon);
          return colon + 1;
        }
      }
      if (text === "extern" && next.startsWith('"') && source.at(i + 2) === "{") {
        eraseWords();
        this.#scopes.push(undefined);
        return i + 3;
      }
      if (this.#isCpp && /^(namespace|using|static_assert)$/.test(text)) {
        eraseWords();
        return text === "namespace" ? this.#namespace(i + 1) : this.#rest(i);
      }
      if (this.#isCpp && text === "template") {
        eraseWords();
        i = this.#withAngles(i);
      } else if (/^(struct|union|enum)$/.test(text) || (this.#isCpp && text === "class")) {
        const name = this.#recordName(text === "enum" && /^(class|struct)$/.test(next) ? i + 2 : i + 1);
        const last = isWord(source.at(name)) ? this.#withQualifiers(name) : name - 1;
        if (/^([{:]|final)$/.test(source.at(last + 1))) {
          eraseWords();
          return text === "enum" ? this.#rest(last + 1) : this.#enter(last + 1, source.at(name));
        }
        words.push({ first: i, last, text, isType: true, isCall: false });
        i = last;
      } else if (text === "[" && next === "[") i = this.#pairs[i] || i;
      else if (text === "typedef") eraseWords();
      else if (SPECIFIER.test(text) || text === "*" || text === "&" || text === "::") continue;
      else if (this.#isCpp && (text === "operator" || text === "~")) {
        words.push({ first: i, last: i, text, isType: false, isCall: false });
        while (!/^[(;{}]?$/.test(source.at(i))) i++;
        break;
      } else if (isWord(text)) {
        const isCall = this.#isMacroCall(i, words) || (TYPE_OPERATOR.test(text) && next === "(");
        const last = isCall ? this.#withArguments(i) : this.#withQualifiers(i);
        const isType = PRIMITIVE.test(text) || TYPE_OPERATOR.test(text);
        words.push({ first: i, last, text: isCall || last === i ? text : "", isType, isCall });
        i = last;
        if (source.at(i) === "operator") while (!/^[(;{}]?$/.test(source.at(i + 1))) i++;
      } else break;
    }
    this.#trimHead(words, i);
    return Math.max(start + 1, this.#rest(i));
  }

  /** Whether `NAME(...)` is a macro in a head, and not the function that the head declares. */
  #isMacroCall(i: number, before: Word[]): boolean {
    const source = this.#source;
    const text = source.at(i);
    const last = this.#withArguments(i);
    if (last === i || text === this.#scopes.at(-1)) return false;
    if (/^(__attribute(__)?|__declspec|alignas)$/.test(text)) return true;
    const after = source.at(last + 1);
    if (TRAILING.test(after) && !(after === "const" && isWord(source.at(last + 2)) && before.length === 0))
      return false;
    const isFirst = before.length < 64 && before.every((word) => word.isCall || ATTRIBUTE.test(word.text));
    // An old-style definition declares its parameters after the parentheses.
    if (!mayBeMacro(text))
      return before.length === 0 && /^(static|extern|typedef|)$/.test(after) && !PRIMITIVE.test(text);
    return isFirst ? isWord(after) || /^[*~}[]?$/.test(after) : isWord(after) && !mayBeMacro(after);
  }

  /** Passes the macros in `class EXPORT Name`. */
  #recordName(start: number): number {
    const source = this.#source;
    let name = start;
    while (mayBeMacro(source.at(name)) && isWord(source.at(this.#withArguments(name) + 1))) {
      const next = this.#withArguments(name) + 1;
      if (source.at(next) === "final") break;
      name = next;
    }
    const after = source.at(name + 1);
    if (!/^([{:<]|::|final)$/.test(after) && !(after === ";" && source.at(start - 1) === "class")) return start;
    source.erase(start, name - 1);
    return name;
  }

  #namespace(start: number): number {
    const source = this.#source;
    let i = this.#withQualifiers(start) + 1;
    if (source.at(start) === "{") i = start;
    for (; mayBeMacro(source.at(i)); i = this.#withArguments(i) + 1) source.erase(i, this.#withArguments(i));
    return source.at(i) === "{" ? this.#enter(i, undefined) : this.#rest(i);
  }

  #enter(from: number, name: string | undefined): number {
    let i = from;
    while (!/^[{;]?$/.test(this.#source.at(i))) i++;
    if (this.#source.at(i) === "{") this.#scopes.push(name);
    return i + 1;
  }

  /** Leaves a type and a name of the words before the token `stop`. */
  #trimHead(words: Word[], stop: number): void {
    const source = this.#source;
    const opens = source.at(stop) === "(";
    const close = opens ? this.#pairs[stop]! : 0;
    const [only] = words;
    if (close && words.length === 1 && MACRO.test(only!.text) && only!.text !== this.#scopes.at(-1)) {
      if (source.at(close + 1) === "{") this.#nameBlock(stop, close);
      else if (source.at(close + 1) === ";" && this.#scopes.at(-1)) source.erase(only!.first, close + 1);
      return;
    }
    // `int count GUARDED_BY(lock);`
    while (words.length > 2 && mayBeMacro(words.at(-1)!.text)) {
      const [type, name, macro] = words.slice(-3) as [Word, Word, Word];
      if (name.isType || !name.text || mayBeMacro(name.text) || (mayBeMacro(type.text) && !type.isType)) break;
      source.erase(macro.first, macro.last + 1 === stop && close ? close : macro.last);
      words.pop();
    }
    const isPointer =
      opens && (source.at(stop + 1) === "*" || source.at(stop + 2) === "*") && /^[([]$/.test(source.at(close + 1));
    if (isPointer && mayBeMacro(source.at(stop + 1))) source.erase(stop + 1);
    const name = isPointer || words.at(-1)?.isType ? undefined : words.pop();
    const rank = ({ text, isType, isCall }: Word): number =>
      isType ? 4 : ATTRIBUTE.test(text) ? 0 : isCall ? 1 : MACRO.test(text) ? 2 : 3;
    const best = words.reduce<Word | undefined>((a, b) => (a && rank(a) > rank(b) ? a : b), undefined);
    const type = opens && name && this.#isUntyped(name) && best && rank(best) < 3 ? undefined : best;
    for (const word of words) {
      const { first, last, text } = word;
      if (word.isType || (word !== type && !text)) continue;
      source.erase(word === type ? (word.isCall ? first + 1 : last + 1) : first, last);
      // A keyword in the macro's place keeps it inside the span, and the comment above attached.
      const leads = word !== type && word === words[0] && (ATTRIBUTE.test(text) || !source.endsLine(last));
      if (leads && text.length >= 6 && !(type && type.first < first) && source.at(first - 1) !== "typedef") {
        source.write(source.tokens[first]!.start, "inline");
      }
    }
  }

  /** Whether a function's name is that of a constructor, a destructor or a conversion. */
  #isUntyped({ first, last, text }: Word): boolean {
    const source = this.#source;
    if (!this.#isCpp) return false;
    if (source.at(last) === "operator") return /^(?!new$|delete$)\w/.test(source.at(last + 1));
    const isOwn = last > first && (source.at(last) === source.at(first) || source.at(last - 1) === "~");
    return isOwn || text === "~" || text === this.#scopes.at(-1);
  }

  /** Turns the arguments of `TEST(Suite, "case") {` into one name. */
  #nameBlock(open: number, close: number): void {
    const source = this.#source;
    const start = source.tokens[open + 1]!.start;
    const [line = ""] = source.text.slice(start, source.tokens[close]!.start).split(/[\r\n]/, 1);
    source.erase(open + 1, close - 1);
    source.write(start, (line.match(/\w+/g) ?? []).join("_").replace(/^\d/, "_"));
  }

  /** Passes what follows a head: parameters, trailing macros, and a value or a body. */
  #rest(from: number): number {
    const source = this.#source;
    let isTrailing = false;
    let isValue = false;
    for (let i = from; i < source.tokens.length; i++) {
      const text = source.at(i);
      if (text === ";") return i + 1;
      if (text === "}") return i;
      if (text === "{") {
        const close = this.#pairs[i] || i;
        this.#body(i, close);
        if (!isValue && !/^[,{]$/.test(source.at(close + 1))) return close + 1;
        i = close;
      } else if (text === "(" || text === "[") {
        const close = this.#pairs[i] || i;
        if (!isValue) this.#parameters(i, close);
        isTrailing = !isValue;
        i = close;
      } else if (
        isTrailing &&
        mayBeMacro(text) &&
        !isWord(source.at(i + 1).replace(/^(_*[A-Z\d_]+|__\w+|const|override|noexcept|final)$/, ""))
      ) {
        source.erase(i, this.#withArguments(i));
        i = this.#withArguments(i);
      } else {
        isValue ||= text === "=";
        isTrailing &&= TRAILING.test(text) && text !== "requires";
      }
    }
    return source.tokens.length;
  }

  /** `IN const char *name` and `int flags UNUSED`. */
  #parameters(open: number, close: number): void {
    const source = this.#source;
    const isName = (text: string): boolean => isWord(text) && !SPECIFIER.test(text) && !PRIMITIVE.test(text);
    for (let i = open + 1; i < close; i++) {
      if (!mayBeMacro(source.at(i))) continue;
      const [before, after] = [source.at(i - 1), source.at(i + 1)];
      const leads =
        /^[(,]$/.test(before) &&
        (PRIMITIVE.test(after) ||
          after === "struct" ||
          (after === "const" && isWord(source.at(i + 2)) && !/^[,)]$/.test(source.at(i + 3))));
      const trails =
        /^[,)]$/.test(after) && isName(before) && (/^[*&]$/.test(source.at(i - 2)) || PRIMITIVE.test(source.at(i - 2)));
      if (leads || trails) source.erase(i);
    }
  }

  /** Ends the statement macros that have no semicolon, such as loops. */
  #body(open: number, close: number): void {
    const source = this.#source;
    for (let i = open + 1; i < close; i++) {
      if (!/^[;{}]$/.test(source.at(i - 1))) continue;
      const text = source.at(i);
      if (
        !isWord(text) ||
        /^(if|for|while|switch|catch|return|else|do|case|throw|decltype|alignas|__\w+|typeof)$/.test(text)
      )
        continue;
      const last = this.#withArguments(i);
      const after = source.at(last + 1);
      if (last === i) {
        const standsAlone = after === "{" ? text.includes("_") : source.endsLine(i) && isWord(after);
        if (standsAlone && MACRO.test(text)) source.erase(i);
      } else if (after === "{" ? MACRO.test(text) || /each/i.test(text) : isWord(after) && source.endsLine(last)) {
        const gap = source.tokens[last + 1]!.start - 1;
        if (/[ \t]/.test(source.text[gap]!)) source.write(gap, ";");
      }
    }
  }
}
