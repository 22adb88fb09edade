import { test } from "bun:test";
import { checkImports } from "./support/imports.ts";

test("Zig imports files, and the modules of a build script", () => {
  checkImports(
    {
      "build.zig": `pub fn build(b: *std.Build) void {
        const core = b.createModule(.{ .root_source_file = b.path("core/root.zig") });
        exe.root_module.addImport("tides", core);
      }`,
      "core/root.zig": "pub const depth = 1;",
      "src/util.zig": "pub const width = 1;",
      "src/main.zig": ["std", "tides", "util.zig", "gone.zig"]
        .map((name, i) => `const m${i} = @import("${name}");`)
        .join("\n"),
    },
    { "src/main.zig": ["core/root.zig", "pkg:std", "src/util.zig"] },
  );
});

test("Solidity imports follow relative paths and remappings", () => {
  checkImports(
    {
      "foundry.toml": '[profile.default]\nremappings = ["@app/=src/"]',
      "src/A.sol": "contract A {}",
      "src/B.sol": "contract B {}",
      "src/C.sol": "contract C {}",
      "test/T.sol": ["../src/A.sol", "@app/B.sol", "src/C.sol", "@app/Gone.sol", "@vendor/tokens/Coin.sol"]
        .map((path) => `import "${path}";`)
        .join("\n"),
    },
    { "test/T.sol": ["pkg:@vendor/tokens", "src/A.sol", "src/B.sol", "src/C.sol"] },
  );
});

test("Nix imports files, folders and channels, but not sources", () => {
  checkImports(
    {
      "default.nix": "{ src = ./.; }",
      "net/default.nix": "{ }",
      "tool/default.nix": "{ }",
      "users.nix": "{ }",
      "host.nix":
        "{ pkgs ? import <nixpkgs> {} }: { imports = [ ./users.nix ./net ]; t = pkgs.callPackage ./tool {}; src = ./.; }",
    },
    { "host.nix": ["net/default.nix", "pkg:nixpkgs", "tool/default.nix", "users.nix"] },
  );
});
