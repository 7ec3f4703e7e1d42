const assert = require("node:assert");
const { first } = require("../cart");

describe("cart", () => {
  it("starts empty", () => {});
  describe("total", () => {
    it("adds prices", () => assert.strictEqual(3, 4));
    it("rounds", () => {});
  });
  it("finds the first price", () => first({}));
  it.skip("takes coupons", () => {});
});
describe("stock", () => {
  it("adds prices", () => {});
});
describe("ledger", () => {
  beforeEach(() => {
    throw new Error("ledger is locked");
  });
  it("opens", () => {});
});
