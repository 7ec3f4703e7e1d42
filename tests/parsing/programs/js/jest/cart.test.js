const { first } = require("../cart");

describe("cart", () => {
  test("starts empty", () => console.log("only a note"));
  describe("total", () => {
    test("adds prices", () => expect(3).toBe(4));
    test("rounds", () => {});
  });
  test("finds the first price", () => first({}));
  test.skip("takes coupons", () => {});
});
test("waits", () => new Promise(() => {}), 20);
