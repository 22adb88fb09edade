/** Edits that a compiler or the first run would refuse, by language. */
import { test } from "bun:test";
import { checkEdits } from "../support/breaks.ts";

test("TypeScript: a class that is not exported keeps its duties, and `super` its arguments", () =>
  checkEdits({
    "a.ts": `
      export interface Shape { area(): number; ⟦¦name: string;⟧ }
      export abstract class Base { constructor(a: number⟦¦, b: number⟧) {} }`,
    "b.ts": `
      import { Shape, Base } from "./a";
      class Sq implements Shape { area() { return 1; } } «broken unimplemented»
      class K extends Base { constructor() {
       super(1); «broken arguments»
      } }`,
  }));

test("TypeScript: new code needs its default exports, enum members and fields", () =>
  checkEdits({
    "a.ts": `
      export class Tin { seal() {} static make() {} }
      export enum Color { Red }
      export interface Opt { a: number }
      export function one(a: number) {}`,
    "b.ts": `
      ⟦¦import { Tin, Color, type Opt, one } from "./a";
      import nope from "./a"; «broken missing»
      import * as all from "./a";
      all.zip(); «broken missing»
      Color.Blue; «broken missing»
      Tin.build(); «broken missing»
      new Tin().open(); «broken missing»
      function f(o: Opt) { return o.b; } «broken missing»
      one(); «broken arguments»
      one(1, 2); «broken arguments»
      class Sub extends Tin { go() { this.nope(); } } «broken missing»⟧`,
  }));

test("TypeScript: a constructor is hidden, and methods change sides", () =>
  checkEdits({
    "a.ts": `export class K { ⟦¦private ⟧constructor() {} ⟦¦static ⟧go() {} ⟦static ¦⟧st() {} ⟦x¦#x⟧ = 1 }`,
    "b.ts": `
      import { K } from "./a";
      new K(); «broken hidden»
      function f(k: K) {
       k.go(); «broken hidden»
       K.st(); «broken hidden»
       k.x; «doubt removed»
      }`,
  }));

test("JavaScript: a default export becomes a named one", () =>
  checkEdits({
    "a.js": `export ⟦default ¦⟧function go() {}`,
    "b.js": `import go from "./a.js"; «broken missing»`,
  }));

test("Rust: what stands in a macro is judged only where it can be counted", () =>
  checkEdits({
    "Cargo.toml": `
      [package]
      name = "m"`,
    "src/lib.rs": `
      ⟦¦enum R { P(u8, u8) }
      fn two(a: &mut u8, b: &mut u8) -> bool { true }
      fn one(f: fn(u8, u8) -> u8) -> bool { true }
      trait T { fn go(&self); }
      impl T for R {
          forward!();
      }
      fn f(r: R, mut a: u8, mut b: u8) {
          assert!(two(&mut a, &mut b));
          assert!(one(|a, b| a + b));
          assert!(matches!(r, R::P(..)));
          assert!(two(&mut a)); «broken arguments»
      }
      struct S;
      impl T for S {} «broken unimplemented»
      fn g() {
          info!("x");
      }⟧`,
  }));

test("TypeScript: an import through an alias that is understood must exist", () =>
  checkEdits({
    "tsconfig.json": `{"compilerOptions":{"paths":{"@/*":["./src/*"]}}}`,
    "src/p.ts": `⟦export default 1;¦⟧`,
    "src/s.css": `⟦a { color: red }¦⟧`,
    "src/b.ts": `
      import p from "@/p"; «broken removed»
      import "./s.css"; «broken removed»
      const l = () => import("./p"); «broken removed»
      ⟦¦import q from "@/nope"; «broken missing»⟧`,
  }));

test("a class without a constructor takes no arguments", () =>
  checkEdits({
    "A.java": `class A { ⟦A(int a) {}¦⟧ }`,
    "B.java": `class B { Object o = new A(1); } «broken arguments»`,
    "a.ts": `export class K { ⟦constructor(a: number) {}¦⟧ }`,
    "b.ts": `
      import { K } from "./a";
      new K(1); «broken arguments»`,
  }));

test("a local variable or a parameter is renamed, and not its use", () =>
  checkEdits({
    "a.py": `
      def f(⟦count¦n⟧):
          return count «broken removed»
      def g():
          ⟦total = 1¦pass⟧
          return total + 1 «broken removed»
      def h(⟦list¦⟧):
          return list`,
    "A.java": `
      class A { int f(int ⟦count¦n⟧) {
       return count; «doubt removed»
      } }`,
    "a.go": `
      package a
      func f(⟦count¦n⟧ int) int {
       return count «broken removed»
      }`,
  }));

test("Python: a dataclass takes its fields", () =>
  checkEdits({
    "a.py": `
      from dataclasses import dataclass, field, KW_ONLY, InitVar
      from typing import ClassVar
      class Base:
          def __init__(self, q): pass
      @dataclass(frozen=True)
      class P(Base):
          x: int
          c: ClassVar[int]
          _: KW_ONLY
          y: int = 1
      @dataclass
      class Q(P):
          z: int = 2
      class S(Q): pass
      @dataclass
      class M(Q):
          x: int = 3`,
    "b.py": `
      ⟦¦from a import P, Q, S, M
      P(1); Q(1, z=2); S(x=1); M()
      P(1).nope() «broken missing»
      Q(w=1) «broken arguments»⟧`,
  }));

test("Python: a parameter changes how it may be given", () =>
  checkEdits({
    "a.py": `
      class B:
          def __init__(self, a⟦¦, b⟧): pass
          def ⟦hook¦crook⟧(self): pass
      def kw(a, ⟦¦*, ⟧b): pass
      def po(a⟦¦, /⟧): pass
      def dd(a, b⟦=1¦⟧): pass
      def dup(⟦a, b¦b⟧): pass`,
    "b.py": `
      from a import *
      class C(B):
          def __init__(self):
              super().__init__(1) «broken arguments»
          def go(self):
              super().hook() «broken removed»
      kw(1, 2) «broken arguments»
      po(a=1) «broken arguments»
      dd(1) «broken arguments»
      dup(1, b=2) «broken arguments»`,
  }));

test("Python: a string names a moved function by its old module", () =>
  checkEdits({
    "a.py": `
      ⟦def one_two(): pass¦⟧
      x = 1`,
    "c.py": `⟦¦def one_two(): pass⟧`,
    "b.py": `
      from a import one_two «broken removed»
      mock.patch("pkg.a.one_two") «doubt mention»`,
  }));

test("Go: a type is returned or stored as an interface that has grown", () =>
  checkEdits({
    "go.mod": `module ex.com/m`,
    "p/a.go": `
      package p
      const ⟦Limit¦Max⟧ = 1
      type T struct { ⟦Size¦Width⟧ int }
      type ⟦Id¦Key⟧ string
      type S interface { One(); ⟦¦Two()⟧ }
      type Impl struct{}
      func (Impl) One() {}
      func New() S {
      	return Impl{} «broken unimplemented»
      }
      func New2() (S, error) {
      	return &Impl{}, nil «broken unimplemented»
      }
      var _ S = (*Impl)(nil) «broken unimplemented»
      type H struct { s S }
      var h = H{s: Impl{}} «broken unimplemented»`,
    "main.go": `
      package main
      import "ex.com/m/p"
      func f(t p.T) {
      	_ = p.Limit «broken removed»
      	_ = t.Size «broken removed»
      	_ = p.T{Size: 1} «broken removed»
      	var m map[string]p.Id «broken removed»
      }`,
  }));

test("Go: a value is given to another package's interface in any way", () =>
  checkEdits({
    "go.mod": `module ex.com/m`,
    "api/api.go": `
      package api
      type Pinger interface{ Ping() }
      type API struct{ Name string; DB Pinger }
      var Default Pinger`,
    "main.go": `
      package main
      import ("sync"; "ex.com/m/api")
      type Db struct{}
      func (Db) ⟦Ping¦Pong⟧() {}
      type Locked struct{ sync.Mutex }
      func (*Locked) ⟦Ping¦Pong⟧() {}
      func open() (*Db, error) { return &Db{}, nil }
      func wire(db *Db, l *Locked, a api.API, all []api.Pinger, c chan api.Pinger) (int, api.Pinger) {
      	_ = api.API{DB: db} «broken unimplemented»
      	_ = &api.API{"a", db} «broken unimplemented»
      	_ = []api.API{{
      		DB: db, «broken unimplemented»
      	}}
      	_ = []api.Pinger{db} «broken unimplemented»
      	_ = map[string]api.Pinger{"a": db} «broken unimplemented»
      	a.Name, a.DB = "", db «broken unimplemented»
      	a.DB, _ = open() «broken unimplemented»
      	a.DB = l «doubt unimplemented»
      	api.Default = db «broken unimplemented»
      	all[0] = db «broken unimplemented»
      	all = append(all, db) «broken unimplemented»
      	c <- db «broken unimplemented»
      	var p api.Pinger = db «broken unimplemented»
      	_ = api.Pinger(db) «broken unimplemented»
      	_ = func() *Db { return db }
      	_ = []*Db{db}
      	a.DB = p
      	return 0, db «broken unimplemented»
      }`,
  }));

test("Go: a method takes or gives other types than its interface's", () =>
  checkEdits({
    "go.mod": `module ex.com/m`,
    "a.go": `
      package m
      type Name = string
      type S interface { Find(name string) error }
      type A struct{}
      func (A) Find(name ⟦string¦uint⟧) error { return nil }
      type B struct{}
      func (B) Find(name string) ⟦error¦(int, error)⟧ { panic(1) }
      type C struct{}
      func (C) Find(⟦name string¦other Name⟧) ⟦error¦(err error)⟧ { return nil }
      var _ S = A{} «broken unimplemented»
      var _ S = B{} «broken unimplemented»
      var _ S = C{}`,
  }));

test("Go: a library's import is dropped", () =>
  checkEdits({
    "go.mod": `module ex.com/m`,
    "main.go": `
      package main
      ⟦import "fmt"¦⟧
      func f() { fmt.Println() } «broken hidden»`,
  }));

test("Go: an interface's method takes more", () =>
  checkEdits({
    "go.mod": `module ex.com/m`,
    "a.go": `
      package m
      type S interface { One(⟦¦a int⟧) }
      type I struct{}
      func (I) One() {}
      func use(s S) {}
      func two() ⟦int¦(int, error)⟧ { panic(1) }
      func f() {
       use(I{}) «broken unimplemented»
       x := two()
      }`,
  }));

test("Rust: new code needs its modules, items and members", () =>
  checkEdits({
    "Cargo.toml": `
      [package]
      name = "m"`,
    "src/lib.rs": `
      mod a;
      ⟦¦mod b;
      mod nofile; «broken missing»⟧`,
    "src/a.rs": `
      #[derive(Debug, Clone, Default)]
      pub struct T { pub size: u8 }
      pub enum Color { Red }
      impl T { pub fn go(&self) {} }
      pub fn one() {}`,
    "src/b.rs": `
      ⟦¦use crate::a::{T, Color};
      use crate::a::nope; «broken missing»
      use crate::zip::x; «broken missing»
      fn f(t: T) {
          t.clone(); T::default(); let _: T = t.into();
          t.stop(); «broken missing»
          t.width; «broken missing»
          T::build(); «broken missing»
          Color::Blue; «broken missing»
          crate::a::two(); «broken missing»
      }⟧`,
  }));

test("Rust: a standard trait needs its method", () =>
  checkEdits({
    "Cargo.toml": `
      [package]
      name = "m"`,
    "src/lib.rs": `
      use std::fmt;
      pub struct T;
      impl fmt::Display for T { «broken unimplemented»
        fn ⟦fmt¦show⟧(&self, f: &mut fmt::Formatter) {}
      }
      impl Clone for T { «broken unimplemented»
        fn ⟦clone¦copy⟧(&self) {}
      }
      impl From<u8> for T { fn from(a: u8) {} }`,
  }));

test("Java: a marked override must override", () =>
  checkEdits({
    "A.java": `class A { void go(int a⟦¦, int b⟧) {} }`,
    "B.java": `
      class B extends A {
       @Override
       void go(int a) {} «broken override»
      }`,
    "C.java": `class C extends A { void go(int a) {} }`,
  }));

test("Java: an anonymous class has duties too", () =>
  checkEdits({
    "p/I.java": `
      package p;
      public interface I { void a(⟦¦int x⟧); }`,
    "p/B.java": `
      package p;
      class B implements I { «broken unimplemented»
       public void a() {}
      }`,
    "p/C.java": `
      package p;
      class C { I i = new I() { «broken unimplemented»
       public void a() {}
      }; }`,
  }));

test("C#: constructors, records, properties and overrides", () =>
  checkEdits({
    "A.cs": `
      namespace P;
      public class A { public A(int a⟦¦, int b⟧) {} public int ⟦Size¦Width⟧ { get; set; } public const int ⟦Limit¦Max⟧ = 1; public virtual void ⟦Hook¦Crook⟧() {}
       public void N(int ⟦a¦b⟧) {} }
      public record R(int X, int ⟦Y¦Z⟧⟦¦, int W⟧);
      public enum E { Red, ⟦Green¦Lime⟧ }
      public interface I { void A(); ⟦¦int B { get; }⟧ }
      public static class X { public static void ⟦Ext¦Ext2⟧(this A a) {} }
      public class ⟦Old¦Young⟧ {}`,
    "B.cs": `
      using P;
      namespace Q;
      class M : I { public void A() {} } «broken unimplemented»
      class B : A {
       B() : base(1) {} «broken arguments»
       public override void Hook() {} «broken override»
       void F(A a, R r) {
        new A(1); «broken arguments»
        A z = new(1); «broken arguments»
        var s = a.Size; «broken removed»
        var t = new A(1, 2) { Size = 1 }; «broken removed»
        var l = A.Limit; «broken removed»
        var y = r.Y; «broken removed»
        new R(1, 2); «broken arguments»
        var e = E.Green; «broken removed»
        a.Ext(); «broken removed»
        a.N(a: 1); «broken arguments»
        List<Old> o; «broken removed»
       }
      }`,
  }));

test("C#: a namespace is renamed under its usings", () =>
  checkEdits({
    "A.cs": `
      namespace Shop.⟦Models¦Domain⟧;
      public class A { }`,
    "B.cs": `
      using Shop.Models; «broken removed»
      namespace Shop.Web;
      class B { A a; } «broken hidden»`,
  }));

test("C#: new code needs its methods, and finds the constructors that are supplied", () =>
  checkEdits({
    "A.cs": `
      namespace Shop.Models;
      public class A { public void Go() {} }
      public struct S { public S(int a) {} }
      public delegate void H(int a);
      public class Pc(int a) { }
      public class G<T> { public G(int a) {} } public class G { }`,
    "B.cs": `
      ⟦¦using System.Linq;
      using Shop.Models;
      namespace Shop.Web;
      class B { void F(A a) {
       a.Stop(); «broken missing»
       a.Go(1); «broken arguments»
       new S(); new H(x => {}); new Pc(1); new G<int>(1); new G();
      } }⟧`,
  }));

test("Razor: a component is removed", () =>
  checkEdits({
    "App.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web"></Project>`,
    "Components/Card.razor": `⟦<p>card</p>¦⟧`,
    "Components/Page.razor": `<Card /> «broken removed»`,
  }));

test("PHP: a new import must exist, and a named argument has no sigil", () =>
  checkEdits({
    "composer.json": `{"autoload":{"psr-4":{"App\\\\":"app/"}}}`,
    "app/Models/K.php": `
      <?php
      namespace App\\Models;
      class K { function go(int $x) {} }`,
    "app/B.php": `
      ⟦¦<?php
      namespace App;
      use App\\Models\\K;
      use App\\Models;
      use App\\Models\\Nope; «broken missing»
      function f(K $k) { $k->go(x: 1); }⟧`,
  }));

test("Swift: a struct's initialiser takes a new property", () =>
  checkEdits({
    "Sources/A/a.swift": `
      class T { ⟦¦private ⟧func go() {}
       init(a: Int⟦¦, b: Int⟧) {} }
      struct P { let x: Int
      ⟦¦ let y: Int⟧
      }`,
    "Sources/A/b.swift": `
      func f(t: T) {
       t.go() «broken hidden»
       T(a: 1) «broken arguments»
       P(x: 1) «broken arguments»
      }`,
  }));

test("Dart: new code needs its methods", () =>
  checkEdits({
    "a.dart": `
      class U { void a() {} }
      extension X on U { void b() {} }`,
    "b.dart": `
      ⟦¦import 'a.dart';
      void f(U u) { u.b();
       u.nope(); «broken missing»
      }⟧`,
  }));

test("Rust: a method that is named through its type is given its receiver first", () =>
  checkEdits({
    "lib.rs": `
      struct Tin;
      impl Tin { fn seal(&mut self, lid: u8⟦¦, cap: u8⟧) {} }
      fn run(tin: &mut Tin) { Tin::seal(tin, 1); } «broken arguments»`,
  }));

test("a symbol in the file that lost a method means that one, and no namesake", () =>
  checkEdits({
    "a.rb": `
      class A < Base
        on_change :sync_up «doubt mention»
        ⟦def sync_up; end¦⟧
      end`,
    "b.rb": "class B; def sync_up; end; end",
  }));
