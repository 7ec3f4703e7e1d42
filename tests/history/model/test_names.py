"""What a name in prose stands for."""

from dataclasses import replace

import pytest

from bot.history.model.defined_names import files_named, files_to_search, search_source
from bot.history.model.names import InTree, Knowledge, Known, resolve
from bot.model import TestId
from bot.parsing.languages import make_test

CART, TILL = "tests/test_cart.py", "tests/test_till.py"
TOTAL, NAMESAKE = (make_test("pytest", file, None, "test_total") for file in (CART, TILL))
LONG = make_test("pytest", CART, None, "test_rounding_up")
METHOD = make_test("pytest", CART, "TestTax", "test_rate")
ALL = Knowledge(tree=InTree(listed=True), synced=True, main_names_all=True)
AS_WRITTEN, UNKNOWN = [], None


def bare(name, **parts):
    return TestId(name, name=name, **parts)


def outcome(written, *main, knowledge=ALL):
    known = tuple(each if isinstance(each, Known) else Known(each) for each in main)
    found = resolve(written, replace(knowledge, main=known))
    return None if found.unknown else [test.id for test in found.fits]


ON_MAIN = {
    "a bare name": (bare("test_total"), [TOTAL, LONG], [TOTAL.id]),
    "its cases are one test": (
        bare("test_total"),
        [make_test("pytest", CART, None, "test_total", case) for case in "ab"],
        [TOTAL.id],
    ),
    "a case stays": (bare("test_total", case="a"), [TOTAL], [f"{TOTAL.id}[a]"]),
    "from two folders": (
        bare("test_total"),
        [TOTAL, make_test("pytest", "test_cart.py", None, "test_total")],
        [TOTAL.id],
    ),
    "namesakes": (bare("test_total"), [TOTAL, NAMESAKE], [TOTAL.id, NAMESAKE.id]),
    "namesakes in two classes": (
        bare("test_rate"),
        [METHOD, make_test("pytest", CART, "TestTip", "test_rate")],
        [METHOD.id, f"{CART}::TestTip::test_rate"],
    ),
    "a class": (TestId("TestTax", scope="TestTax"), [METHOD], [f"{CART}::TestTax"]),
    "a class that looks like Go": (bare("TestTax", runner="go"), [METHOD], [f"{CART}::TestTax"]),
    "a stem": (bare("test_cart"), [TOTAL, LONG], [CART]),
    "a path without its ending": (TestId("tests/test_cart", "tests/test_cart/"), [TOTAL], [CART]),
    "a module": (TestId("tests.test_cart", None, "test_cart", "tests"), [TOTAL], [CART]),
    "cut short": (bare("test_round"), [LONG], [LONG.id]),
    "a whole name with a longer sibling": (bare("test_rounding"), [LONG], UNKNOWN),
    "whose sibling fails": (bare("test_rounding"), [Known(LONG, failed_early=True)], [LONG.id]),
    "cut with dots": (bare("test_rounding..."), [LONG], [LONG.id]),
    "cut too short": (bare("test_r"), [LONG], UNKNOWN),
    "the whole name beats a longer one": (
        bare("test_total"),
        [TOTAL, make_test("pytest", CART, None, "test_total_tax")],
        [TOTAL.id],
    ),
    "in another file": (replace(NAMESAKE), [TOTAL], UNKNOWN),
    "a glob": (bare("test_t*"), [TOTAL, NAMESAKE], ["test_t*"]),
    "a title without its suites": (
        bare("adds prices"),
        [TestId("Cart adds prices", name="Cart adds prices", runner="mocha")],
        ["Cart adds prices"],
    ),
    "nothing like it": (bare("test_timeout"), [TOTAL], UNKNOWN),
    "a private test": (bare("test_total"), [Known(TOTAL, disclosable=False)], AS_WRITTEN),
    "a private namesake": (
        bare("test_total"),
        [TOTAL, Known(NAMESAKE, disclosable=False)],
        AS_WRITTEN,
    ),
    "the start of a private name": (bare("test_round"), [Known(LONG, disclosable=False)], UNKNOWN),
}


@pytest.mark.parametrize("case", ON_MAIN)
def test_on_main(case):
    written, main, expected = ON_MAIN[case]
    assert outcome(written, *main) == expected


@pytest.mark.parametrize(
    "lacking",
    [
        {"synced": False},
        {"tree": InTree()},
        {"main_names_all": False},
        {"tree": InTree(listed=True, searched=True, mentioned=True)},
    ],
)
def test_missing_data_neither_refutes_nor_lengthens_a_name(lacking):
    knowledge = replace(ALL, **lacking)
    assert outcome(bare("test_timeout"), TOTAL, knowledge=knowledge) == AS_WRITTEN
    assert outcome(bare("test_round"), LONG, knowledge=knowledge) == AS_WRITTEN


def test_a_file_that_is_not_in_the_tree_counts_only_if_it_had_failed():
    knowledge = replace(ALL, tree=InTree(listed=True, missing=(TILL,)))
    failed = Known(NAMESAKE, failed_early=True)
    assert outcome(bare("test_total"), TOTAL, NAMESAKE, knowledge=knowledge) == [TOTAL.id]
    assert len(outcome(bare("test_total"), TOTAL, failed, knowledge=knowledge)) == 2


FILES = {
    CART: "def test_total(): ...\ndef test_rounding_up(): ...\nclass TestTax:\n    test_size = 1\n",
    TILL: "def test_total(): ...\ndef test_lock(): ...\n",
    "pay/pay_test.go": "package pay\n\nfunc TestRefund(t *testing.T) {}\n",
    "web/cart.test.js": 'describe("Cart", () => {\n  it("adds prices", () => {});\n});\n',
    "shop/cart.py": "def test_mode(): ...\n",
}


def in_tree(written):
    found = [search_source(written, path, FILES[path]) for path in files_to_search(written, FILES)]
    tests = (*files_named(written, FILES), *(test for tests, _ in found for test in tests))
    return Knowledge(tree=InTree(True, tests, True, any(said for _, said in found)), synced=True)


IN_TREE = {
    bare("test_lock"): [f"{TILL}::test_lock"],
    bare("test_total"): [TOTAL.id, NAMESAKE.id],
    bare("test_round"): [LONG.id],
    bare("test_till"): [TILL],
    bare("TestTax"): [f"{CART}::TestTax"],
    bare("TestRefund"): ["TestRefund"],
    bare("test_size"): AS_WRITTEN,
    bare("Cart adds prices"): AS_WRITTEN,
    bare("adds prices"): ["web/cart.test.js › adds prices"],
    bare("test_mode"): UNKNOWN,
    TestId("test_till.py", "test_till.py"): [TILL],
    TestId("tests", "tests/"): ["tests"],
    TestId("docs", "docs/"): UNKNOWN,
    make_test("pytest", CART, "TestTax", "test_inherited"): AS_WRITTEN,
    make_test("pytest", CART, None, "test_lock"): UNKNOWN,
}


@pytest.mark.parametrize("written", IN_TREE, ids=lambda test: test.id)
def test_in_the_tree(written):
    assert outcome(written, knowledge=in_tree(written)) == IN_TREE[written]


def test_a_namesake_that_main_has_never_run_counts():
    written = bare("test_total")
    assert outcome(written, TOTAL, knowledge=in_tree(written)) == [TOTAL.id, NAMESAKE.id]
