import { Flag } from "../../src/facts/facts.ts";
import type { Strictness } from "../../src/facts/strictness.ts";
import { components } from "./props.ts";

export const closed: Strictness = {
  types: true,
  modules: /(?<!\.d)\.m?[jt]sx?$/,
  // A script has no exports, and CommonJS makes them as it runs.
  isDynamicModule: (path, text) => /\.jsx?$/.test(path) && (!/^export\b/m.test(text) || /\bexports\b/.test(text)),
  everywhere: /^(toString|toLocaleString|valueOf|hasOwnProperty|constructor|call|apply|bind|default)$/,
  // An index signature, or a computed name.
  catchAll: /^\[(?!Symbol\.)/,
  typed: /\.[cm]?tsx?$/i,
  globals:
    /^([$_]|window|document|console|navigator|self|top|parent|screen|origin|global(This)?|(local|session)Storage|__(dir|file)name|undefined|fetch|open|close|print|focus|blur|alert|confirm|name|status|event|location|history|crypto|performance|escape|atob|btoa|structuredClone|queueMicrotask|(set|clear)(Timeout|Interval|Immediate)|Buffer|process|URL(SearchParams)?|Request|Response|Headers|FormData|File|Blob|Event(Target)?|Node|Text|Comment|Image|Range|Selection|Notification|Location|History|Storage|Worker|WebSocket|Map|Set|Promise|Error|Iterator|Abort\w+|Text(En|De)coder|Awaited|NoInfer|Omit|Record|Partial)$/,
  imports: {
    files: /(?<!\.d)\.(m?ts|[jt]sx)$/,
    declaresGlobal: (name, path, text) =>
      (path.endsWith(".d.ts") || text().includes("declare global")) &&
      new RegExp(
        `^\\s*(declare )?(interface|type|class|enum|const|let|var|function|namespace) ${name.replaceAll("$", "\\$")}\\b`,
        "m",
      ).test(text()),
    // A test runner's, and the platform's that libraries have namesakes of.
    ambient:
      /^(bigint|PublicKeyCredential|describe|it|test|expect|jest|vi|cy|(before|after)(Each|All)?|require|module|exports|React|JSX|Document|Element|Window|Option|Audio|Animation|Attr|Body|Cache|Clipboard|Credential|Keyframe|Lock|Navigator|Performance|Permissions|Plugin|Position|Report|Screen|Touch|Array|String|Function|Generator|Parameters|Pick|Required|Readonly|\w+(Event|Stream|Observer|Init)|(HTML|SVG|DOM|CSS)\w*)$/,
  },
  arity: /\.[cm]?tsx?$/i,
  contracts: true,
  components,
  privacy: "type",
  voidable: true,
  supplied: /^(prototype|name|length)$/,
  impliedConstructor: (lineage) =>
    lineage.some(({ members }) => members.some((member) => member.is(Flag.constructor))) ? undefined : [],
  statics: "apart",
};
