import { describe, expect, test } from "vitest";
import { first } from "../cart.js";

describe("cart", () => {
  test("starts empty", () => {});
  describe("total", () => {
    test("adds prices", () => expect(3).toBe(4));
    test("rounds", () => {});
  });
  test("finds the first price", () => first({}));
  test.skip("takes coupons", () => {});
});
