describe("stock", () => {
  test("adds prices", () => {});
});
