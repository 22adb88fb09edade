import { expect, test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";
import { project } from "./support/sextant.ts";

test("C calls follow linkage, and go to definitions", () => {
  checkCalls({
    "lib/api.h": `
#define TWICE(x) ((x) * 2)
typedef struct conn conn;
LIB_API int conn_open(conn *c) LIB_NONNULL(1);
int only_declared(void);
static inline int is_ready(void) { return 1; }
struct stat { int size; };
`,
    "lib/api.c": `
#include "api.h"
static int helper(void);
struct conn { int (*on_open)(void); };
int stat(void) { return 0; }
int conn_open(conn *c) {
  c->on_open(); // => conn.on_open
  return helper(); // => lib/api.c#helper
}
int helper(void) { return 0; }
`,
    "app/main.c": `
#include "api.h"
int main(void) {
  conn_open(0); // => lib/api.c#conn_open
  only_declared(); // => lib/api.h#only_declared
  helper(); // => none
  stat(); // => lib/api.c#stat
#ifdef FAST
  is_ready(); // => is_ready
#else
  TWICE(2); // => TWICE
#endif
  LIST_FOREACH(item, list) {
    is_ready(); // => is_ready
  }
}
void shadow(int (*is_ready)(void)) {
  is_ready(); // => none
}
`,
  });
});

test("C++ calls follow types, namespaces and smart pointers", () => {
  checkCalls({
    "shop.h": `
namespace shop {
struct Item { Item(int id); int price() const; void reset(); };
class SHOP_API Base { public: virtual void save() = 0; void log(); };
class Cart : public Base {
 public:
  static Cart *make();
  void save() override;
  Item &first();
  std::vector<std::unique_ptr<Item>> items;
  std::map<int, Item> byId;
};
template <class T> struct Ref { T *operator->(); };
namespace tax { int rate(); }
namespace toll { int rate(); }
int sort();
}
`,
    "shop.cpp": `
#include "shop.h"
namespace shop {
int Item::price() const { return 1; }
void Base::log() {}
void Cart::save() {
  log(); // => shop.cpp#Base.log
  this->first().price(); // => Cart.first, Item.price
  for (auto &item : items) item->price(); // => Item.price
  items[0].reset(); // => none
  items[0]->reset(); // => Item.reset
  byId.find(1)->second.price(); // => Item.price
}
namespace tax { int rate() { return 1; } }
namespace { void hidden() {} }
}
int shop::toll::rate() { return 2; }
`,
    "main.cpp": `
#include "shop.h"
using shop::Cart;
void run(shop::Base &base, shop::Ref<shop::Item> ref, int id) {
  base.save(); // => Base.save
  ref->price(); // => shop.cpp#Item.price
  auto cart = Cart::make(); // => Cart.make
  cart->save(); // => shop.cpp#Cart.save
  shop::Item item(id); // => Item
  item.price(); // => Item.price
  auto owned = std::make_unique<shop::Item>(1); // => Item
  owned->price(); // => Item.price
  static_cast<Cart &>(base).first(); // => Cart.first
  shop::tax::rate(); // => shop.cpp#rate
  std::sort(); // => none
  other::sort(); // => none
  hidden(); // => none
}
struct Fixture { void fill() {} };
TEST_F(Fixture, Fills) {
  fill(); // => Fixture.fill
}
`,
    "unrelated.cpp": `
namespace shop { struct Item { int price() const { return 0; } }; }
`,
  });
});

test("includes are relative, then by the nearest path that ends alike", () => {
  checkImports(
    {
      "a/src/main.c":
        '#include "util.h"\n#include <lib/api.h>\n#include <time.h>\n#include "gone.h"\n#include "own.h"\n',
      "a/src/own.h": "",
      "a/include/util.h": "",
      "b/include/util.h": "",
      "b/compat/time.h": "",
      "b/include/lib/api.h": "",
      "ios/View.m": '#import "View.h"\n#import <UIKit/UIKit.h>\n@import Metal;\n',
      "ios/View.h": "@interface View\n@end\n",
    },
    {
      "a/src/main.c": ["a/include/util.h", "a/src/own.h", "b/include/lib/api.h", "pkg:time.h"],
      "ios/View.m": ["ios/View.h", "pkg:Metal", "pkg:UIKit/UIKit.h"],
    },
  );
});

test("a .h file is read in the language that it is written in", () => {
  const symbols = project({
    "plain.h": "/* class of its own */\nint new(int class);\n",
    "classes.h": "class Box { void open(); };\n",
    "apple.h": "@interface Lid\n- (void)close:(int)force;\n@end\n",
  })
    .exported()
    .filter(({ type }) => type === "symbol");
  expect(symbols.map(({ qualified }) => qualified).sort()).toEqual(["Box", "Box.open", "Lid", "Lid.close:", "new"]);
});
