const test = require("tape");

test("starts empty", (t) => {
  t.equal([].length, 0);
  t.end();
});

test("adds prices", (t) => {
  t.equal(1 + 1, 2);
  t.equal(1 + 2, 4);
  t.end();
});
