/** Every command, in the order of the help. Each is loaded only when it is named. */
export const COMMANDS: Record<string, () => Promise<unknown>> = {
  index: async () => (await import("./commands/index.ts")).index,
  update: async () => (await import("./commands/update.ts")).update,
  reindex: async () => (await import("./commands/reindex.ts")).reindex,
  prune: async () => (await import("./commands/prune.ts")).prune,
  status: async () => (await import("./commands/status.ts")).status,
  search: async () => (await import("./commands/search.ts")).search,
  grep: async () => (await import("./commands/grep.ts")).grep,
  outline: async () => (await import("./commands/outline.ts")).outline,
  read: async () => (await import("./commands/read.ts")).read,
  refs: async () => (await import("./commands/refs.ts")).refs,
  deps: async () => (await import("./commands/deps.ts")).deps,
  callers: async () => (await import("./commands/callers.ts")).callers,
  callees: async () => (await import("./commands/callees.ts")).callees,
  export: async () => (await import("./commands/export.ts")).exportIndex,
  serve: async () => (await import("./commands/serve.ts")).serve,
  licences: async () => (await import("./commands/licences.ts")).licences,
};
