/** What Laravel runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  entryFiles:
    /(^|\/)(database|config|routes|bootstrap|(app|App)\/(.*\/)?(Policies|Observers|Listeners|Livewire|View))\//,
  hooks:
    /^(handle|failed|middleware|tags|backoff|retryUntil|uniqueId|via|to[A-Z]\w*|broadcast\w+|(boot|initialize|scope)\w*|render|report|context|terminate)$/,
};
