/** A component's tags against what it takes. */
import { expect, test } from "bun:test";
import { checkEdits } from "../support/breaks.ts";
import { repository } from "../support/repository.ts";

test("React: a renamed prop is missed by every kind of component", () =>
  checkEdits({
    "a.tsx": `
      import React, { type FC, forwardRef, memo } from "react";
      interface P { ⟦onOk¦onDone⟧?: () => void }
      export const A = (p: P) => null;
      export const B: FC<P> = (p) => null;
      export const C = forwardRef<Element, P>((p, ref) => null);
      export class D extends React.Component<P> {}
      export const E = memo(A);
      export function F(p: Readonly<P & { n?: 1 }>) {}
      export function G(p: P & React.HTMLAttributes<Element>) {}
      export default memo(B);`,
    "b.tsx": `
      import { lazy } from "react";
      import H, { A, B, C, D, E, F, G } from "./a";
      import * as all from "./a";
      const Late = lazy(() => import("./a"));
      const Routed = withRouter(A);
      const ref = useRef<D>(null);
      export const Page = () => <div>
        <A onOk={go} /> «broken arguments»
        <B onOk={go}>text</B> «broken arguments»
        <C key="a" data-x={<b onOk="a">don't</b>}
          // it's > 1
          onOk={go} «broken arguments»
        />
        <D onOk={go} {...rest} /> «broken arguments»
        <E onOk={go} /> «broken arguments»
        <F onOk={go} /> «broken arguments»
        <G onOk={go} /> «doubt arguments»
        <H onOk={go} /> «broken arguments»
        <Late onOk={go} /> «broken arguments»
        <Routed onOk={go} extra /> «doubt arguments»
        <all.A onOk={go} /> «broken arguments»
        <A ⟦onOk¦onDone⟧={go} />
        <G title="a" />
      </div>;`,
  }));

test("React: a new prop is needed only where nothing can supply it", () =>
  checkEdits({
    "a.tsx": `
      type P = { ⟦¦size: number; hint?: string; children: string⟧ };
      export const A = (p: P) => null;
      export const B = (p: Partial<P>) => null;
      export const C = (p: Omit<P, "hint">) => null;
      export const D = (p: P | { other: 1 }) => null;
      export class E extends Component<P> { static defaultProps = { size: 1 } }
      export const F = (p: P) => null;
      F.defaultProps = { size: 1 };`,
    "b.tsx": `
      import { A, B, C, D } from "./a";
      export const Page = () => <div>
        <A>text</A> «broken arguments»
        <A ⟦¦size={1}⟧ /> «broken arguments»
        <A ⟦¦size={1}⟧>text</A>
        <A {...rest} />
        <B />
        <C>text</C> «doubt arguments»
        <D other={1} />
      </div>;`,
    "c.tsx": `
      import { E, F } from "./a";
      export const Page = () => <E><F /></E>;`,
  }));

test("React: a plain script's props are those that it takes apart", () =>
  checkEdits({
    "a.jsx": "export default function Row({ ⟦title¦label⟧, size = 1 }) {}",
    "b.jsx": `
      import Row from "./a";
      const a = <Row title="a" />; «doubt arguments»
      const b = <Row size={2} ⟦¦extra⟧ />;`,
  }));

test("Vue: props of every form", () =>
  checkEdits({
    "A.vue": `<script setup lang="ts">defineProps<{ ⟦itemCount¦total⟧?: number }>()</script>`,
    "B.vue": `<script>export default { props: { ⟦¦size: { type: Number, required: true }, hint: String⟧ } }</script>`,
    "C.vue": `<script setup>defineProps([⟦"open", "modelValue"¦⟧]); ⟦¦defineModel()⟧</script>`,
    "sized.js": `export default { props: [⟦"wide"¦⟧] }`,
    "D.vue": `<script>import sized from "./sized.js"; export default { mixins: [sized] }</script>`,
    "Page.vue": `
      <script setup>
      import A from "./A.vue"; import MyB from "./B.vue"; import C from "./C.vue"; import D from "./D.vue";
      </script>
      <template>
        <A :item-count="n > 1" /> «doubt arguments»
        <A class="a" @click="go" />
        <my-b></my-b> «doubt arguments»
        <MyB v-bind="all" />
        <MyB ⟦¦:size="1"⟧ />
        <C v-model:open="a" /> «doubt arguments»
        <C v-model="a" />
        <D wide /> «doubt arguments»
      </template>`,
  }));

test("Svelte and Astro: props of every form", () =>
  checkEdits({
    "A.svelte": "<script>export let ⟦item¦row⟧ = 1; ⟦¦export let hint = 1;⟧</script>",
    "B.svelte": "<script>let { ⟦item¦row⟧ } = $props();</script>",
    "C.svelte": `<script lang="ts">let all: { ⟦¦size: number⟧ } = $props();</script>`,
    "Page.svelte": `
      <script>import A from "./A.svelte"; import B from "./B.svelte"; import C from "./C.svelte";</script>
      <A {item} /> «doubt arguments»
      <A />
      <B bind:item /> «doubt arguments»
      <C /> «doubt arguments»
      <C {...all} />`,
    "D.astro": "---\ninterface Props { ⟦item¦row⟧?: string }\n---",
    "page.astro": `---\nimport D from "./D.astro";\n---\n<D item="a" /> «doubt arguments»`,
  }));

test("a file that never names the type is judged too", () => {
  const files = {
    "go.mod": "module ex.com/m\n",
    "api/ping.go": "package api\ntype Pinger interface{ Ping() }\n",
    "api/api.go": "package api\ntype API struct{ DB Pinger }\n",
    "db/db.go": "package db\ntype Store struct{}\nfunc (Store) Ping() {}\nfunc Open() Store { return Store{} }\n",
    "main.go": 'package main\nimport ("ex.com/m/api"; "ex.com/m/db")\nvar a = api.API{DB: db.Open()}\n',
    "Card.astro": '---\nimport type { Base } from "./types";\nexport interface Props extends Base {}\n---\n',
    "post.astro": '---\nimport Card from "./Card.astro";\n---\n<Card onOk="a" />\n',
    "types.ts": "export interface Base { onOk?: 1 }\n",
    "Row.tsx":
      'import type { Base } from "./types";\ntype P = Base & { n?: 1 };\nconst Row = (p: P) => null;\nexport default memo(Row);\n',
    "page.tsx": 'import Row from "./Row";\nexport const page = <Row onOk={1} />;\n',
    "Cell.vue": '<script setup lang="ts">\nimport type { Base } from "./types";\ndefineProps<Base>();\n</script>\n',
    "Tag.vue": '<script setup>\ndefineProps(["wide"]);\n</script>\n',
    "Page.vue":
      '<script setup>\nimport Cell from "./Cell.vue";\nimport Tag from "./Tag.vue";\n</script>\n<template>\n<Cell @ok="a" />\n<Tag wide />\n</template>\n',
  };
  const p = repository(files);
  const after = (path, from, to) => {
    p.write(path, files[path].replace(from, to));
    const { findings, unproven } = JSON.parse(p.run("check", "--json").stdout);
    p.write(path, files[path]);
    return [...findings, ...unproven].map(({ file, line, message }) => `${file}:${line} ${message}`);
  };
  expect(after("db/db.go", "Ping", "Pong")).toEqual(["main.go:3 Pinger.Ping is not implemented"]);
  expect(after("api/ping.go", "Ping()", "Ping(); Stats()")).toEqual(["main.go:3 Pinger.Stats is not implemented"]);
  expect(after("types.ts", "onOk", "onDone")).toEqual([
    "page.tsx:2 Row has no prop onOk",
    "Page.vue:6 Cell.vue has no prop onOk",
    "post.astro:4 Card.astro has no prop onOk",
  ]);
  expect(after("Tag.vue", "wide", "broad")).toEqual(["Page.vue:7 Tag.vue has no prop wide"]);
});
