import { expect, test } from "bun:test";
import { checkEdges, inMemory } from "../support/memory.ts";

const fixture = (name, options = "") => `import pytest\n@pytest.fixture${options}\ndef ${name}(): pass\n`;

test("the nearest fixture of a name is used, and one that overrides it asks for the outer", () =>
  checkEdges(
    {
      "conftest.py": fixture("db") + fixture("user"),
      "other/conftest.py": fixture("mail"),
      "shop/conftest.py": `
        from pytest import fixture as provide
        @provide
        def db(db): pass  # => conftest.py#db`,
      "shop/test_cart.py": `
        import pytest
        def test_near(db): pass  # => shop/conftest.py#db
        def test_aside(mail): pass  # => none
        def test_default(user=None): pass  # => none
        def helper(user): pass  # => none
        class Base:
            @pytest.fixture
            def user(self): pass
        class TestCart(Base):
            def test_own(self, user): pass  # => Base.user`,
    },
    "use",
  ));

test("fixtures come through wildcards, plugins, new names and marks, but not past parametrize", () =>
  checkEdges(
    {
      "conftest.py": 'from kit.users import *\npytest_plugins = ["kit.mail"]\n',
      "kit/users.py": fixture("make_user", '(name="user")'),
      "kit/mail.py": fixture("outbox"),
      "test_a.py": `
        import pytest
        def test_both(user, outbox): pass  # => make_user, outbox
        @pytest.mark.usefixtures("outbox")
        def test_marked(): pass  # => outbox
        @pytest.mark.parametrize("name, user", [("a", 1)])
        def test_given(name, user): pass  # => none`,
    },
    "use",
  ));

test("a parameter holds what its fixture returns or yields", () =>
  checkEdges({
    "conftest.py": `
      import pytest
      from typing import Iterator
      class Till:
          def open(self): pass
      @pytest.fixture
      def till(): return Till()
      @pytest.fixture
      def lent() -> Iterator[Till]: yield Till()`,
    "test_a.py": `
      def test_open(till, lent):
          till.open()  # => Till.open
          lent.open()  # => Till.open`,
  }));

test("autouse fixtures and hooks are used by every test file below", async () => {
  const { edges } = await inMemory({
    "a/conftest.py": `${fixture("clean", "(autouse=True)")}${fixture("idle")}def pytest_configure(config): pass\n`,
    "a/test_in.py": "def test_in(): pass\n",
    "test_out.py": "def test_out(): pass\n",
  });
  expect(edges("a/test_in.py").map(({ to }) => to)).toEqual(["a/conftest.py#clean", "a/conftest.py#pytest_configure"]);
  expect(edges("test_out.py")).toEqual([]);
});

test("another library's decorator of that name makes no fixture", () =>
  checkEdges(
    { "conftest.py": fixture("db").replaceAll("pytest", "ward"), "test_a.py": "def test_a(db): pass  # => none" },
    "use",
  ));

test("a parameter that a mark gives is no fixture, unless it is indirect", () =>
  checkEdges(
    {
      "conftest.py": fixture("db") + fixture("user") + fixture("mail"),
      "test_a.py": `
        import pytest
        pytestmark = pytest.mark.parametrize("mail", [1])
        def test_a(mail): pass  # => none
        @pytest.mark.parametrize("user, db", [(1, 2)], indirect=["db"])
        def test_b(user, db): pass  # => db
        @pytest.mark.parametrize(argnames="user", argvalues=[1], indirect=False)
        def test_c(user): pass  # => none
        def test_d(request):
            request.getfixturevalue("db")  # => db`,
    },
    "use",
  ));
