import type { Strictness } from "../../src/facts/strictness.ts";
import { JAVA_LANG, closed as java } from "../java/strictness.ts";

/** Those of the default imports that a project or a library may have a namesake of. */
const DEFAULTS =
  "Any|Unit|Nothing|Result|Pair|Triple|Lazy|Regex|Function|Annotation|Target|Retention|Repeatable|Suppress|Throws|Transient|Volatile|Synchronized|Metadata|Comparator|Grouping|Sequence|Charsets|Match(Result|Group)|(Mutable)?(List|Set|Map|Collection|Iterator)|Array(List|Deque)?|(Linked)?Hash(Map|Set)|(NoSuchElement|ConcurrentModification)Exception";

export const closed: Strictness = {
  ...java,
  imports: { files: /\.kt$/, judged: /^\p{Lu}/u, ambient: new RegExp(`^(${JAVA_LANG}|${DEFAULTS})$`) },
  privacy: "type",
  statics: undefined,
  impliedConstructor: () => undefined,
  everywhere:
    /^(toString|equals|hashCode|copy|component\d+|name|ordinal|entries|values|valueOf|let|run|also|apply|takeIf|takeUnless|to|runCatching|javaClass|class|java|serializer|invoke|compareTo|coerce\w+|rangeTo)$/,
};
