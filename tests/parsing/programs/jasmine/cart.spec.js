describe("cart", () => {
  it("starts empty", () => expect([].length).toBe(0));
  it("adds prices", () => expect(1 + 2).toBe(4));
  it("has a first item", () => [][0].price);
  xit("applies coupons", () => {});
});
