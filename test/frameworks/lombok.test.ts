import { test } from "bun:test";
import { checkEdges } from "../support/memory.ts";

const FILES = {
  "Lid.java": "class Lid { void lift() {} }",
  "Box.java": "import lombok.Getter; class Box<T> { @Getter private T content; private Lid hidden; }",
  "Tin.java": `import lombok.*; import lombok.experimental.Accessors;
    @Data @Builder(toBuilder = true) @Accessors(chain = true) class Tin extends Box<Lid> {
      private Lid lid; private boolean isOpen; @Getter(AccessLevel.NONE) private Lid spare;
      void shake() {}
    }`,
};

test("accessors and builders lead to their fields, and have types", () =>
  checkEdges({
    ...FILES,
    "Use.java": `class Use { void run(Tin tin, Box<Lid> box, Tin.TinBuilder half) {
      tin.getLid().lift(); // => Tin.lid, Lid.lift
      tin.setOpen(true).shake(); // => Tin.isOpen, Tin.shake
      tin.isOpen(); // => Tin.isOpen
      tin.getOpen(); // => none
      tin.getSpare(); // => none
      box.getContent().lift(); // => Box.content, Lid.lift
      tin.getContent().lift(); // => Box.content, Lid.lift
      box.getHidden(); // => none
      Tin.builder().lid(null).build().shake(); // => Tin.lid, Tin.shake
      half.build().toBuilder().spare(null); // => Tin.spare
    } }`,
  }));

test("a builder's methods may have a prefix, or take a constructor's parameters", () =>
  checkEdges({
    "Jar.java": `import lombok.*;
      @Builder(setterPrefix = "with") class Jar { int size; @Singular java.util.List<String> tags; void open() {} }
      class Pot { @Builder Pot(int depth) {} void heat() {} }`,
    "Use.java": `class Use { void run() {
      Jar.builder().withSize(1).clearTags().build().open(); // => Jar.size, Jar.tags, Jar.open
      Pot.builder().depth(1).build().heat(); // => Pot.heat
    } }`,
  }));
