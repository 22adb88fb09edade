/** Moving a file whose folder spells its package: the package line, qualified names, and the imports that come and go. */
import { parentOf } from "../../src/base/folders.ts";
import { Flag } from "../../src/facts/facts.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Mending, Move, Moving, Patch } from "../../src/facts/moving.ts";

const PACKAGE = /^([ \t]*package[ \t]+)([\p{L}\p{N}$_.]+).*/mu;
const IMPORT = /^import[ \t]+(static[ \t]+)?([\p{L}\p{N}$_.*]+)(;?)[ \t]*\r?\n/gmu;
const SOURCE_SET = /^(.*\/)?src\/\w+(?=\/(java|kotlin|scala|groovy)\/)/;
const NAME = /^[\p{L}$_][\p{L}\p{N}$_]*$/u;

export const moving: Moving = {
  isPath: ({ style }) => style === "path",
  refusal,
  mend,
  scans: [
    {
      finds: /@(Component|Service|Repository|(Rest)?Controller(Advice)?|Configuration|Named)\b/,
      words: ["SpringBootApplication", "ComponentScan", "component-scan"],
    },
    {
      finds: /\binterface \w+[^{]*Repository\b/,
      words: ["SpringBootApplication", "EnableJpaRepositories", "EnableMongoRepositories", "jpa:repositories"],
    },
    {
      finds: /@(Entity|Embeddable|MappedSuperclass|Converter)\b/,
      words: ["SpringBootApplication", "EntityScan", "packagesToScan", "setPackagesToScan"],
    },
    { finds: /@Mapper\b|\binterface \w+(Mapper|Dao)\b/, words: ["MapperScan"] },
    { finds: /@FeignClient\b/, words: ["EnableFeignClients"] },
    { finds: /@ConfigurationProperties\b/, words: ["ConfigurationPropertiesScan"] },
  ],
  ownPlace: /\.getResource(AsStream)?\("[^/]/,
};

function refusal(move: Move): string | undefined {
  const { from, to, code } = move;
  const [name, newName] = [from, to].map((path) => baseName(path).replace(/\.\w+$/, ""));
  if (/\.java$/i.test(from) && name !== newName && (name!.includes("-") || namesIn(move).includes(name!)))
    return `Java ties the file's name to ${name}; rename that symbol, and the file follows`;
  const [set, newSet] = [from, to].map((path) => SOURCE_SET.exec(path)?.[0]);
  if (set !== newSet)
    return "it would be compiled with other dependencies, in another source set or module; move it by hand";
  const now = newPackage(move);
  if (now === undefined || (now !== code?.package && !now.split(".").every((part) => NAME.test(part))))
    return `"${parentOf(to)}" spells no package; choose a folder under a source root`;
  return now !== code?.package && !code?.package
    ? "it is in the unnamed package; give it a package line first"
    : undefined;
}

function namesIn({ code }: Move): string[] {
  return (code?.declarations ?? []).flatMap((one) =>
    !one.container && one.key && one.is(Flag.exported) ? one.name : [],
  );
}

/** A package that does not follow the folders stays as it is. */
function newPackage({ from, to, code, before }: Move): string | undefined {
  const declared = code?.package ?? "";
  const [folder, newFolder] = [from, to].map((path) => `/${parentOf(path)}`) as [string, string];
  const tail = declared && `/${declared.replaceAll(".", "/")}`;
  if (folder === newFolder || !folder.endsWith(tail) || (!declared && !/\.java$/i.test(from))) return declared;
  const root = `${folder.slice(0, folder.length - tail.length).replace(/\/$/, "")}/`;
  if (newFolder.startsWith(root)) return newFolder.slice(root.length).replaceAll("/", ".");
  const usual = /\/src\/\w+\/(?:java|kotlin|scala|groovy)\/(.+)/.exec(newFolder)?.[1]?.replaceAll("/", ".");
  return (
    usual ??
    before
      .list(parentOf(to))
      .map((path) => before.packageOf(path))
      .find(Boolean)
  );
}

function mend({ move, path, lines: { text }, code, uses }: Mending): Patch[] {
  const [old, now] = [move.code?.package, /\.(java|kt|scala|groovy)$/i.test(move.from) && newPackage(move)];
  if (!old || !now || old === now) return [];
  const isMoved = path === move.from;
  const own = isMoved ? now : code.package;
  const names = new Set(namesIn(move));
  const imports = [...text.matchAll(IMPORT)];
  const declared = PACKAGE.exec(text);
  const patches: Patch[] = [];
  if (isMoved && declared) {
    const start = declared.index + declared[1]!.length;
    patches.push({ start, end: start + declared[2]!.length, text: now });
  }

  // What is now in the file's own package needs no import.
  const isIdle = (name: string): boolean => {
    const [scope, last] = [name.slice(0, name.lastIndexOf(".")), name.slice(name.lastIndexOf(".") + 1)];
    return own === now && (isMoved ? scope === now && last !== "*" : scope === old && names.has(last));
  };
  const idle = imports.filter(({ 1: isStatic, 2: name = "" }) => !isStatic && isIdle(name));
  const kept = imports.filter((one) => !idle.includes(one));
  const isData = /\.xml$/i.test(path);
  for (const { 1: name = "", index } of text.matchAll(
    new RegExp(String.raw`(?<![\w.])${old.replaceAll(".", "\\.")}\.([\p{L}\p{N}$_]+)`, "gu"),
  )) {
    const isLeft =
      (!isData && text[index - 1] === '"') ||
      idle.some((one) => one.index <= index && index < one.index + one[0].length);
    if (names.has(name) && !isLeft) patches.push({ start: index, end: index + old.length, text: now });
  }

  const used = new Set(uses.map(({ file }) => file));
  const imported = new Set(code.imports.flatMap(({ module, line }) => (line > 0 ? module.split(".").at(-1)! : [])));
  const sees = (scope: string): boolean => own === scope || imports.some(({ 2: name }) => name === `${scope}.*`);
  const body = text.replace(/"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?\*\/|^import\b.*/gm, (part) =>
    part.includes("$") ? part : "",
  );
  const words = new Set(
    body.match(/\.java$/i.test(path) ? /(?<![\p{L}\p{N}$_.])[\p{L}$_][\p{L}\p{N}$_]*/gu : /[\p{L}$_][\p{L}\p{N}$_]*/gu),
  );
  const sawOld = code.package === old || imports.some(({ 2: name }) => name === `${old}.*`);
  const needed = [...(isData || !sawOld ? [] : words)].flatMap((word) => {
    if (imported.has(word)) return [];
    if (!isMoved) return names.has(word) && used.has(move.from) && !sees(now) ? `${now}.${word}` : [];
    const isNeighbour =
      !names.has(word) &&
      move.before.declaring(old, word).some((file) => used.has(file) || baseName(file) === `${word}.java`);
    return isNeighbour && !sees(old) ? `${old}.${word}` : [];
  });

  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const plain = kept.filter(({ 1: isStatic }) => !isStatic);
  const last = (plain.length > 0 ? plain : imports).at(-1);
  const placeOf = (name: string): number =>
    plain.find(({ 2: other = "" }) => other > name)?.index ??
    (last ? last.index + last[0].length : declared ? declared.index + declared[0].length + lineEnd.length : 0);
  for (const [at, group] of Map.groupBy(needed.sort(), placeOf)) {
    const added = group.map((name) => `import ${name}${/\.java$/i.test(path) ? ";" : ""}${lineEnd}`).join("");
    patches.push({ start: at, end: at, text: (last ? "" : lineEnd) + added });
  }
  for (const [at, { 0: line, index }] of idle.entries()) {
    // The blank line above goes with the last import.
    const isEmptied = at === 0 && kept.length + needed.length === 0 && text.endsWith(lineEnd + lineEnd, index);
    patches.push({ start: index - (isEmptied ? lineEnd.length : 0), end: index + line.length, text: "" });
  }
  return patches;
}
