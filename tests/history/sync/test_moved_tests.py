import pytest

from bot.history.model.observations import Mark
from bot.history.model.series import series_of_test
from bot.model import TestId
from bot.sandbox import failed, passed
from tests.history.sync.harness import (
    FILE,
    GREEN,
    GREEN_DOTS,
    RED,
    RED_DOTS,
    SOURCE,
    TAX,
    TOTAL,
    Ci,
    outcomes,
    pytest_id,
    pytest_log,
)

MOVED, MOVED_AGAIN = "tests/shop/test_basket.py", "checks/test_trolley.py"
WITHOUT_TOTAL = "def test_tax():\n    pass\n"
BARE, WHOLE_FILE = TestId("test_total", name="test_total"), pytest_id(FILE)


@pytest.fixture
def ci(sandbox, repo):
    return Ci(sandbox, repo, "actions")


def green_in(file):
    return passed(pytest_log([f"{file}::test_total", f"{file}::test_tax"]))


@pytest.mark.parametrize("test", [pytest_id(TOTAL), BARE, WHOLE_FILE], ids=lambda test: test.id)
async def test_a_renamed_file_is_followed_under_the_old_name(ci, main, test):
    ci.land({"unit": RED})
    ci.land({"unit": green_in(MOVED)}, rename={FILE: MOVED})
    ci.land({"unit": green_in(MOVED_AGAIN)}, rename={MOVED: MOVED_AGAIN})
    ci.land({"unit": green_in(MOVED_AGAIN)})
    history = await main.load(test)
    assert (history.renamed, history.deleted) == ({test: MOVED_AGAIN}, frozenset())
    assert {result.test.file for run in history.runs for result in run.results} == {FILE}
    assert all(run.results for run in history.runs)
    calls = len(ci.calls())
    assert await main.load(test) == history
    assert len(ci.calls()) == calls


async def test_a_failure_under_the_new_name_wakes_the_issue(ci, main):
    ci.land({"unit": RED})
    ci.land({"unit": green_in(MOVED)}, rename={FILE: MOVED})
    await main.load(TOTAL)
    main.woken()
    await main.ingest(ci.land({"gpu": failed(pytest_log([], [f"{MOVED}::test_total"]))}))
    assert main.woken() == [1]
    assert outcomes(await main.load(TOTAL), "gpu") == ["failed"]


@pytest.mark.parametrize("test", [pytest_id(TOTAL), BARE], ids=lambda test: test.id)
@pytest.mark.parametrize("source", [None, WITHOUT_TOTAL, "# def test_total():\n"])
async def test_a_deleted_test_is_reported_until_it_is_back(ci, main, test, source):
    ci.land({"unit": RED})
    ci.land({"unit": passed(pytest_log([TAX]))}, {FILE: source})
    ci.land({"unit": passed(pytest_log([TAX]))})
    assert (await main.load(test)).deleted == {test}
    await main.ingest(ci.land({"unit": GREEN}, {FILE: SOURCE}))
    assert not (await main.load(test)).deleted


async def test_a_test_deleted_before_any_build_is_known_is_reported(main, repo):
    repo.commit(files={FILE: WITHOUT_TOTAL})
    assert (await main.load(TOTAL)).deleted == {pytest_id(TOTAL)}


async def test_a_test_that_no_file_ever_defined_is_not_called_deleted(ci, main, repo):
    ci.land({"unit": RED}, {FILE: "from shared import *\n"})
    repo.commit(files={FILE: "from shared import *  # all\n"})
    history = await main.load(TOTAL, "tests/test_nowhere.py::test_x")
    assert (history.deleted, history.complete) == (frozenset(), True)


async def test_a_namesake_in_another_folder_does_not_hide_a_deletion(ci, main):
    short = "test_cart.py::test_total"
    ci.land({"unit": failed(pytest_log([], [short]))}, {"legacy/test_cart.py": "\n" + SOURCE})
    await main.load(short)
    await main.ingest(ci.land({"unit": passed(pytest_log(["test_b.py::test_b"]))}, {FILE: None}))
    assert (await main.load(short)).deleted == {pytest_id(short)}


@pytest.mark.parametrize(
    "test", [pytest_id(TOTAL), BARE, WHOLE_FILE, TestId("tests/", "tests/")], ids=lambda t: t.id
)
async def test_a_quiet_green_run_says_whether_its_commit_defines_what_failed(ci, main, test):
    ci.land({"unit": RED_DOTS})
    ci.land({"unit": GREEN_DOTS})
    ci.land({"unit": GREEN_DOTS}, {FILE: SOURCE.replace("test_total", "test_sum")})
    ci.land({"unit": GREEN_DOTS}, {FILE: SOURCE})
    ci.land({"unit": GREEN_DOTS}, rename={FILE: MOVED})
    followed = test.file != "tests/"
    assert inferred(test, await main.load(test)) == [False, True, False, True, followed]


async def test_source_that_cannot_be_read_defines_nothing_and_deletes_nothing(ci, main, sandbox):
    ci.land({"unit": RED_DOTS})
    ci.land({"unit": GREEN_DOTS})
    await main.scope()
    with sandbox.fail("GET */contents/tests/*", times=None):
        history = await main.load(TOTAL)
    assert not (history.complete or history.deleted or any(run.definitions for run in history.runs))


def inferred(test, history):
    series = series_of_test(test, history.runs[0].job.key, history.runs)
    return [seen.mark is Mark.INFERRED for seen in series.observations]


GO_TEST = TestId("TestTotal", name="TestTotal")
GO_RED = failed(
    "--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 3\n"
    "FAIL\nFAIL\texample.com/shop/cart\t0.01s\n"
)
GO_GREEN = passed("ok  \texample.com/shop/cart\t0.01s\n")


def go_source(body=""):
    return f"package cart\n\nfunc TestTotal(t *testing.T) {{\n{body}}}\n"


async def defined_in_each_run(main):
    history = await main.load(GO_TEST)
    return inferred(GO_TEST, history), history.deleted


async def test_a_go_test_is_found_in_any_file_of_its_package(ci, main):
    ci.land({"unit": GO_RED}, {"cart/cart_test.go": go_source()})
    moved = {"cart/cart_test.go": "package cart\n", "cart/sum_test.go": go_source()}
    ci.land({"unit": GO_GREEN}, moved)
    ci.land({"unit": GO_GREEN}, {"cart/sum_test.go": None})
    assert await defined_in_each_run(main) == ([False, True, False], {GO_TEST})


async def test_a_go_test_that_has_gained_a_skip_gives_no_inferred_pass(ci, main):
    usual = "\tif testing.Short() {\n\t\tt.Skip()\n\t}\n"
    ci.land({"unit": GO_RED}, {"cart/cart_test.go": go_source(usual)})
    ci.land({"unit": GO_GREEN})
    ci.land({"unit": GO_GREEN}, {"cart/cart_test.go": go_source(f'\tt.Skip("flaky")\n{usual}')})
    assert await defined_in_each_run(main) == ([False, True, False], frozenset())
