"""One test with two assertions, as several runners print its failure."""

from dataclasses import dataclass

from bot.sandbox import failed, passed

CHECKOUT = "/home/runner/work/shop/shop"
TOTAL, ITEMS = 'assert cart["total"] == 10', 'assert cart["items"] == 2'


def fenced(text):
    return f"```\n{text}\n```\n"


def pytest_trace(statement=TOTAL, line=6, values="12 == 10", file="tests/test_cart.py"):
    first, *rest = statement.split("\n")
    source = "\n".join((f">       {first}", *(f"        {text}" for text in rest)))
    return (
        f"______ test_total ______\n\n    def test_total():\n{source}\nE       assert {values}\n\n"
        f"{file}:{line}: AssertionError\n====== short test summary info ======\n"
        f"{pytest_summary(values, file)}"
    )


def pytest_summary(values="12 == 10", file="tests/test_cart.py"):
    return f"FAILED {file}::test_total - assert {values}"


def pytest_log(trace=None, *, folder="", file="tests/test_cart.py"):
    """With no folder at all, as `pytest -q` leaves out the line that names it."""
    root = "" if folder is None else f"rootdir: {CHECKOUT}/{folder}".rstrip("/") + "\n"
    start = f"====== test session starts ======\n{root}collected 1 item\n\n{file}::test_total"
    if trace is None:
        return f"{start} PASSED [100%]\n\n====== 1 passed in 0.10s ======\n"
    return (
        f"{start} FAILED [100%]\n\n====== FAILURES ======\n{trace}\n"
        "====== 1 failed in 0.10s ======\n"
    )


def passes(**where):
    return passed(pytest_log(**where))


def fails(*how, folder="", file="tests/test_cart.py"):
    return failed(pytest_log(pytest_trace(*how, file=file), folder=folder, file=file))


def jest_trace(source, line):
    """`source` is the whole file."""
    lines = list(enumerate(source.split("\n"), 1))[max(0, line - 3) : line + 3]
    frame = "\n".join(f"    {'>' if n == line else ' '} {n} | {text}" for n, text in lines)
    return (
        "FAIL src/cart.test.js\n  ● adds up\n\n"
        "    expect(received).toBe(expected) // Object.is equality\n\n"
        f"    Expected: 10\n    Received: 12\n\n{frame}\n\n"
        f"      at Object.toBe (src/cart.test.js:{line}:20)\n"
    )


@dataclass(frozen=True)
class Runner:
    """One whose output quotes no code."""

    file: str
    source: str
    lines: tuple[int, int]  # of the two assertions
    green: str
    red: str  # with `{line}` and `{name}`, the file's

    def fails(self, line, file=None):
        return failed(self.red.format(line=line, name=(file or self.file).rpartition("/")[2]))


GO = Runner(
    "cart/cart_test.go",
    "package cart\n\nfunc TestTotal(t *testing.T) {\n"
    '\tif got := Total(); got != 10 {\n\t\tt.Errorf("got %d, want 10", got)\n\t}\n'
    '\tif got := Items(); got != 10 {\n\t\tt.Errorf("got %d, want 10", got)\n\t}\n}\n',
    (5, 8),
    "=== RUN   TestTotal\n--- PASS: TestTotal (0.00s)\nPASS\nok  \texample.com/shop/cart\t0.1s\n",
    "=== RUN   TestTotal\n    {name}:{line}: got 12, want 10\n--- FAIL: TestTotal (0.00s)\n"
    "FAIL\nFAIL\texample.com/shop/cart\t0.1s\n",
)
_CARGO = (
    "     Running unittests src/lib.rs (target/debug/deps/shop-1a2b3c4d5e6f7a8b)\n\n"
    "running 1 test\n"
)
_TOTALS = "0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n"
RUST = Runner(
    "src/lib.rs",
    "mod tests {\n    #[test]\n    fn total() {\n        assert_eq!(\n            total(),\n"
    "            10\n        );\n        assert_eq!(\n            items(),\n            10\n"
    "        );\n    }\n}\n",
    (4, 8),
    f"{_CARGO}test tests::total ... ok\n\ntest result: ok. 1 passed; 0 failed; {_TOTALS}",
    f"{_CARGO}test tests::total ... FAILED\n\nfailures:\n\n---- tests::total stdout ----\n"
    "thread 'tests::total' panicked at src/{name}:{line}:9:\n"
    "assertion `left == right` failed\n  left: 12\n right: 10\n\nfailures:\n    tests::total\n\n"
    f"test result: FAILED. 0 passed; 1 failed; {_TOTALS}",
)
