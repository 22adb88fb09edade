/** What Django runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  entryFiles: /(^|\/)((apps|urls|admin|search_indexes)\.py|management\/commands\/.*|formats\.py)$/,
  hooks:
    /^(Meta|Media|Config|process_(request|response|view|exception|template_response)|authenticate|get_user|has_(module_)?perms?|db_for_(read|write)|allow_(relation|migrate)|to_(python|url)|deconstruct|validate|get_help_text|\w+_(adapter|signup))$/,
  bases: [
    {
      name: /^Model$/,
      calls:
        /^(save\w*|delete|clean\w*|full_clean|validate_\w+|get_(absolute_url|\w+_display|constraints|deferred_fields)|natural_key|from_db|refresh_from_db|check|_\w+)$/,
      isScanned: true,
    },
  ],
};
