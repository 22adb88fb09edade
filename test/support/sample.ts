/** A tiny project in several languages, with every kind of edge, a syntax error and a skipped file. */
export const SAMPLE: Record<string, string> = {
  "README.md": "# Shop\n\nSells tea.\n\n## Prices\n\nA cart's total is in whole cents.\n",
  "package.json": '{ "name": "shop", "dependencies": { "left-pad": "1" } }\n',
  "go.mod": "module example.com/shop\n\ngo 1.22\n",
  "shop/__init__.py": "",
  "shop/cart.py": `import math


class Cart:
    """Holds the prices of what was picked."""

    def total(self):
        """Add up the prices."""
        return rounded(3.5)


class GiftCart(Cart):
    def total(self):
        return 0


def rounded(amount):
    return math.ceil(amount)
`,
  "shop/checkout.py": `from shop.cart import Cart, GiftCart, rounded


def checkout(cart: Cart):
    """Charge for a cart."""
    return rounded(cart.total())


def give(cart: GiftCart):
    return cart.total()


def guess(thing):
    return thing.total()
`,
  "shop/broken.py": "def unfinished(:\n    pass\n\n\ndef finished():\n    pass\n",
  "tests/test_checkout.py": `from shop.cart import Cart
from shop.checkout import checkout


def test_checkout():
    assert checkout(Cart()) == 4
`,
  "web/label.ts": `import pad from "left-pad";

/** Writes a price for a shelf. */
export function label(cents: number): string {
  return pad(String(cents), 6);
}
`,
  "web/shelf.ts": `import { label } from "./label";

export class Shelf {
  show(): string {
    return label(350);
  }
}
`,
  "web/packed.min.js": `${"var a=1;".repeat(800)}\n`,
  "stock/count.go": "package stock\n\n// Count tells how many tins are left.\nfunc Count() int { return 7 }\n",
  "cmd/main.go": 'package main\n\nimport "example.com/shop/stock"\n\nfunc main() { stock.Count() }\n',
  "till/Till.java": "package till;\n\nclass Till {\n  void open() { new Drawer().slide(); }\n}\n",
  "till/Drawer.java": "package till;\n\nclass Drawer {\n  void slide() {}\n}\n",
  "drafts/discount.py": "from shop.cart import rounded\n\n\ndef discount():\n    return rounded(0.5)\n",
};
