/** What a path says a file is for. */
import { expect, test } from "bun:test";
import { isTranslation, purposesOf } from "../src/languages/purposes.ts";

test.each([
  ["src/main/java/crypto/KeySpec.java", ""],
  ["crypto/KeySpec.java", ""],
  ["src/main/java/crypto/spec/Key.java", ""],
  ["src/main/java/shop/ABTest.java", ""],
  ["src/commonMain/kotlin/TypeSpec.kt", ""],
  ["ledger/AUDIT.java", ""],
  ["api/openApiSpec.ts", ""],
  ["src/Contest.php", ""],
  ["app/Notifications/TestEmailNotification.php", ""],
  ["Shop.Tests/Keys/TestKeys.cs", "test"],
  ["it/KeysIT.java", "test"],
  ["src/test/java/OrderDTOTest.java", "test"],
  ["src/test/java/OrderDTOIT.java", "test"],
  ["src/test/java/KeySpec.java", "test"],
  ["src/it/scala/Keys.scala", "test"],
  ["src/jvmTest/kotlin/KeySpec.kt", "test"],
  ["ShopTests/CartSpec.swift", "test"],
  ["Shop/HTTPTests.cs", "test"],
  ["cypress/e2e/cart.cy.ts", "test"],
  ["t/basic.t", "test"],
  ["ct/cart_SUITE.erl", "test"],
  ["tests/cart.rs", "test"],
  ["src/test/java/Builders.java", "support"],
  ["tests/projects/a/src/main/java/A.java", "support"],
  ["tests/common/mod.rs", "support"],
  ["tests/models.py", "support"],
  ["config/environments/test.rb", "support"],
  ["config/test.exs", "support"],
  ["site/settings/test.py", "support"],
  ["site/settings/tests.py", "test"],
  ["conftest.py", "support"],
  ["testdata/a_test.go", "support"],
  ["tests/cases.json", "support"],
  ["vendor/a/a_test.go", "test vendored"],
  ["api/cart.pb.go", "generated"],
  ["src/main/java/com/example/A.java", ""],
])("%s is for: %s", (path, purposes) => {
  expect(purposesOf(path).join(" ")).toBe(purposes);
});

test.each([
  ["web/src/locales/ka-GE.json", true],
  ["config/locales/admin.fr.yml", true],
  ["lang/pt_BR/settings.php", true],
  ["po/de.po", true],
  ["app/src/main/res/values-de/strings.xml", true],
  ["src/main/resources/messages_de.properties", true],
  ["Shop/Strings.zh-Hans.resx", true],
  ["internal/locale/locale.go", false],
  ["src/i18n/index.ts", false],
  ["src/languages/go/rules.ts", false],
  ["src/languages/go.ts", false],
  ["src/messages/ui/list.tsx", false],
  ["conf/locale/de/formats.py", false],
])("%s is a translation: %p", (path, expected) => {
  expect(isTranslation(path)).toBe(expected);
});
