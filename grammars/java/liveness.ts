/** What keeps Java, Kotlin and Scala code alive without naming it. */
import { AT_ANNOTATION, propertyOf, unlessPrivate } from "../../src/extract/liveness.ts";
import type { Liveness } from "../../src/facts/liveness.ts";

const BUILD = /^(pom\.xml|build\.(gradle(\.kts)?|sbt))$/;
const PUBLISHES = /maven-publish|java-library|maven\.publish|<distributionManagement>|publishTo\b/;
const STARTS = /\bvoid main\(|\b(fun|def) main\(|@main\b|\bextends App\b|<application\b|<web-app\b/;

export const liveness: Liveness = {
  exposure(path, project) {
    const isProgram = project.some(/\.(java|kt|scala)$|(AndroidManifest|\/web)\.xml$/, STARTS);
    return isProgram && !PUBLISHES.test(project.read(project.nearest(path, BUILD) ?? "")) ? undefined : "all";
  },
  isPublic: unlessPrivate,
  entryFiles: /(package|module)-info\.java$|\.(kts|sbt|sc)$|(^|\/)(buildSrc|project)\//,
  entryNames: /^main$/,
  starters: /^(main|premain|agentmain)$/,
  // Serializers and expression languages call accessors by the names of fields.
  hooks:
    /^((get|set|is)[A-Z]\w*|toString|equals|hashCode|clone|finalize|close|(read|write)(Object\w*|Resolve|Replace)|valueOf|Companion|apply|unapply(Seq)?|update|map|flatMap|foreach|withFilter)$/,
  annotation: AT_ANNOTATION,
  inertAnnotations:
    /^(Override|Deprecated|SuppressWarnings|SafeVarargs|Nullable|NonNull|NotNull|Jvm\w+|Composable|interface)$/,
  bound: /@Override\b|\b(override|operator|native|external|actual|expect|companion)\b/,
  exported: /\b(implicit|given)\b/,
  bases: [{ name: /(Exception|^Serializable|^Cloneable)$/ }],
  spellings: propertyOf,
  preamble: /^(package|import) .*/gm,
  reflection: /(?:\b([A-Z]\w*)(?:\.class|::class\.java)|getClass\(\))\.get(?:Declared)?Methods?\((?!")/g,
  loading: /\bforName\(("[\w.]+\.")\s*\+/g,
  modulesAreTypes: true,
  findsSubtypes: () => true,
};
