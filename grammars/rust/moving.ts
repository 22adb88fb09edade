/** Renaming a module's file: its `mod` item, and its name in every path that leads through it. */
import { parentOf } from "../../src/base/folders.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Mending, Move, Moving, Patch } from "../../src/facts/moving.ts";
import { BESIDE, IN_PACKAGE, linking } from "./imports.ts";

const PROSE = /\/\/.*|\/\*[\s\S]*?\*\/|\br(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
const KEYWORD =
  /^(as|async|await|box|break|const|continue|crate|do|dyn|else|enum|extern|false|final|fn|for|gen|if|impl|in|let|loop|macro|match|mod|move|mut|override|priv|pub|ref|return|self|static|struct|super|trait|true|try|type|unsafe|use|where|while|yield)$/;

export const moving: Moving = {
  isPath: ({ style }) => style === BESIDE || style === IN_PACKAGE,
  startsBeside: ({ style }) => style === BESIDE,
  refusal,
  mend,
  ownPlace: /\binclude(_str|_bytes)?!(?!\(")|#\[path\b/,
};

function moduleOf(path: string): string {
  return path.replace(/(\/mod)?\.rs$/i, "");
}

function refusal({ from, to, code, before }: Move): string | undefined {
  if ([from, to].some((path) => /(^|\/)(lib|main|build)\.rs$/.test(path)))
    return "Cargo finds a crate's root by its path; move it by hand, and name it in Cargo.toml";
  const [old, now] = [moduleOf(from), moduleOf(to)];
  if (parentOf(old) !== parentOf(now))
    return "in another folder it would be in another module; only its name can change";
  const name = baseName(now);
  if (!/^[\p{Ll}_][\p{L}\p{N}_]*$/u.test(name) || KEYWORD.test(name))
    return `"${name}" is no name for a module; choose another`;
  const hasChildren = before.hasFolder(old) && code?.imports.some(({ style }) => style === "mod");
  return hasChildren && old !== now
    ? `the modules that it declares are in "${old}/", which would be left behind`
    : undefined;
}

function mend({ move, path, lines, uses }: Mending): Patch[] {
  if (!/\.rs$/i.test(move.from)) return [];
  const [old, name] = [move.from, move.to].map((file) => baseName(moduleOf(file))) as [string, string];
  if (old === name || !/^[\p{L}\p{N}_]+$/u.test(old)) return [];
  const code = lines.text.replace(PROSE, (prose) => prose.replace(/[^\n]/g, " "));
  const leadsToIt = (module: string, style = ""): boolean => {
    const found = linking.resolveImport({ module, style, name: "", line: 0 }, path, move.before);
    return !!found && "files" in found && found.files[0] === move.from && !found.members?.length;
  };
  const used = new Set(uses.flatMap(({ line, file }) => (file === move.from ? line : [])));
  const places = [...code.matchAll(new RegExp(String.raw`(?<![\p{L}\p{N}_])${old}(?![\p{L}\p{N}_])`, "gu"))].map(
    ({ index: start }) => {
      const statement = code.slice(code.lastIndexOf(";", start) + 1, start);
      const rest = code.slice(start + old.length, start + old.length + 40);
      const tree = /\buse\s+([\w\s:{},*]*)$/.exec(statement)?.[1];
      const head = tree === undefined ? /(\w+::)*$/.exec(statement.slice(-200))![0] : pathInTree(tree);
      const isMod = /\bmod\s+$/.test(statement) && /^\s*;/.test(rest);
      const isPath =
        head !== undefined && (tree !== undefined || /^::(?!<)/.test(rest) || /\(in\s[\w:]*$/.test(statement));
      // In an inline module, the first `super` is the file itself.
      const heads = isPath
        ? [
            head,
            ...(lines.indent(lines.lineAt(start - (tree?.length ?? 0))) > 0 ? [head.replace(/^super/, "self")] : []),
          ]
        : [];
      const isProven = isMod ? leadsToIt(old, "mod") : heads.some((one) => leadsToIt(one + old));
      const binds = isProven && (isMod || (tree !== undefined && /^\s*([,;}]|::\{\s*self\s*[,}])/.test(rest)));
      return { start, isProven, binds, isBare: isPath && head === "", isPath };
    },
  );
  const isBound = places.some(({ binds }) => binds);
  return places.flatMap(({ start, isProven, isBare }) =>
    isProven || (isBare && (isBound || used.has(lines.lineAt(start))))
      ? { start, end: start + old.length, text: name }
      : [],
  );
}

/** The path that leads to the end of a `use` tree's text. Undefined after `as`. */
function pathInTree(tree: string): string | undefined {
  if (/\bas\s+$/.test(tree)) return undefined;
  const heads = [""];
  for (const part of tree.replace(/\s/g, "").split(/([{},])/)) {
    if (part === "{") heads.push("");
    else if (part === "}") heads.pop();
    else heads[heads.length - 1] = part === "," ? "" : part;
  }
  return heads.join("");
}
