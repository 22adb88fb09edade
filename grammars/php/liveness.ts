/** What keeps PHP code alive without naming it. */
import { propertyOf, unlessPrivate } from "../../src/extract/liveness.ts";
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  exposure(path, project) {
    const manifest = project.read(project.nearest(path, /^composer\.json$/) ?? "");
    const isApplication = /"type"\s*:\s*"project"/.test(manifest) || project.some(/^(artisan|(public\/)?index\.php)$/);
    return manifest && !isApplication ? "all" : undefined;
  },
  isPublic: unlessPrivate,
  // Serializers and forms call accessors by the names of fields.
  hooks: /^(__\w+|(get|set|is|has|add|remove)[A-Z]\w*)$/,
  annotation: /(?:#\[|\*\s+@(?=[A-Z]))(?:\w*\\)*(\w+)/g,
  inertAnnotations: /^(Deprecated|Pure|ReturnTypeWillChange)$/,
  bound: /\babstract function\b/,
  bases: [{ name: /Exception$/ }],
  spellings: (symbol) => [symbol.name, ...propertyOf(symbol)],
  preamble: /<\?php|^(declare|namespace|use)\b.*/gm,
  reflection: /(?:\$this->|(?:self|static)::)\{?\$\w+\}?\(|\[\$this, \$|get_class_methods/g,
  loading: /["']((?:\w+\\+)+)(?:["']\s*\.|\{?\$)/g,
  findsSubtypes: () => true,
};
