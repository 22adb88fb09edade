/** What keeps Elixir code alive without naming it. */
import type { Liveness } from "../../src/facts/liveness.ts";

const CALLED = /^(__\w+__\??|child_spec|start_link|sigil_\w+|main)$/;

export const liveness: Liveness = {
  exposure: (path, project) =>
    /\bpackage:/.test(project.read(project.nearest(path, /^mix\.exs$/) ?? "")) ? "all" : undefined,
  isPublic: (_, head) => !/\bdef(macro|guard)?p\b/.test(head),
  entryFiles: /\.exs$|(^|\/)mix\/tasks\/|_(view|html|json|controller)\.ex$/,
  entryNames: CALLED,
  hooks: CALLED,
  bound: /@impl\b/,
  // `use` may bring any behaviour, whose callbacks need no mark.
  opening: /^\s*(use|@behaviour|defimpl|defprotocol)\s/m,
  modulesAreTypes: true,
  preamble: /^\s*(alias|import|require) .*/gm,
  reflection: /\bapply\((?:__MODULE__|(?:\w+\.)*([A-Z]\w*)), [a-z]/g,
};
