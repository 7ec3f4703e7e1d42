import pytest

from bot.parsing.issue import parse_test_name

CART = "tests/test_cart.py"


def parts(text):
    return [(t.file, t.scope, t.name, t.case) for t in parse_test_name(text)]


@pytest.mark.parametrize(
    "text",
    [
        f"{CART}::test_total",
        f"`{CART}::test_total`",
        f"./{CART}::test_total.",
        f"{CART}:test_total",
        f"{CART} test_total",
        f"{CART} :: test_total",
        f"`{CART}` - `test_total`",
        f"test_total in {CART}",
        f"`test_total()` from `{CART}`",
        f"test_total ({CART})",
        f"{CART}::test_total[*, *]",
        f"{CART}::test_total[...]",
        f"{CART}::test_total[",
        f"\x1b[31mFAILED\x1b[0m {CART}::\x1b[1mtest_total\x1b[0m",
        f"[31mFAILED[0m {CART}::[1mtest_total[0m",
        r"tests\test_cart.py::test_total",
        f"pytest -v -s {CART}::test_total",
        f"X=1 python -m pytest -x {CART} -k test_total",
        f"pytest {CART} -k 'test_total and not test_tax' --deselect {CART}::test_old",
        f"cd app && .venv/bin/pytest -n 4 -m slow '{CART}::test_total' | tee out.txt",
    ],
)
def test_spellings_of_one_pytest_function(text):
    assert parts(text) == [(CART, None, "test_total", None)]


@pytest.mark.parametrize(
    ("written", "case"),
    [
        ("[1-two]", "1-two"),
        ("[a b - c]", "a b - c"),
        ("[list[int]]", "list[int]"),
        ("[https://example.com/a.png?x=1]", "https://example.com/a.png?x=1"),
        ("[test_kwargs0-a::b]", "test_kwargs0-a::b"),
        ("[large-mod", "large-mod*"),
        ("[large-mod...]", "large-mod*"),
    ],
)
def test_parameters(written, case):
    assert parts(f"{CART}::TestCart::test_total{written}") == [
        (CART, "TestCart", "test_total", case)
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{CART}::{{test_a, test_b}}",
        f"{CART}::{{test_a. test_b}}",
        f"{CART}::test_a, {CART}::test_b",
        f"FAILED {CART}::test_a - ValueError: no FAILED {CART}::test_b - ValueError: no",
        f"pytest {CART} -k 'test_a or test_b'",
    ],
)
def test_several(text):
    assert parts(text) == [(CART, None, "test_a", None), (CART, None, "test_b", None)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CART, (CART, None, None, None)),
        (f"{CART}:287", (CART, None, None, None)),
        (f"{CART}::TestCart", (CART, "TestCart", None, None)),
        (f"{CART}::test_tax_*", (CART, None, "test_tax_*", None)),
        ("tests/api/test_*.py", ("tests/api/test_*.py", None, None, None)),
        ("tests/api", ("tests/api/", None, None, None)),
        ("pytest -v api --ignore=api/test_slow.py", ("api/", None, None, None)),
        ("pytest api/v2 --ignore api/v2/test_slow.py -m 'a and b'", ("api/v2/", None, None, None)),
        (f'{CART} --config=a.txt -k "large"', (CART, None, None, None)),
        ("test_total[2]", (None, None, "test_total", "2")),
        ("test_total (shop.tests.CartTest.test_total)", (None, "CartTest", "test_total", None)),
        ("shop.tests.CartTest.test_total", (None, "CartTest", "test_total", None)),
        ("TestTotal/empty_cart", (None, None, "TestTotal", "empty_cart")),
        ("internal/cart:TestTotal", (None, None, "TestTotal", None)),
        ("go test ./cart/... -run '^TestTotal$' -count=1", (None, None, "TestTotal", None)),
        ("com.acme.CartTest.addsUp", (None, "com.acme.CartTest", "addsUp", None)),
        ("CartIT#addsUp", (None, "CartIT", "addsUp", None)),
        ("CartTest > addsUp()", (None, "CartTest", "addsUp", None)),
        ("mvn test -Dtest=CartTest#addsUp", (None, "CartTest", "addsUp", None)),
        ('./gradlew :app:test --tests "a.CartTest.addsUp"', (None, "a.CartTest", "addsUp", None)),
        ("com.acme.CartTest", (None, "com.acme.CartTest", None, None)),
        ("cart::tests::adds_up", (None, "cart::tests", "adds_up", None)),
        ("adds_up", (None, None, "adds_up", None)),
        ("Sizes/CartTest.AddsUp/3", (None, "CartTest", "AddsUp", "3")),
        ("Cart.AddsUp", (None, "Cart", "AddsUp", None)),
        ("linux://shop/cart:total_test", (None, None, "total_test", None)),
        ("cart.test.ts > Cart > adds up", ("cart.test.ts", "Cart", "adds up", None)),
        ("e2e/a.spec.ts:9:3 › Cart › adds up (2.1s)", ("e2e/a.spec.ts", "Cart", "adds up", None)),
        ('`a.spec.ts:15` — "Cart › adds up"', ("a.spec.ts", "Cart", "adds up", None)),
        ("`a.spec.ts: adds up`", ("a.spec.ts", None, "adds up", None)),
    ],
)
def test_other_shapes_and_languages(text, expected):
    assert parts(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Unit Tests (2 GPUs)",
        "lint-and-deploy",
        "bash scripts/run_all_test.sh -c models.txt",
        "shop/cart.py",
        "https://example.com/tests/test_cart.py",
        "the tests are testing my patience",
        "System.NullReferenceException",
        "set test_mode=1 and/or retry",
    ],
)
def test_not_tests(text):
    assert parse_test_name(text) == ()
