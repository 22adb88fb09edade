/** Names that only texts use: in Angular's templates, NestJS's modules, Prisma's client, Vue's links and Python's forms. */
import { test } from "bun:test";
import { checkEdits } from "../support/breaks.ts";

const component = (name, options, body = "", base = "") => `
  import { Component, Input, Output, input, model } from "@angular/core";
  @Component({ ${options} })
  export class ${name}${base} {
    ${body}
  }`;

test("a template is listed for a component's lost input or output, and not for a namesake's", () =>
  checkEdits({
    "tin.ts": component(
      "Tin",
      `selector: "app-tin", templateUrl: "./tin.html"`,
      `@Input() ⟦size¦width⟧ = 1;
       @Output() ⟦opened¦shut⟧ = null;
       ⟦@Input() ¦⟧label = "";
       @Input("lid") ⟦top¦cap⟧ = 1;
       ⟦count¦total⟧ = model(0);
       open = input(1, { alias: "⟦ajar¦wide⟧" });`,
    ),
    "tin.html": `
      <p class="size">size {{ label }}</p>
      {{ size }} «doubt mention»
      @if (top > 1) { «doubt mention»
        <i [title]="{ size: 1 }" [id]="'size'"></i>
      }`,
    "shelf.ts": component("Shelf", `templateUrl: "./shelf.html"`, "size = 1;"),
    "shelf.html": `
      <app-tin
        [lid]="size > 1"
        [size]="1" «doubt mention»
        (opened)="go()" «doubt mention»
        label="a" «doubt mention»
        (countChange)="go()" «doubt mention»
        ajar «doubt mention»
      >the size of it</app-tin>
      <app-jar [size]="size" />`,
  }));

test("a lost selector or pipe is listed where templates use it, inline ones too", () =>
  checkEdits({
    "tin.ts": component("Tin", `selector: "⟦app-tin¦app-can⟧, [⟦tinned¦canned⟧], app-kept"`),
    "pipe.ts": `
      import { Pipe } from "@angular/core";
      @Pipe({ name: "⟦weigh¦mass⟧" })
      export class Weigh {}`,
    "shelf.ts": `
      import { Component } from "@angular/core";
      @Component({ template: \`
        <app-tin /> «doubt mention»
        <app-tin-lid /><app-kept>tinned</app-kept>
        <p tinned></p> «doubt mention»
        {{ 1 | weigh }} «doubt mention»
      \` })
      export class Shelf { note = "<app-tin />"; }`,
  }));

test("a template is listed for a member of its data or of its component's base", () =>
  checkEdits({
    "user.ts": "export interface User {\n⟦homeTown¦town⟧: string;\n⟦age¦years⟧: number;\n}",
    "other.ts": "export interface Other { homeTown: string }",
    "guest.ts": "export interface Guest extends User {}",
    "c.ts": component("C", `templateUrl: "./c.html"`, "guest: Guest;"),
    "c.html": "{{ guest.age }} «doubt mention»",
    "base.ts": "export class Base {\n⟦save¦store⟧() {}\n}",
    "a.ts": component("A", `templateUrl: "./a.html"`, "user: User;", " extends Base"),
    "a.html": `
      {{ user?.homeTown }} «doubt mention»
      {{ user.age }} «doubt mention»
      <b (click)="save()"></b> «doubt mention»`,
    "b.ts": component("B", `templateUrl: "./b.html"`, "save() {}"),
    "b.html": `<b (click)="save()">{{ wine.age }}</b>`,
  }));

test("a component may be renamed, and its input may move to a base", () =>
  checkEdits({
    "tin.ts": component("⟦Tin¦Can⟧", `selector: "app-tin"`, "@Input() lid = 1;\n⟦@Input() size = 1;¦⟧"),
    "base.ts": component("Base", "", "⟦¦@Input() size = 1;⟧"),
    "shelf.html": `<app-tin [size]="1" [lid]="1" />`,
  }));

test("a selector in another style sheet is no use of a removed one", () =>
  checkEdits({
    "a.scss": "⟦:host¦.root⟧ { top: 0; }\n⟦.tin-lid¦.cap⟧ { top: 0; }",
    "b.scss": ":host { top: 0; }\n.tin-lid { top: 0; }\n.jar { @extend .tin-lid; } «doubt mention»",
  }));

const module = (name, lists) => `
  import { Module } from "@nestjs/common";
  @Module({ ${lists} })
  export class ${name} {}`;
const taker = (name, mark = "") => `export class ${name} {\n  constructor(private tins: Tins) {}${mark}\n}`;

test.each([
  ["providers: [Tins, Own], exports: [⟦Tins¦⟧]", "imports: [TinModule]", false, true],
  ["providers: [⟦Tins, ¦⟧Own], exports: []", "providers: [Tins]", true, false],
  ["providers: [Tins, Own], exports: [Tins]", "imports: [⟦forwardRef(() => TinModule)¦⟧]", false, true],
  ["providers: [Tins, Own], exports: [Tins]", "⟦imports: [TinModule]¦providers: [{ provide: Tins }]⟧", false, false],
])("NestJS must still have a provider for a constructor: %s; %s", (own, other, isOwnLost, isOtherLost) =>
  checkEdits({
    "tin.module.ts": module("TinModule", own),
    "shelf.module.ts": module("ShelfModule", `controllers: [Shelf], ${other}`),
    "own.ts": taker("Own", isOwnLost ? " «doubt mention»" : ""),
    "shelf.ts": taker("Shelf", isOtherLost ? " «doubt mention»" : ""),
  }),
);

test("Prisma's client loses a model, a field or a value with its schema", () =>
  checkEdits({
    "schema.prisma": "model ⟦Tin¦Can⟧ {\n  id Int\n}\nmodel Jar {\n  ⟦size¦width⟧ Int\n}\nenum Lid {\n  ⟦FLAT¦LOW⟧\n}",
    "a.ts": `
      import { Tin } from "@prisma/client"; «doubt mention»
      let where: Prisma.TinWhereInput; «doubt mention»
      db.tin.findMany(); «doubt mention»
      shelf.tin.id;
      db.jar.findFirst({ where: { size: 1 } }); «doubt mention»
      Lid.FLAT; «doubt mention»`,
    "b.ts": "const box = { size: 1 };",
  }));

test("a Vue route's name is listed where links give it", () =>
  checkEdits({
    "router.js": `
      import { createRouter } from "vue-router";
      createRouter({ routes: [{ path: "/a", name: "⟦tins.all¦tins⟧" }, { name: "⟦home¦start⟧", path: "/" }] });`,
    "a.js": `
      const icon = { name: "home" };
      const tabs = ["tins.all"]; «doubt mention»
      t("tins.all");
      router.push({ name: "home" }); «doubt mention»`,
  }));

test("a form's field takes its validator along, and Flask's application its attributes", () =>
  checkEdits({
    "forms.py": `
      class Join(FlaskForm):
          ⟦nick¦login⟧ = StringField()
          def validate_nick(self, field): ... «doubt mention»
      class Rejoin(Join):
          def clean_nick(self): ... «doubt mention»
      class Edit(FlaskForm):
          nick = StringField()
          def validate_nick(self, field): ...`,
    "app.py": "from flask import Flask\ndef make():\n    app = Flask()\n    app.⟦jobs¦queue⟧ = 1",
    "use.py": "current_app.jobs.add() «doubt mention»\nother.jobs",
  }));
