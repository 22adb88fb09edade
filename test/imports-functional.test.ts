import { expect, test } from "bun:test";
import { checkImports } from "./support/imports.ts";
import { project } from "./support/sextant.ts";

test("Elixir finds modules wherever they are defined, through aliases", () => {
  checkImports(
    {
      "lib/a.ex": "defmodule Shop.Item do\n  defmodule Price do\n  end\nend\n",
      "lib/b.ex": "defmodule Shop.Stock do\nend\n",
      "lib/c.ex": "defmodule Shop.Cart.Line do\nend\n",
      "src/native.erl": "-module(native).\n",
      "lib/cart.ex": `defmodule Shop.Cart do
  use Ecto.Schema
  alias Shop.{Stock, Missing}
  alias __MODULE__.Line
  def f, do: {:native.run(), :ets.new(), __MODULE__.g()}
end\n`,
      "lib/scoped.ex": `defmodule Shop.One do
  def f do
    alias Shop.Stock, as: Map
    Map.new()
  end
  def g, do: {Map.new(), %Shop.Item.Price{}}
end\n`,
      "test/helper.exs": 'Code.require_file("support.exs", __DIR__)\n',
      "test/support.exs": "1\n",
    },
    {
      "lib/cart.ex": ["pkg:Ecto", "lib/b.ex", "lib/c.ex", "src/native.erl", "pkg:ets"],
      "lib/scoped.ex": ["lib/b.ex", "pkg:Map", "lib/a.ex"],
      "test/helper.exs": ["pkg:Code", "test/support.exs"],
    },
  );
});

test("Erlang finds headers, behaviours and the modules that it calls", () => {
  checkImports(
    {
      "apps/shop/src/cart.erl": `-module(cart).
-behaviour(priced).
-include("shop.hrl").
-include("missing.hrl").
-include_lib("bank/include/bank.hrl").
-include_lib("kernel/include/logger.hrl").
f(M) -> M:g(), cart:f(M), lists:map(fun item:price/1, []).\n`,
      "apps/shop/src/priced.erl": "-module(priced).\n",
      "apps/shop/src/item.erl": "-module(item).\n",
      "apps/shop/include/shop.hrl": "-define(A, 1).\n",
      "apps/bank/include/shop.hrl": "-define(A, 2).\n",
      "apps/bank/include/bank.hrl": "-define(B, 1).\n",
    },
    {
      "apps/shop/src/cart.erl": [
        "apps/shop/src/priced.erl",
        "apps/shop/src/item.erl",
        "apps/shop/include/shop.hrl",
        "apps/bank/include/bank.hrl",
        "pkg:kernel",
        "pkg:lists",
      ],
    },
  );
});

test("Haskell finds declared modules, literate and generated ones too", () => {
  checkImports(
    {
      "src/Shop/Cart.hs":
        "module Shop.Cart where\nimport qualified Data.Map as M\nimport Shop.Item (x)\nimport Shop.Lexer\nimport Shop.Notes\nimport Shop.Missing\n",
      "src/Shop/Item.hs": "module Shop.Item where\nx = 1\n",
      "src/Shop/Lexer.x": "tokens :-\n",
      "src/Shop/Notes.lhs": "Prose.\n\n> module Shop.Notes where\n> import Shop.Item\n\nimport Nothing.Here\n",
      "src/Other/Map.hs": "module Other.Map where\n",
    },
    {
      "src/Shop/Cart.hs": ["pkg:Data.Map", "src/Shop/Item.hs", "src/Shop/Lexer.x", "src/Shop/Notes.lhs"],
      "src/Shop/Notes.lhs": ["src/Shop/Item.hs"],
    },
  );
});

test("OCaml follows dune's libraries, and knows local and opened modules from files", () => {
  checkImports(
    {
      "lib/dune": "(library\n (name shop))\n",
      "lib/item.ml": "module Price = struct let zero = 0 end\n",
      "lib/item.mli": "val x : Stock.t\n",
      "lib/stock.ml": "type t = int\n",
      "lib/list.ml": "let length = List.length\n",
      "lib/cart.ml": "open Item\nmodule Stock = struct let x = 1 end\nlet y = Price.zero + Stock.x\n",
      "bin/main.ml": "let n = List.length [ Shop.Cart.y ]\nopen Shop\nlet t : Stock.t = 1\n",
    },
    {
      "lib/cart.ml": ["lib/item.ml"],
      "lib/item.mli": ["lib/stock.ml"],
      "lib/list.ml": ["pkg:List"],
      "bin/main.ml": ["pkg:List", "lib/cart.ml", "lib/stock.ml"],
    },
  );
});

test("Clojure and ClojureScript each get their platform's file", () => {
  checkImports(
    {
      "src/shop/line_item.clj": "(ns shop.line-item)\n(defrecord Item [])\n",
      "src/shop/line_item.cljs": "(ns shop.line-item)\n",
      "src/shop/money.cljc": "(ns shop.money (:require #?(:clj [shop.line-item] :cljs [goog.string])))\n",
      "src/shop/cart.clj": `(ns shop.cart
  (:require [clojure.string :as s] [shop money missing] #_[dropped.core])
  (:import (shop.line_item Item) java.util.Date shop.Native))\n`,
      "src/shop/view.cljs": '(ns shop.view (:require ["@mui/core/Button" :as b] [shop.line-item :refer [x]]))\n',
      "java/shop/Native.java": "package shop;\npublic class Native {}\n",
    },
    {
      "src/shop/cart.clj": [
        "pkg:clojure.string",
        "pkg:java.util",
        "src/shop/money.cljc",
        "src/shop/line_item.clj",
        "java/shop/Native.java",
      ],
      "src/shop/view.cljs": ["pkg:@mui/core", "src/shop/line_item.cljs"],
      "src/shop/money.cljc": ["pkg:goog.string", "src/shop/line_item.clj", "src/shop/line_item.cljs"],
    },
  );
});

test("Julia follows includes, relative modules and the project's own package", () => {
  checkImports(
    {
      "src/Shop.jl": 'module Shop\nusing Dates, Base.Threads\ninclude(joinpath(@__DIR__, "parts", "cart.jl"))\nend\n',
      "src/parts/cart.jl": 'using ..Stock: reserve\nusing .Missing\ninclude("missing.jl")\n',
      "src/stock.jl": "module Stock\nend\n",
      "test/runtests.jl": "using Shop, Test\nimport Shop.Stock as S\n",
    },
    {
      "src/Shop.jl": ["pkg:Dates", "pkg:Base", "src/parts/cart.jl"],
      "src/parts/cart.jl": ["src/stock.jl"],
      "test/runtests.jl": ["src/Shop.jl", "src/stock.jl", "pkg:Test"],
    },
  );
});

test("R follows sourced files and the project's own package", () => {
  checkImports(
    {
      DESCRIPTION: "Package: shop\n",
      "R/cart.R": "total <- function(x) purrr::map(x, price)\n",
      "R/item.R": "price <- function(x) 1\n",
      "scripts/util.R": 'shop::price(1)\nlibrary(name, character.only = TRUE)\nsource("missing.R")\n',
      "scripts/run.R": 'library(shop)\nrequire("dplyr")\nsource(file.path("scripts", "util.R"))\n',
    },
    {
      "R/cart.R": ["pkg:purrr"],
      "scripts/util.R": ["R/item.R"],
      "scripts/run.R": ["R/cart.R", "R/item.R", "pkg:dplyr", "scripts/util.R"],
    },
  );
});

test("clauses are one symbol with their signature, and another arity is another symbol", () => {
  const symbols = project({
    "a.ex": "@spec f(any) :: any\ndef f(0), do: 0\n@impl true\ndef f(n), do: n\ndef f(a, b), do: a\n",
    "a.erl": "-spec f(any()) -> any().\nf(0) -> 0;\nf(N) -> N.\n-spec g() -> ok.\nf(A, _) -> A.\n",
    "a.hs": "f :: Int -> Int\nf 0 = 0\n-- otherwise\nf n = n\ng = 1\n",
  })
    .exported()
    .filter(({ type }) => type === "symbol");
  expect(symbols.map(({ file, name, start, end }) => `${file} ${name} ${start}-${end}`)).toEqual([
    "a.erl f 1-3",
    "a.erl f 5-5",
    "a.ex f 1-4",
    "a.ex f 5-5",
    "a.hs f 1-4",
    "a.hs g 5-5",
  ]);
});

test("an import follows a module that moves to another file", () => {
  const shop = project({
    "a.ex": "defmodule A do\n  import B\nend\n",
    "b.ex": "defmodule B do\nend\n",
    "c.ex": "defmodule C do\nend\n",
  });
  const targets = () => shop.exported().flatMap(({ type, to }) => (type === "import" ? [to] : []));
  expect(targets()).toEqual(["b.ex"]);
  shop.write("b.ex", "defmodule Other do\nend\n");
  shop.write("c.ex", "defmodule B do\n\nend\n");
  expect(targets()).toEqual(["c.ex"]);
});
