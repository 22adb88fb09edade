/** Django and Django REST framework. */
import type { CodeFile, Framework } from "../../facts/framework.ts";
import { imports } from "../kit/calls.ts";
import { registerDecorated } from "../kit/registrations.ts";
import { adminUses, registerAdmins } from "./admin.ts";
import { defaultTemplateUses, migrationUses, registerReplaced } from "./files.ts";
import { entriesIn, hookUses } from "./hooks.ts";
import { addedMember, fieldValue, LIBRARY, markModels, markUserModel, markUsers, resultOf } from "./models.ts";
import { markSettings, registerSettings, settingUses } from "./settings.ts";
import { registerReceivers, signalUses } from "./signals.ts";
import { patternsIn } from "./urls.ts";

const TAG_LIBRARY = /(?:^|\/)templatetags\/(.+)\.py$/;

export const django: Framework = {
  name: "django",
  title: "Django, Django REST framework",
  covers: [
    "routes",
    "models",
    "signals",
    "views",
    "forms",
    "admin",
    "commands",
    "template tags",
    "settings",
    "migrations",
  ],
  family: "python",
  isUsedBy,
  // A form or a view may derive from one of the project's, and import nothing of Django's.
  concerns: () => true,
  library: LIBRARY,

  register(file) {
    if (file.path.includes("settings")) markUserModel(file);
    if (imports(file, /^django(\.|$)|\bsignals$/)) registerReceivers(file);
    if (file.path.includes("admin")) registerAdmins(file);
    registerTags(file);
    registerSettings(file);
    registerReplaced(file);
  },
  markSupplied(file) {
    if (file.path.includes("model") ? isUsedBy(file) : imports(file, /^django\.db\b/)) markModels(file);
    if (isUsedBy(file)) markUsers(file);
    markSettings(file);
  },
  supply: fieldValue,
  addedMember,
  resultOf,
  link: (file, program) => [
    ...hookUses(file, program),
    ...signalUses(file, program),
    ...adminUses(file, program),
    ...settingUses(file, program),
    ...migrationUses(file, program),
    ...defaultTemplateUses(file, program),
  ],
  routing: (file, program) => [...patternsIn(file, program), ...entriesIn(file, program)],
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^(django|rest_framework)(\.|$)/);
}

/** A module in `templatetags` registers filters and tags, for the templates that load it. */
function registerTags({ path, code }: CodeFile): void {
  const library = TAG_LIBRARY.exec(path)?.[1]?.replaceAll("/", ".");
  if (!library) return;
  registerDecorated(code, (method) => {
    if (method === "filter") return { registry: `${library} filter` };
    // The first argument of `inclusion_tag` is its template.
    const isTag = /^((simple|simple_block|inclusion)_)?tag$/.test(method);
    return isTag ? { registry: `${library} tag`, isNamedByKeyword: method !== "tag" } : undefined;
  });
}
