/** What Rails runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  entryFiles:
    /(^|\/)(config|db|app\/(channels|mailboxes|policies|avo|admin|dashboards|serializers|tasks)|lib\/(generators|puma))\/|\.rake$/,
  hooks:
    /^(ClassMethods|table_name_(prefix|suffix)|use_relative_model_naming\?|\w+_(tag|path|url)|perform|persisted\?|model_name|as_json|serializable_hash|cache_(key\w*|version)|default_url_options|url_options|dump|load|matches\?|deliver(ing|ed)_email|\w+_for_(authentication|database|validation))$/,
  bases: [
    { name: /^ActiveSupport::Concern$/ },
    {
      name: /^(::)?(Active(Record|Job)::Base|Action(Controller::(Base|API)|Mailer::Base)|ActiveModel::(Model|Attributes|Validations))$/,
      calls:
        /^(_\w+|\w+=|(self\.)?table_name\w*|default_scope|readonly\?|human_attribute_name|(find_)?sti_\w+|ransack\w+|param_key|destroy|save|reload|attributes|append_info_to_payload|handle_unverified_request|verified_request\?|protect_against_forgery\?|default_render|action_missing|index|show|new|edit|create|update|after_\w+|\w+_required\?|should_\w+|normalize_friendly_id|current_\w+|\w+_user|user_for_\w+)$/,
      isScanned: true,
    },
  ],
  spellings: ({ name, kind }) =>
    kind === "class" || kind === "module"
      ? [
          `${name}s`,
          `${name}es`,
          name.replace(/y$/, "ies"),
          name.replace(/(?<=.)(Validator|Controller|Helper|Policy|Serializer|Decorator|Component|Input)$/, ""),
        ]
      : [],
};
