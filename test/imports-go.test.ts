import { test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";

const importing = (...paths) => `package main\n\nimport (\n${paths.map((path) => `\t"${path}"\n`).join("")})\n`;

test("an import lists the files that the package builds", () => {
  checkImports(
    {
      "go.mod": 'module "example.com/app" // the shop\n\nrequire (\n\texample.com/app/sdk v1.0.0\n)\n',
      "main.go": importing("fmt", "errors", "example.com/app/db", "example.com/app/sdk/auth", "example.com/apple"),
      "broken.go": importing("example.com/app/gone"),
      "db/a.go": "package db\n",
      "db/b.go": "package db\n",
      "db/_draft.go": "package db\n",
      "db/a_test.go": "package db\n",
      "db/generate.go": "//go:build ignore\n\npackage main\n",
      "db/inner/c.go": "package inner\n",
      "errors/errors.go": "package errors\n",
    },
    {
      "main.go": [
        "db/a.go",
        "db/b.go",
        "pkg:fmt",
        "pkg:errors",
        "pkg:example.com/app/sdk/auth",
        "pkg:example.com/apple",
      ],
      "broken.go": [],
    },
  );
});

test("workspaces, replacements and sibling modules", () => {
  checkImports(
    {
      "go.work": "go 1.22\n\nuse (\n\t./app\n\t./shared\n)\n",
      "app/go.mod": "module x.io/app\n\nreplace y.io/old v1.0.0 => ../fork\nreplace y.io/far => ../../far\n",
      "app/main.go": importing("x.io/common/v2/log", "y.io/old", "y.io/far", "x.io/tools/lint"),
      "shared/go.mod": "module x.io/common/v2\n",
      "shared/log/log.go": "package log\n",
      "fork/go.mod": "module y.io/fork\n",
      "fork/old.go": "package old\n",
      "tools/go.mod": "module x.io/tools\n",
      "tools/lint/lint.go": "package lint\n",
    },
    { "app/main.go": ["shared/log/log.go", "fork/old.go", "pkg:y.io/far", "tools/lint/lint.go"] },
  );
});

test("without a go.mod, the root's name places an import", () => {
  checkImports(
    { "main.go": importing("x.io/me/project/db", "x.io/other/db"), "db/db.go": "package db\n" },
    { "main.go": ["db/db.go", "pkg:x.io/other/db"] },
  );
});

test("calls follow declared package names, test scopes and containers", () => {
  checkCalls({
    "go.mod": "module x.io/app\n",
    "go-store/item.go": "package store\n\ntype Item struct{}\n\nfunc (Item) Sell() {}\n\nfunc Open() {}\n",
    "go-store/export_test.go": "package store\n\nfunc Reset() {}\n",
    "go-store/item_test.go": `package store_test

import "x.io/app/go-store"

func check() {
	store.Reset() // => Reset
}
`,
    "main.go": `package main

import "x.io/app/go-store"

func run(list []store.Item, byName map[string]*store.Item, queue chan store.Item) {
	store.Open() // => Open
	store.Reset() // => none
	list[0].Sell() // => Item.Sell
	byName["a"].Sell() // => Item.Sell
	(<-queue).Sell() // => Item.Sell
	for _, item := range list {
		item.Sell() // => Item.Sell
	}
	for _, item := range byName {
		item.Sell() // => Item.Sell
	}
	for item := range queue {
		item.Sell() // => Item.Sell
	}
}
`,
  });
});
