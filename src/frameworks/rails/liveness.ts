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
    // Rails's own macros name the methods that they run.
    {
      name: /^(belongs_to|has_(one|many|and_belongs_to_many|(one|many)_attached|rich_text|secure_\w+)|(default_)?scope|enum|validates?(_\w+)?|((skip|prepend|append)_)?(before|after|around)_\w+|delegate\w*|(alias_|class_)?attribute|(thread_)?[cm]attr_\w+|serialize|store(_accessor)?|encrypts|normalizes|generates_token_for|accepts_nested_attributes_for|primary_abstract_class|with_options|included|prepended|class_methods|helper(_method)?|layout|default|rescue_from|respond_to|rate_limit|caches_\w+|\w+_(from_forgery|forgery_protection)|content_security_policy|wrap_parameters|queue_\w+|retry_on|discard_on|sidekiq_\w+)$/,
    },
    {
      name: /^devise$/,
      calls:
        /remember|password|confirm|(^|_|un)lock|timeout|timedout|authentica|devise|notification|inactive_message|tracked|otp|two_factor|invit|email_(change|was|in_)|session|token|attempt|expire|extract_ip|_keys$/,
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
