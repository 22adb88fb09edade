/** Dockerfiles: build stages, by their name or else by their image, and the arguments declared before them. */

import type { Lines } from "../../src/base/lines.ts";
import type { Language } from "../../src/extract/language.ts";
import type { Range } from "../../src/extract/node.ts";
import { Findings } from "../../src/extract/scanning/findings.ts";
import type { Draft } from "../../src/extract/symbols.ts";
import type { Facts } from "../../src/facts/facts.ts";

export const dockerfile: Language = {
  name: "dockerfile",
  commentLine: /^\s*#/,
  aliases: ["docker"],
  extensions: [".dockerfile", ".containerfile"],
  // Any suffix names a variant, except the extension of a program or a page about Dockerfiles.
  filenames:
    /^(docker|container)file([.-](?!(.*\.)?([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|lua|vim|sh|c|h|cpp|swift|scala|exs?|mdx?|rst|txt|html|json|ya?ml|toml|xml|svg|png|dockerignore)$).+)?$/,
  scan,
};

const HEREDOC = /(?<=\s\d?)<<-?["']?([A-Za-z_]\w*)/g;

function scan(lines: Lines): Facts {
  const comments: Range[] = [];
  const found = new Findings(lines, comments);
  const continuation = /^(?:#.*\r?\n){0,3}#\s*escape\s*=\s*`/i.test(lines.text.slice(0, 1000)) ? "`" : "\\";
  let stage: Draft | undefined;
  let instruction = "";
  let start = 0;

  for (let line = 1; line <= lines.count; line++) {
    const content = lines.slice(line).trim();
    const end = lines.startOf(line + 1);
    if (content[0] === "#" && !/^#\s*(syntax|escape|check)\s*=/i.test(content)) {
      comments.push({ start: lines.startOf(line), end });
    }
    if (!content || content[0] === "#") continue;
    if (!instruction) start = lines.startOf(line);
    const continues = content.endsWith(continuation) && line < lines.count;
    instruction += `${continues ? content.slice(0, -1) : content} `;
    if (continues) continue;

    const [keyword = "", ...rest] = instruction.trim().split(/\s+/);
    const [image, as, alias] = rest.filter((word) => !word.startsWith("--"));
    const span = { start, end };
    if (/^from$/i.test(keyword) && image) {
      const name = (as?.toLowerCase() === "as" && alias) || image.split("@sha256:")[0]!;
      stage = found.add({ name, kind: "section", span, head: instruction });
    } else if (/^arg$/i.test(keyword) && !stage) {
      const name = image?.split("=")[0];
      if (name) found.add({ name, kind: "variable", span, head: `${keyword} ${name}` });
    } else if (/^(run|copy|add|onbuild)$/i.test(keyword)) {
      // Inside quotes, `<<` belongs to the command.
      const bare = instruction.replace(/(?<!<<-?["']?\w{0,80})("[^"]*"|'[^']*')/g, "");
      for (const [, word] of bare.matchAll(HEREDOC)) {
        do line++;
        while (line <= lines.count && lines.slice(line).trim() !== word);
        if (line > lines.count) found.fault(start);
      }
    }
    if (stage) stage.end = Math.min(line, lines.count);
    instruction = "";
  }
  return found.finish();
}
