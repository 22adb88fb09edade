/** A picture as one HTML file, which holds its own scripts and is forbidden to fetch anything. */

import { asset } from "../../assets.ts";
import { sha256 } from "../../base/runtime.ts";
import type { Picture } from "../../query/picture/picture.ts";

const HEADS = ["plain", "cyclic", "request"].map(
  (kind) =>
    `<marker id="${kind}" class="${kind}" markerUnits="userSpaceOnUse" markerWidth="10" markerHeight="10" refX="8" refY="5" orient="auto"><path d="M0,0 9,5 0,10z" fill="currentColor"/></marker>`,
);

export function page(picture: Picture): string {
  const scripts = ["elk.js", "picture.js"].map((name) =>
    asset(name)
      .toString()
      .replace(/\r\n?/g, "\n")
      .replace(/<(?=\/script|!--)/gi, "\\x3c"),
  );
  const hashes = scripts.map((script) => `'sha256-${sha256(script).toString("base64")}'`);
  // Names reach the page only as this JSON, where no "<" is left to end the element.
  const data = JSON.stringify(picture).replaceAll("<", "\\u003c");
  return `<!doctype html>
<!-- Laid out by elkjs, which is under the Eclipse Public License 2.0. Its source is at github.com/kieler/elkjs. -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src ${hashes.join(" ")}">
<title>Sextant</title>
<style>${asset("picture.css")}</style>
<header>
<h1></h1>
<input id="search" type="search" placeholder="Search names" aria-label="Search names">
<span><button id="back">Back</button> <button id="reset">Reset</button></span>
<span><button id="out" aria-label="Zoom out">−</button> <button id="in" aria-label="Zoom in">+</button> <button id="fit">Fit</button></span>
<label><input id="aside" type="checkbox"> Tests and other files</label>
<label><input id="all" type="checkbox"> All arrows</label>
<p id="status" role="status"></p>
</header>
<main tabindex="0" aria-label="Drawing" aria-busy="true"><div id="stage"><div id="sheet"></div></div></main>
<aside>
<div id="help">
<p>Click a blue group to open it, and its title to close it. Point at a box: what it uses gets a green foot, and what uses it an orange top.</p>
<p>An arrow points at what is used, and counts the pairs of ${picture.relation === "imports" ? "files" : "symbols"} behind it.
<span class="request">Purple ones are requests.</span> <span class="cyclic">Dashed red ones hold an import that is part of a cycle.</span></p>
<p>Keys: Tab and Enter, arrows to move, + and − to zoom, 0 to fit, / to search.</p>
</div>
<section></section>
</aside>
<div id="bench" aria-hidden="true"></div>
<svg width="0" height="0" style="position: fixed" aria-hidden="true">${HEADS.join("")}</svg>
<script id="picture" type="application/json">${data}</script>
${scripts.map((script) => `<script>${script}</script>`).join("\n")}
</html>
`;
}
