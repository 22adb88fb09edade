/**
 * Replaces the secrets in a file's text with a placeholder. Every line stays where it is, and so does the syntax.
 *
 * It runs as a file is decoded, so nothing downstream (the index, an embedder, a search or a reply) can hold a secret.
 *
 * @module
 */

import { MASK } from "../../base/placeholders.ts";
import { assignedSecrets } from "./assignments.ts";
import { credentialLines } from "./credential-files.ts";
import { kubernetesData } from "./kubernetes.ts";
import { privateKeys } from "./private-keys.ts";
import { issuedTokens } from "./tokens.ts";
import { passwordsInUrls } from "./urls.ts";
import { type Span, styleOf } from "./values.ts";

export function maskSecrets(text: string, path: string): string {
  const spans = secretSpans(text, path);
  if (spans.length === 0) return text;
  let masked = "";
  let from = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= from) masked += text.slice(from, start) + MASK;
    from = Math.max(from, end);
  }
  return masked + text.slice(from);
}

/** In no order. They may overlap, and none holds a line end. */
function secretSpans(text: string, path: string): Span[] {
  const style = styleOf(path, text);
  return [
    ...issuedTokens(text),
    ...privateKeys(text),
    ...passwordsInUrls(text, style),
    ...assignedSecrets(text, style),
    ...credentialLines(text),
    ...kubernetesData(text, style),
  ];
}
