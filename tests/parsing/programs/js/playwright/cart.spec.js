const { expect, test } = require("@playwright/test");
const { first } = require("../cart");

test.describe("cart", () => {
  test("starts empty", () => {});
  test("adds prices", () => expect(3).toBe(4));
  test("finds the first price", () => first({}));
  test("second try", ({}, info) => expect(info.retry, "the gateway was not ready").toBe(1));
  test.skip("takes coupons", () => {});
});
