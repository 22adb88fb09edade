import { expect, test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";
import { project } from "./support/sextant.ts";

test("components import from every script block, and from blocks kept in other files", () => {
  checkImports(
    {
      "package.json": '{"dependencies":{"vue":"3"},"devDependencies":{"vite":"5","@sveltejs/kit":"2"}}',
      "src/App.vue": `<template><script>import "./unused"</script></template>
<script>import { ref } from "vue"</script><script setup lang="ts">import Row from "@/Row.vue"</script>`,
      "src/Row.vue": '<script lang="ts" src="./row.ts"></script>\n<style src="./row.css" />\n',
      "src/Half.vue": '<template>\n<template v-if="a">\n</template>\n<script>\nimport "./row";\n</script>\n',
      "src/Page.svelte": `<script>import Face from "$lib/Face.svelte";</script>
<svelte:head><script src="./unused.js"></script></svelte:head>`,
      "src/lib/Face.svelte": "<b>face</b>\n",
      "src/main.ts": 'import App from "./App.vue";\n',
      "src/row.ts": "export default {};\n",
      "src/row.css": "b { top: 0 }\n",
      "src/unused.js": "export {};\n",
    },
    {
      "src/App.vue": ["pkg:vue", "src/Row.vue"],
      "src/Row.vue": ["src/row.css", "src/row.ts"],
      "src/Half.vue": ["src/row.ts"],
      "src/Page.svelte": ["src/lib/Face.svelte"],
      "src/main.ts": ["src/App.vue"],
    },
  );
});

test("calls cross script blocks, components and modules", () => {
  checkCalls({
    "money.ts": "export function format(cents: number) {}\n",
    "Cart.vue": `<script lang="ts">
export function empty() {}
</script>
<script setup lang="ts">
import { format } from "./money";
empty(); // => empty
format(1); // => format
</script>`,
    "Form.vue": `<script>
export default {
  methods: {
    check() {},
    submit() {
      this.check(); // => check
    },
  },
};
</script>`,
    "Clock.svelte": `<script context="module">
  export function tick() {}
</script>
<script>
  import { empty } from "./Cart.vue";
  $: shown = empty(); // => empty
</script>`,
    "main.ts": 'import { tick } from "./Clock.svelte";\ntick(); // => tick\n',
  });
});

test("pages import scripts, stylesheets and templates", () => {
  checkImports(
    {
      "web/index.html": `<LINK REL=stylesheet HREF="/site.css?v=2"><link rel="icon" href="old.js">
<script type="module" src="/src/main.ts"></script><script src="my%20lib.js"></script>
<script src="https://cdn.example/x.js"></script><script src="gone.js"></script>
<!-- <script src="old.js"></script> -->`,
      "web/public/site.css": "a { top: 0 }\n",
      "web/src/main.ts": "export {};\n",
      "web/my lib.js": "run();\n",
      "web/old.js": "run();\n",
      "shop/templates/shop/cart.html": `{% extends "base.html" %}{% include name %}
<script src="{% static "shop/cart.js" %}"></script>`,
      "shop/templates/shop/base.html": "<p>\n",
      "templates/base.html": "<p>\n",
      "shop/static/shop/cart.js": "run();\n",
    },
    {
      "web/index.html": ["pkg:cdn.example", "web/my lib.js", "web/public/site.css", "web/src/main.ts"],
      "shop/templates/shop/cart.html": ["shop/static/shop/cart.js", "templates/base.html"],
    },
  );
});

test("stylesheets import partials, index files and packages", () => {
  checkImports(
    {
      "package.json": '{"dependencies":{"bulma":"1"}}',
      "s/main.scss": `@use "sass:math";\n@use "theme" with ($a: 1, $b: "grid");\n@forward "parts";
@import "bulma/sass/base", "~normalize/x", "gone";\n// @import "grid";\n`,
      "s/_theme.scss": "$a: 0;\n",
      "s/parts/_index.scss": '@use "theme";\n',
      "s/_grid.sass": "@import theme, parts\n",
      "s/a.less": '@import (reference) "b";\n',
      "s/b.less": "@import url(c.css) screen, print;\n",
      "s/c.css": '@import url("https://fonts.example/css?family=A;B");\n',
    },
    {
      "s/main.scss": ["pkg:bulma", "pkg:normalize", "pkg:sass:math", "s/_theme.scss", "s/parts/_index.scss"],
      "s/parts/_index.scss": ["s/_theme.scss"],
      "s/_grid.sass": ["s/_theme.scss", "s/parts/_index.scss"],
      "s/a.less": ["s/b.less"],
      "s/b.less": ["s/c.css"],
      "s/c.css": ["pkg:fonts.example"],
    },
  );
});

test("shell scripts import what they source or call", () => {
  checkImports(
    {
      "bin/ship": `#!/bin/sh\n. "$(dirname "$0")/../lib/log.sh"\n[ -f x ] && source "\${ROOT}/lib/net.sh"
. /etc/os-release\nsource "$1"\necho source lib/unused.sh\n`,
      ".zshrc": "source ~/lib/log.sh\nsource lib/gone.sh\n",
      "lib/log.sh": "log() { :; }\n",
      "lib/net.sh": "get() { :; }\n",
      "lib/unused.sh": "f() { :; }\n",
      "config.fish": "source (status dirname)/lib/path.fish\n",
      "lib/path.fish": "set -g a 1\n",
      "Run.ps1": `. $PSScriptRoot\\lib\\A.ps1\n. (Join-Path $PSScriptRoot 'lib/B.ps1')\nImport-Module Pester\nImport-Module Own\n`,
      "lib/A.ps1": "$a = 1\n",
      "lib/B.ps1": "$b = 1\n",
      "Own/Own.psm1": "$c = 1\n",
      "make.bat": 'call "%~dp0lib\\env.cmd"\r\nrem call lib\\old.cmd\r\n',
      "lib/env.cmd": "set A=1\r\n",
      "lib/old.cmd": "set A=1\r\n",
    },
    {
      "bin/ship": ["lib/log.sh", "lib/net.sh", "pkg:/etc/os-release"],
      ".zshrc": ["lib/log.sh"],
      "config.fish": ["lib/path.fish"],
      "Run.ps1": ["Own/Own.psm1", "lib/A.ps1", "lib/B.ps1", "pkg:Pester"],
      "make.bat": ["lib/env.cmd"],
    },
  );
});

test("an unfinished stylesheet or script is reported and keeps its symbols, and a template is never broken", () => {
  const { run } = project({
    "a.css": ".a { top: 0 }\n.b {\n",
    "a.sh": "first() {\n  echo\n\nsecond() { :; }\n",
    "a.html": '{% if a %}<div id="x">{% else %}<p <?php echo $a ?>>{% endif %}</span>\n',
  });
  const outline = (file) => {
    const { stdout, stderr } = run("outline", file);
    return stdout + stderr;
  };
  expect(outline("a.css")).toMatch(/1-1 rule \.a[\s\S]*syntax error at line 2/);
  expect(outline("a.sh")).toMatch(/1-2 function first\n4-4 function second[\s\S]*syntax error at line 1/);
  expect(outline("a.html").trim()).toBe("1-1 section x");
});
