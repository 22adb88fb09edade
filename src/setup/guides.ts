/**
 * What `build` and `install` teach an agent about Sextant. All the advice that is written to disk is here, so that a
 * change to a tool means a change to this file alone.
 *
 * @module
 */

export interface GuideOptions {
  dryRun?: boolean;
  /** The agents' server offers the editing tools. */
  mayEdit: boolean;
}

/** The loop of finding, reading, editing and checking: what each step is for, its tool, its command and what to know. */
const LOOP = [
  {
    step: "Find",
    tool: "get_context",
    command: 'context "TASK"',
    advice:
      "Start here, with the task, bug report or a symbol's name. It gives numbered excerpts under `file:start-end name`, often enough to edit from, or says that the project has no such thing. With no task, it maps the project.",
  },
  {
    step: "Read",
    tool: "read_symbol_body",
    command: "read -n NAME... FILE:10-40",
    advice: "Only what the excerpts lack, all in one call.",
  },
  {
    step: "Exact text",
    tool: "find_text",
    command: "grep TEXT",
    advice: "The command takes `-i`, `-w`, `-l`, `-C N` and `--regex`.",
  },
  { step: "Callers and uses", tool: "find_references", command: "refs NAME", advice: "" },
  {
    step: "After editing",
    tool: "get_impact",
    command: "impact",
    advice: "It says what broke and which tests to run. Mend each broken line, and read each that may be.",
  },
];

/** Only for those who asked for it, with `--edit`. */
const EDITING = [
  {
    step: "Rename, or move a file",
    tool: "rename_symbol",
    command: "rename NAME NEW",
    advice: "It changes every proven use. Judge the lines that it lists as left.",
  },
  {
    step: "Replace, add or delete a symbol",
    tool: "edit_symbol",
    command: "edit NAME",
    advice: "Give only the new source; the command reads it from stdin.",
  },
];

function loopFor(hasTools: boolean, mayEdit: boolean): string {
  return LOOP.toSpliced(-1, 0, ...(mayEdit ? EDITING : []))
    .map(({ step, tool, command, advice }) => {
      const shell = `\`sextant ${command}\``;
      return `- ${step}: ${hasTools ? `\`${tool}\` (${shell})` : shell}. ${advice}`.trimEnd();
    })
    .join("\n");
}

const WHY = "Use Sextant instead of grep, cat and reading whole files: it costs less, and always matches the disk.";
const withTools = (mayEdit: boolean): string =>
  `${WHY} Call the MCP tool, or else run the command.\n\n${loopFor(true, mayEdit)}`;

/** Read at the start of every conversation, so it is short. */
export const instructions = (mayEdit: boolean): string => `## Finding and reading code\n\n${withTools(mayEdit)}`;

/** What the start hook adds to a conversation. */
export const SESSION_ADVICE = "Give your task to its get_context tool first, before you grep or open files.";

/** For agents that have a shell but no MCP. */
export const cliGuide = (mayEdit: boolean): string => `# Finding and reading code with Sextant

${WHY} Before you ask for a whole file, suggest one of these shell commands.

${loopFor(false, mayEdit)}

\`sextant --help\` lists the rest.
`;

const skill = (mayEdit: boolean): string => `---
name: sextant
description: Finds and reads code for fewer tokens than grep and whole files. Use to locate the code for a task or bug, read a function, list callers, or learn what an edit broke and which tests to run.
---

# Sextant

${withTools(mayEdit)}

## Less often

| You need | Tool | Command |
|---|---|---|
| A file's API | \`get_outline_summary\` | \`sextant outline FILE --signatures\` |
| Candidates, without their source | \`resolve_edit_target\` | \`sextant search "WORDS"\` |
| Callees, importers or imports | \`find_dependencies\` | \`sextant deps TARGET\` |
| The HTTP routes | | \`sextant routes\` |
| Only what broke | | \`sextant check\` |

## Reading the answers

- Write a member as \`Class.method\`, and a route as \`GET /users/42\`, which stands for its handler. Where several files define a name, add \`file\`. Paths are relative to the project's root.
- \`EXTRACTED\` is proven, \`INFERRED\` rests on an inferred type, and \`AMBIGUOUS\` matches by name alone: read those before you rely on them.
- No callers does not mean dead code: judge each \`mention\` too.
- Types are not checked, so still run the tests.
- A note after an answer says what was left out, and how to get it.

[examples.md](examples.md) walks through common tasks.
`;

const EXAMPLES = `# Sextant examples

The names are made up. Each line is a tool and its arguments.

## Fix a bug from its report

\`\`\`
get_context {"task": "uploads are not retried after a timeout"}
read_symbol_body {"names": ["Uploader.send", "backoff"]}
get_impact {}
\`\`\`

Skip the read if the excerpts show enough. Edit, then run the tests that \`get_impact\` names.

## Follow an error message or a stack trace

\`\`\`
find_text {"pattern": "Upload timed out"}
read_symbol_body {"file": "src/queue.ts", "line": 132}
\`\`\`

## Rename, delete or change a signature

\`\`\`
find_references {"name": "Uploader.send"}
get_impact {}
\`\`\`

Each use comes with its line. After your edits, \`get_impact\` lists those that you missed.

## Learn a project

\`\`\`
get_context {}
get_context {"task": "where are expired sessions removed"}
\`\`\`
`;

export function skillFiles(mayEdit: boolean): Record<string, string> {
  return { "SKILL.md": skill(mayEdit), "examples.md": EXAMPLES };
}

/** opencode's plugin, but for the last line, which names the program. */
export const PLUGIN = `// Tells the agent what its edits broke. "sextant build" wrote this file, and "sextant uninstall --all" removes it.
import { execFile } from "node:child_process";

export const Sextant = async ({ directory }) => {
  const hook = (name, id, fields) =>
    new Promise((done) => {
      const [program, ...args] = LAUNCH.words;
      const options = { env: { ...process.env, ...LAUNCH.env }, timeout: 30000, windowsHide: true };
      const child = execFile(program, [...args, "hook"], options, (error, reply) => done(error ? "" : reply));
      child.stdin?.on("error", () => {}).end(JSON.stringify({ hook_event_name: name, session_id: id, cwd: directory, ...fields }));
    })
      .then(JSON.parse)
      .catch(() => ({ hookSpecificOutput: { additionalContext: 'Sextant did not check the edits (its hook did not run); run "sextant doctor".' } }));
  return {
    async "chat.message"({ sessionID }) {
      await hook("SessionStart", sessionID, { source: "resume" });
    },
    async "tool.execute.after"({ tool, sessionID, args }, result) {
      if (!/edit$|^write$|patch$/.test(tool)) return;
      const { hookSpecificOutput } = await hook("PostToolUse", sessionID, { tool_input: args });
      if (hookSpecificOutput) result.output += "\\n\\n" + hookSpecificOutput.additionalContext;
    },
  };
};

`;

/**
 * The fingerprint of every text that set-up has ever written; any other is the user's. When a text above changes, add
 * its new one, which `test/users-files.test.ts` prints, and keep the old.
 */
export const WRITTEN_GUIDES: readonly string[] = [
  "78c555fb6baf",
  "e700d95b503a",
  "b2e06807e435",
  "d8be3438b745",
  "4d683ba74cca",
  "40adcae6e765",
  "4112fbf15a24",
  "fe18646dcc14",
  "fafefe76cef4",
  "77386bd42fb0",
  "dd6e9e3ac806",
  "ecb9f280d7d5",
  "28bd9a8a0691",
  "f15b719697b4",
  "8ad7996ea465",
  "69fef03d1575",
  "7ccde507feb7",
  "50249e750019",
  "d253c1119344",
];
