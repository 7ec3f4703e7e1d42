const { test, expect } = require("@playwright/test");

test("pays", async () => {
  await test.step("opens the ledger", () => expect("locked").toBe("open"));
});
test("is known to be wrong", () => {
  test.fail();
  expect(3).toBe(4);
});
test("was expected to be wrong", () => {
  test.fail();
});
test("ships", () => {});
