import { test } from "bun:test";
import { callsIn, checkEdges, checkImports } from "../support/memory.ts";

const inRun = callsIn(
  "main.py",
  {
    "farm/__init__.py": "from .animals import *\n",
    "farm/animals.py": `
    from typing import Generic, Optional, TypeVar
    T = TypeVar("T")
    class Animal:
        def speak(self): pass
        def same(self): return self
        @classmethod
        def born(cls):
            return cls()
    class Walker(Animal): pass
    class Singer(Animal):
        def speak(self):
            super().speak()
    class Bird(Walker, Singer):
        def fly(self): pass
    class Pen(Generic[T]):
        def first(self) -> T: ...
        def __enter__(self): return self
    class Barn:
        def __init__(self, spare: "Optional[Bird]"):
            self.bird = Bird()
            self.spare = spare
        @property
        def pen(self) -> Pen[Bird]: ...`,
  },
  "import farm\nfrom farm import Animal, Barn, Bird",
);

test("a method is found in the method order, not depth first", () =>
  inRun(`
    def run(barn: Barn):
        barn.bird.speak()  # => Singer.speak`));

test("a field keeps the quoted, optional type of the parameter that fills it", () =>
  inRun(`
    def run(barn: Barn):
        barn.spare.fly()  # => Bird.fly`));

test("a property's generic result keeps its argument", () =>
  inRun(`
    def run(barn: Barn):
        barn.pen.first().fly()  # => Pen.first, Bird.fly`));

test("`cls()` and `self` keep the subclass", () =>
  inRun("farm.Bird.born().same().fly()  # => Animal.born, Animal.same, Bird.fly"));

test("a comprehension's variable is an item", () =>
  inRun(`
    def run(birds: list[Bird]):
        [b.fly() for b in birds]  # => Bird.fly`));

test("`with` binds what __enter__ returns", () =>
  inRun(`
    def run(barn: Barn):
        with barn.pen as pen:
            pen.first()  # => Pen.first`));

test("a variable has the type of its last assignment", () =>
  inRun(`
    def run():
        pet = Animal()
        pet.speak()  # => Animal.speak
        pet = Bird()
        pet.speak()  # => Singer.speak`));

test("isinstance narrows only where it holds", () =>
  inRun(`
    def run(thing):
        thing.fly()  # => none
        if isinstance(thing, Bird):
            thing.fly()  # => Bird.fly`));

test("a string has none of the project's methods", () => inRun('"text".speak()  # => none'));

test("`cls()` calls the class", () =>
  checkEdges({
    "a.py": `
      class Animal:
          @classmethod
          def born(cls):
              return cls()  # => Animal`,
  }));

test("super() reaches the base's method", () =>
  checkEdges({
    "a.py": `
      class Animal:
          def speak(self): pass
      class Singer(Animal):
          def speak(self):
              super().speak()  # => Animal.speak`,
  }));

test("a function that is rebound to a wrapper of itself is still what is called", () =>
  checkEdges({
    "a.py": `from functools import lru_cache
def load(): pass
load = lru_cache(8)(load)
def save(): pass
def other(): pass
def run():
    def save(): pass
    save = wrap(other)
    load()  # => load
    save()  # => none
`,
    "b.py": "from a import load\nload()  # => a.py#load\n",
  }));

const inMain = callsIn(
  "main.py",
  {
    "shop/__init__.py": "from .item import Item\nfrom .price import price\n",
    "shop/item.py": "class Item:\n    def sell(self): pass\n    def pop(self): pass\n",
    "shop/price.py": "def price(): pass\n",
    "shop/tax/rates.py": "def rate(): pass\n",
  },
  "from shop import Item",
);

test("a re-exported function hides the submodule of its name", () =>
  inMain(`
    from shop import price
    price()  # => price`));

test("a dotted import reaches a namespace package's module", () =>
  inMain(`
    import shop.tax.rates
    shop.tax.rates.rate()  # => rate`));

test("a list's method is not its item's", () =>
  inMain(`
    def main(items: list[Item]):
        items.pop()  # => none`));

test("lists and dictionaries give their items", () =>
  inMain(`
    def main(items: list[Item], by_name: dict[str, Item]):
        items[0].sell()  # => Item.sell
        by_name.get("a").sell()  # => Item.sell
        next(iter(items)).sell()  # => Item.sell
        list(by_name.values())[0].sell()  # => Item.sell`));

test("a copy keeps its type", () =>
  inMain(`
    import copy
    from copy import deepcopy
    def main(items: list[Item]):
        copy.copy(items[0]).sell()  # => Item.sell
        deepcopy(items)[0].sell()  # => Item.sell`));

test("a key function's parameter is an item", () =>
  inMain(`
    def main(items: list[Item]):
        sorted(items, key=lambda item: item.sell())  # => Item.sell`));

test("a loop unpacks the pairs of enumerate, zip and items", () =>
  inMain(`
    def main(items: list[Item], by_name: dict[str, Item]):
        for _, first in enumerate(reversed(items)):
            first.sell()  # => Item.sell
        for _, second in zip("ab", items):
            second.sell()  # => Item.sell
        for _, third in by_name.items():
            third.sell()  # => Item.sell`));

const CODE = "def run(): pass\n";

test("relative and absolute imports in a src layout", () =>
  checkImports(
    {
      "src/shop/__init__.py": "from . import cart\nVERSION = 1\n",
      "src/shop/cart.py": "from .db import query\nfrom shop import VERSION\nimport json, requests.auth\n",
      "src/shop/json.py": CODE,
      "src/shop/requests.py": CODE,
      "src/shop/fast.pyi": CODE,
      "src/shop/db/__init__.py": CODE,
      "src/shop/db/query.py": "from .. import fast\nfrom ..cart import *\n",
      "src/shop/broken.py": "import shop.gone\nfrom .gone import x\nfrom ..... import y\n",
      "tests/test_cart.py": "import shop.db.query\n",
    },
    {
      "src/shop/__init__.py": ["src/shop/cart.py"],
      "src/shop/cart.py": ["src/shop/db/query.py", "src/shop/__init__.py", "pkg:json", "pkg:requests"],
      "src/shop/db/query.py": ["src/shop/fast.pyi", "src/shop/cart.py"],
      "src/shop/broken.py": [],
      "tests/test_cart.py": ["src/shop/db/query.py"],
    },
  ));

test("several projects, each with its own configured folder", () =>
  checkImports(
    {
      "a/pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["code"]\n',
      "a/code/alpha/__init__.py": CODE,
      "a/common/__init__.py": CODE,
      "a/tests/test_a.py": "import alpha, beta, gamma, common, yaml\n",
      "b/setup.cfg": "[options]\npackage_dir =\n    = source\n",
      "b/source/beta.py": "import common\n",
      "b/common/__init__.py": CODE,
      "b/tests/fixtures/src/yaml/__init__.py": CODE,
      "c/setup.py": 'setup(package_dir={"": "inner"})\n',
      "c/inner/gamma/__init__.py": CODE,
      "d/pyproject.toml": "[tool\n",
    },
    {
      "a/tests/test_a.py": [
        "a/code/alpha/__init__.py",
        "a/common/__init__.py",
        "b/source/beta.py",
        "c/inner/gamma/__init__.py",
        "pkg:yaml",
      ],
      "b/source/beta.py": ["b/common/__init__.py"],
    },
  ));

test("scripts, namespace packages and folders that only share a library's name", () =>
  checkImports(
    {
      "scripts/deploy.py": "import helpers, secrets\nfrom acme.tools import saw\nimport acme.parts.bolt\n",
      "scripts/helpers.py": CODE,
      "scripts/secrets.py": CODE,
      "scripts/celery.py": "from celery import Celery\n",
      "acme/tools/saw.py": CODE,
      "src/acme/parts/bolt.py": "import types\n",
      "src/acme/parts/types.py": CODE,
      "alembic/env.py": "from alembic import context\n",
    },
    {
      "scripts/deploy.py": ["scripts/helpers.py", "scripts/secrets.py", "acme/tools/saw.py", "src/acme/parts/bolt.py"],
      "scripts/celery.py": ["pkg:celery"],
      "src/acme/parts/bolt.py": ["pkg:types"],
      "alembic/env.py": ["pkg:alembic"],
    },
  ));

test.each(["project", "webkit"])("a root that is the package is imported as %s", (name) =>
  checkImports(
    {
      "__init__.py": `from ${name}.utils.version import run\n`,
      "utils/__init__.py": CODE,
      "utils/version.py": CODE,
      "typing.py": CODE,
      "requests.py": "from starlette.requests import Request\nclass Request: pass\n",
      "app.py": `import typing, requests\nfrom ${name} import utils\nimport ${name}.gone\nimport starlette.requests\n`,
    },
    { "app.py": ["utils/__init__.py", "pkg:typing", "pkg:requests", "pkg:starlette"] },
  ),
);

test("super with a class looks past that class, in the order of the instance's own", () =>
  checkEdges({
    "a.py": `
      class Base:
          def run(self): pass
      class Left(Base):
          def run(self): pass
      class Right(Base):
          def run(self): pass
      class Both(Left, Right):
          def run(self):
              super(Both, self).run()  # => Left.run
              super(Left, self).run()  # => Right.run
              super(Right, self).run()  # => Base.run
              super(Other, self).run()  # => none`,
  }));

test("values pass through aliases of types, generators and the standard library", () =>
  checkEdges({
    "a.py": `
      import asyncio, contextlib, copy, queue
      class Db:
          def ask(self): pass
      Given = Annotated[Db, Depends(make)]
      Maybe = Db | None
      def each():
          yield Db()
          return 1
      @contextlib.contextmanager
      def opened():
          yield from each()
      @asynccontextmanager
      async def begun() -> AsyncIterator[Db]:
          yield make()
      async def load() -> Db: pass
      async def run(a: Given, b: Maybe, q: queue.Queue[Db]):
          a.ask()  # => Db.ask
          b.ask()  # => Db.ask
          q.get().ask()  # => Db.ask
          copy.copy(a).ask()  # => Db.ask
          for c in each():
              c.ask()  # => Db.ask
          with opened() as d, contextlib.closing(a) as e:
              d.ask()  # => Db.ask
              e.ask()  # => Db.ask
          async with begun() as f:
              f.ask()  # => Db.ask
          g, h = await asyncio.gather(load(), other())
          g.ask()  # => Db.ask
          h.ask()  # => none
          (await asyncio.create_task(load())).ask()  # => load, Db.ask`,
  }));

test("other files in a namespace package do not hide it", () =>
  checkEdges({
    "src/README.md": "",
    "src/tools/a.py": "def go(): pass",
    "tests/b.py": "from src.tools.a import go\ngo()  # => go",
    "tests/c.py": "import src.tools.a\nsrc.tools.a.go()  # => go",
    "tests/d.py": "from src.tools import a\na.go()  # => go",
  }));

test("a wildcard import takes what `__all__` lists, or else the public names", () =>
  checkEdges({
    "listed.py": '__all__ = ["_a"]\ndef _a(): pass\ndef b(): pass',
    "grown.py": '__all__ = []\n__all__ += ["c"]\ndef c(): pass',
    "plain.py": "def b(): pass\ndef _d(): pass",
    "main.py": `
      from plain import *
      from listed import *
      from grown import *
      _a()  # => _a
      b()  # => plain.py#b
      c()  # => c
      _d()  # => none`,
  }));

test("patterns capture names and narrow their subject", () =>
  checkEdges({
    "a.py": `
      class A:
          def go(self): pass
      class Box:
          item: A
      def f(): pass
      def g(): pass
      def is_a(x) -> TypeIs[A]: pass
      def run(x):
          match x:
              case A() as f:
                  f()  # => none
                  f.go()  # => A.go
                  x.go()  # => A.go
              case Box(item=i):
                  i.go()  # => A.go
              case [*g]:
                  g()  # => none
                  x.go()  # => none
          if is_a(x):
              x.go()  # => A.go
          try: pass
          except* A as group:
              group.go()  # => none
          *_, last = 1, A(), 2
          last.go()  # => none`,
  }));

test("quoted containers, generic aliases and new types keep their items' types", () =>
  checkEdges({
    "a.py": `
      class A:
          def go(self): pass
      type Many[T] = list[T]
      Id = NewType("Id", A)
      def run(a: "list[A]", b: "dict[str, A] | None", c: Many[A], d: Id):
          a[0].go()  # => A.go
          b["k"].go()  # => A.go
          c[0].go()  # => A.go
          d.go()  # => A.go
          head, *tail = a
          tail[0].go()  # => A.go`,
  }));

test("a name with two leading underscores belongs to the class that spells it", () =>
  checkEdges({
    "a.py": `
      class Base:
          def __seal(self): pass
          def run(self):
              self.__seal() # => Base.__seal
      class Tin(Base):
          def run(self):
              self.__seal() # => none`,
  }));

test("only a comprehension's first iterable sees the names of a class's body", () =>
  checkEdges({
    "a.py": `
      def weigh(): pass
      class Tin:
          def weigh(): pass
          first = [n for n in weigh()] # => Tin.weigh
          rest = [weigh() for n in "ab"] # => weigh`,
  }));

test("of two wildcards in a package, the later gives the name", () =>
  checkEdges({
    "lib/__init__.py": "from .base import *\nfrom .local import *\n",
    "lib/base.py": "def load(): ...\n",
    "lib/local.py": "def load(): ...\n",
    "main.py": "from lib import load\nload()  # => lib/local.py#load\n",
  }));
