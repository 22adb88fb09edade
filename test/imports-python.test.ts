import { expect, test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";
import { project } from "./support/sextant.ts";

const CODE = "def run(): pass\n";

test("relative and absolute imports in a src layout", () => {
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
  );
});

test("several projects, each with its own configured folder", () => {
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
  );
});

test("scripts, namespace packages and folders that only share a library's name", () => {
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
  );
});

test("a root that is the package, under its own name or another", () => {
  for (const name of ["project", "webkit"]) {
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
    );
  }
});

test("a changed manifest moves the import", () => {
  const sandbox = project({ "one/core.py": CODE, "two/core.py": CODE, "main.py": "import core\n" });
  for (const folder of ["one", "two"]) {
    sandbox.write("pyproject.toml", `[tool.pytest.ini_options]\npythonpath = ["${folder}"]\n`);
    expect(sandbox.exported().find(({ type }) => type === "import").to).toBe(`${folder}/core.py`);
  }
});

test("calls follow submodules, re-exports and the library's containers", () => {
  checkCalls({
    "shop/__init__.py": "from .item import Item\nfrom .price import price\n",
    "shop/item.py": "class Item:\n    def sell(self): pass\n    def pop(self): pass\n",
    "shop/price.py": "def price(): pass\n",
    "shop/tax/rates.py": "def rate(): pass\n",
    "main.py": `import copy
import shop.tax.rates
from copy import deepcopy
from shop import Item, price

def main(items: list[Item], by_name: dict[str, Item]):
    price()  # => price
    shop.tax.rates.rate()  # => rate
    items.pop()  # => none
    items[0].sell()  # => Item.sell
    by_name.get("a").sell()  # => Item.sell
    next(iter(items)).sell()  # => Item.sell
    copy.copy(items[0]).sell()  # => Item.sell
    deepcopy(items)[0].sell()  # => Item.sell
    list(by_name.values())[0].sell()  # => Item.sell
    sorted(items, key=lambda item: item.sell())  # => Item.sell
    for _, first in enumerate(reversed(items)):
        first.sell()  # => Item.sell
    for _, second in zip("ab", items):
        second.sell()  # => Item.sell
    for _, third in by_name.items():
        third.sell()  # => Item.sell
`,
  });
});
