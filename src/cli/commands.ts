/** Every command, under its heading in the help. Each is loaded only when it is named. */
type Commands = Record<string, () => Promise<unknown>>;

export const COMMAND_GROUPS: Record<string, Commands> = {
  "Find and read": {
    context: async () => (await import("./commands/context.ts")).context,
    search: async () => (await import("./commands/search.ts")).search,
    grep: async () => (await import("./commands/grep.ts")).grep,
    outline: async () => (await import("./commands/outline.ts")).outline,
    read: async () => (await import("./commands/read.ts")).read,
    routes: async () => (await import("./commands/routes.ts")).routes,
  },
  "Follow dependencies": {
    refs: async () => (await import("./commands/refs.ts")).refs,
    callers: async () => (await import("./commands/callers.ts")).callers,
    callees: async () => (await import("./commands/callees.ts")).callees,
    trace: async () => (await import("./commands/trace.ts")).trace,
    deps: async () => (await import("./commands/deps.ts")).deps,
    unused: async () => (await import("./commands/unused.ts")).unused,
    check: async () => (await import("./commands/check.ts")).check,
    impact: async () => (await import("./commands/impact.ts")).impact,
    graph: async () => (await import("./commands/graph.ts")).graph,
    export: async () => (await import("./commands/export.ts")).exportIndex,
  },
  Edit: {
    edit: async () => (await import("./commands/edit.ts")).edit,
    rename: async () => (await import("./commands/rename.ts")).rename,
  },
  "Set up agents": {
    build: async () => (await import("./commands/build.ts")).build,
    install: async () => (await import("./commands/install.ts")).install,
    "install-skill": async () => (await import("./commands/install-skill.ts")).installSkill,
    plugin: async () => (await import("./commands/plugin.ts")).plugin,
    uninstall: async () => (await import("./commands/uninstall.ts")).uninstall,
    doctor: async () => (await import("./commands/doctor.ts")).doctor,
    serve: async () => (await import("./commands/serve.ts")).serve,
    hook: async () => (await import("./commands/hook.ts")).hook,
  },
  "Keep the index": {
    index: async () => (await import("./commands/index.ts")).index,
    update: async () => (await import("./commands/update.ts")).update,
    reindex: async () => (await import("./commands/reindex.ts")).reindex,
    watch: async () => (await import("./commands/watch.ts")).watch,
    prune: async () => (await import("./commands/prune.ts")).prune,
    status: async () => (await import("./commands/status.ts")).status,
    list: async () => (await import("./commands/list.ts")).list,
    clean: async () => (await import("./commands/clean.ts")).clean,
  },
  "Sextant itself": {
    upgrade: async () => (await import("./commands/upgrade.ts")).upgrade,
    licences: async () => (await import("./commands/licences.ts")).licences,
  },
};

export const COMMANDS: Commands = Object.assign({}, ...Object.values(COMMAND_GROUPS));
