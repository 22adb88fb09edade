import { Flag } from "../../src/facts/facts.ts";
import type { Strictness } from "../../src/facts/strictness.ts";

export const closed: Strictness = {
  everywhere: /^(ToString|Equals|GetHashCode|GetType|Deconstruct)$/,
  // What the implicit usings bring cannot be listed, so these are only its names that projects often reuse.
  imports: {
    files: /\.cs$/,
    // An attribute's name leaves out its suffix.
    misread: /^\s*\[/,
    judged: /^\p{Lu}/u,
    ambient:
      /^(Action|Activity|Attribute|Buffer|Environment|Index|Range|Random|Results?|Stream|Task|Thread|Timer|Uri|Version|Host|Program)$/,
  },
  typed: /./,
  arity: /./,
  contracts: true,
  privacy: "type",
  types: true,
  supplied:
    /^(Should\w*|Adapt|(To|As|From|With|Is|DidNot|Deep)\p{Lu}\w*|Returns\w*|Received\w*|Throws\w*|When|Dump|Humanize|HasFlag|CompareTo|GetTypeCode|MemberwiseClone|ReferenceEquals|(Has)?Value|GetValueOrDefault|(Begin|End|Dynamic)?Invoke|Method|Target|Try(Parse|Format)|Parse|Get(Names?|Values))$/u,
  platform: /^(System|Microsoft)\b/,
  // A struct, which is given a `Value`, keeps the constructor without parameters, whatever others it has.
  impliedConstructor: ([own]) =>
    own!.members.some((member) => member.is(Flag.constructor)) &&
    !own!.members.some(({ name, key }) => key === 0 && name.endsWith("Value"))
      ? undefined
      : [],
  statics: "apart",
};
