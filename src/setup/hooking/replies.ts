/** Words a hook's reply as its client takes it. No reply has a key to spare: Codex would drop it whole. */
import { count } from "../../base/format.ts";
import { SESSION_ADVICE } from "../guides.ts";
import { OUT_OF_TIME, type Refreshed } from "../refresh.ts";
import type { Dialect, HookEvent } from "./events.ts";

interface Forms {
  /** Adds to what the model reads. */
  context(text: string, event: string): object;
  /** Sends the agent back to work. */
  objection(reason: string): object;
  /** Tells the user alone. */
  notice(text: string): object;
}

const CLAUDE: Forms = {
  context: (additionalContext, hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
  objection: (reason) => ({ decision: "block", reason }),
  notice: (systemMessage) => ({ systemMessage }),
};

const FORMS: Record<Dialect, Forms> = {
  claude: CLAUDE,
  devin: CLAUDE,
  vscode: {
    ...CLAUDE,
    objection: (reason) => ({ hookSpecificOutput: { hookEventName: "Stop", decision: "block", reason } }),
  },
  cursor: {
    context: (text) => ({ additional_context: text }),
    objection: (reason) => ({ followup_message: reason }),
    notice: () => ({}),
  },
  antigravity: {
    context: (text) => ({ injectSteps: [{ ephemeralMessage: text }] }),
    objection: (reason) => ({ decision: "continue", reason }),
    notice: () => ({}),
  },
};

/**
 * Always JSON, which Gemini CLI demands and the others accept. `refreshed` is undefined if the time ran out. A `warning`
 * leads whatever else is said, but holds no agent back.
 */
export function replyTo(
  { name, dialect, moment }: HookEvent,
  refreshed: Refreshed | undefined,
  warning?: string,
): object {
  const { context, objection, notice } = FORMS[dialect];
  const { report, error = refreshed ? undefined : OUT_OF_TIME } = refreshed ?? {};
  const counts = refreshed && "files" in refreshed ? refreshed : undefined;
  const unchecked = error && `Sextant did not check the edits (${error}); run "sextant check".`;
  const warned = (...texts: (string | undefined)[]): string => [warning, ...texts].filter(Boolean).join(" ");
  switch (moment) {
    case "start": {
      // The other clients run Claude Code's hooks beside their own.
      if (refreshed && (!counts || (refreshed.wasKnown && dialect !== "claude")))
        return warning ? context(warning, name) : {};
      const state = counts
        ? `Sextant has indexed this project (${count(counts.files, "file")}, ${count(counts.symbols, "symbol")}).`
        : "Sextant is indexing this project.";
      const limit = refreshed?.error ? `It cannot check edits here (${error}).` : report;
      return context(warned(state, SESSION_ADVICE, limit), name);
    }
    case "edit":
      return error || report || warning ? context(warned(unchecked, report), name) : {};
    case "stop":
      if (report) return objection(warned(unchecked, report));
      // A fault of ours never holds the agent back.
      return error || warning ? notice(warned(unchecked)) : {};
    default:
      return {};
  }
}
