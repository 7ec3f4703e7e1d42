"""A log that names no passes shows one only if nothing that selects the test has changed."""

import pytest

from bot.parsing import findings
from tests.features.jobs import Step, dots, go, gradle, inside, jest, job
from tests.features.main_branch import read_log
from tests.shop import FILE, OTHER, TEST, pytest_log, report

TOTAL, EMPTY = "def test_total():\n    pass\n", "def test_empty():\n    pass\n"
NEW = "def test_new():\n    pass\n"
CASE = f"{TEST}[5]"
SLOW = "@pytest.mark.slow\n"
SKIP = "@pytest.mark.skipif(CI, reason='red')\n"


def rows(*values):
    return f"@pytest.mark.parametrize('n', {list(values)})\n{TOTAL}{EMPTY}"


def play(repo, red, green, before=None, after=None, body=None):
    """Main fails with `before`'s files, someone reports it, and `after`'s are green twice."""
    repo.main.files |= before or {}
    repo.land(red if isinstance(red, dict) else job(red))
    issue = repo.report(body)
    repo.main.files |= after or {}
    repo.land(*[green if isinstance(green, dict) else job(green)] * 2)
    return issue


FIXED = {
    "nothing else changed": (dots("pytest", ".."), {}),
    "a test removed from its file": (dots("pytest", "."), {FILE: TOTAL}),
    "a test removed elsewhere": (dots("pytest", "..", stock="."), {}),
    "a test skipped in its file": (dots("pytest", ".s"), {FILE: TOTAL + SKIP + EMPTY}),
    "a test skipped elsewhere": (dots("pytest", "..", stock="s.."), {}),
    "a test deselected": (dots(f"pytest --deselect {OTHER}", ".", deselected=1), {}),
    "a test left out by name": (dots("pytest -k 'not empty'", ".", deselected=1), {}),
    "a test deselected by the settings": (
        dots("pytest", ".", deselected=1),
        {"pytest.ini": f"[pytest]\naddopts = --deselect {OTHER}\n"},
    ),
    "another filter, and all of its file ran": (dots("pytest -k cart", "..", stock=""), {}),
    "another file failed": (dots("pytest", "..", stock="F.")._replace(fails=True), {}),
}


@pytest.mark.parametrize(("green", "files"), FIXED.values(), ids=FIXED)
def test_with_dots_a_fix_closes_whatever_came_with_it(repo, green, files):
    assert play(repo, dots("pytest", "F."), green, after=files).state == "closed"


HOOK = "def pytest_collection_modifyitems(items):\n    items[:] = items[1:]\n"
THREE = {FILE: TOTAL + EMPTY + NEW}
HIDDEN = {
    "only other files ran": (
        dots("pytest tests/test_stock.py", "", stock="....."),
        {},
        "not among",
    ),
    "deselected": (dots(f"pytest --deselect {TEST}", "..", deselected=1), THREE, "command"),
    "filtered": (dots("pytest -k 'not total'", "..", deselected=1), THREE, "command"),
    "by a variable": (dots("pytest", "..")._replace(env="QUICK: 1"), THREE, "command"),
    "by the settings": (
        dots("pytest", "..", deselected=1),
        THREE | {"pyproject.toml": "[tool.pytest.ini_options]\naddopts = '-k \"not total\"'\n"},
        "configuration",
    ),
    "by a hook": (dots("pytest", ".."), THREE | {"tests/conftest.py": HOOK}, "configuration"),
    "by a mark": (dots("pytest", "..", deselected=1), {FILE: SLOW + THREE[FILE]}, "marks"),
    "skipped": (dots("pytest", "s.."), {FILE: SKIP + THREE[FILE]}, "marks"),
    "skipped from elsewhere": (dots("pytest", "s.."), THREE, "totals"),
    "gone without a reason": (dots("pytest", "."), {}, "totals"),
    "deleted": (dots("pytest", ".."), {FILE: EMPTY + NEW}, "source"),
}


@pytest.mark.parametrize(("green", "files", "why"), HIDDEN.values(), ids=HIDDEN)
def test_with_dots_a_test_that_was_left_out_has_not_passed(repo, green, files, why):
    issue = play(repo, dots("pytest", "F."), green, after=files)
    assert (issue.state, why in issue.said) == ("open", True)


@pytest.mark.parametrize(("values", "state"), [((1, 6), "open"), ((1, 5, 6), "closed")])
@pytest.mark.parametrize("command", ["pytest", "pytest -q"])
def test_the_parameter_that_failed_must_still_be_there(repo, command, values, state):
    red, green = dots(command, ".F.", test=CASE), dots(command, "." * (len(values) + 1))
    issue = play(repo, red, green, {FILE: rows(1, 5)}, {FILE: rows(*values)}, report(CASE))
    assert issue.state == state


def test_a_test_that_may_skip_itself_is_not_inferred_beside_any_skip(repo):
    files = {FILE: SKIP + TOTAL + SKIP + EMPTY}
    assert play(repo, dots("pytest", "Fs"), dots("pytest", "s."), files).state == "open"


def test_a_count_in_the_source_that_was_wrong_before_proves_nothing(repo):
    green = dots("pytest -k 'not total'", "..", deselected=2)
    assert play(repo, dots("pytest", "FF.."), green).state == "open"


@pytest.mark.parametrize(
    ("command", "state"),
    [("pytest -q", "closed"), ("pytest -qq", "closed"), ("pytest -q --testmon", "open"),
     ("pytest -q $(git diff --name-only)", "open"), ("pytest -q --splits 2 --group 1", "open")],
)  # fmt: skip
def test_totals_are_enough_only_if_the_job_always_runs_the_same_tests(repo, command, state):
    issue = play(repo, dots(command, "F."), dots(command, ".."))
    assert issue.state == state
    assert state == "closed" or "Add -rA or -v to pytest" in issue.said


def test_totals_say_nothing_once_other_paths_are_given(repo):
    green = dots("pytest -q tests/test_stock.py", "", stock=".....")
    assert play(repo, dots("pytest -q tests", "F."), green).state == "open"


def test_the_script_that_a_step_runs_is_part_of_its_command(repo):
    red, green = (dots("pytest -q", marks)._replace(command="make test") for marks in ("F.", ".."))
    recipe = "test:\n\tpytest -q {}\n"
    before, after = ({"Makefile": recipe.format(each)} for each in ("", "-k 'not total'"))
    assert play(repo, red, green, before, after).state == "open"


def test_shards_may_be_rebalanced_through_the_middle_of_its_file(repo):
    def shards(*marks):
        steps = (dots(f"pytest --splits 2 --group {n}", m, stock=".") for n, m in enumerate(marks))
        return {"tests": [job(step) for step in steps]}

    assert play(repo, shards("F.", ""), shards(".", ".")).state == "closed"


def test_of_two_listed_tests_one_that_never_ran_has_not_passed(repo):
    gpu, command = f"{FILE}::test_gpu", "pytest -m 'not gpu'"
    repo.main.files[FILE] = f"{TOTAL}{EMPTY}@pytest.mark.gpu\ndef test_gpu():\n    pass\n"
    repo.land(job(dots(command, "F.", deselected=1)))
    issue = repo.report(f"`{TEST}` and `{gpu}` fail on main.")
    repo.land(job(Step("python -m compileall shop", "SyntaxError: invalid syntax\n", True)))
    repo.land(*[job(dots(command, "..", deselected=1))] * 3)
    assert (issue.state, "has not been seen to run" in issue.said) == ("open", True)


def test_past_a_limit_the_result_is_unknown_and_the_comment_names_it(repo, monkeypatch):
    monkeypatch.setattr(findings, "MAX_RESULTS", 7)
    many = {f"{FILE}::test_limit[{n}]": "PASSED" for n in range(9)}
    green = Step("pytest -v", pytest_log(many | {TEST: "SKIPPED"}))
    issue = play(repo, Step("pytest -v", pytest_log({TEST: "FAILED"}), True), green)
    read_log.cache_clear()
    assert (issue.state, "past the limit of 7 tests" in issue.said) == ("open", True)


def go_file(body="", top=""):
    source = f"{top}package cart\n\nfunc TestTotal(t *testing.T) {{\n{body}\tcheck(1)\n}}\n"
    return {"cart/cart_test.go": source}


SHORT = "\tif testing.Short() {\n\t\tt.Skip()\n\t}\n"
ON_CI = '\tif os.Getenv("CI") != "" {\n\t\tt.Skip()\n\t}\n'
MAIN = {"cart/main_test.go": "package cart\n\nfunc TestMain(m *testing.M) {\n\tos.Exit(0)\n}\n"}


@pytest.mark.parametrize(
    ("command", "before", "after", "state"),
    [
        ("go test -count=1 ./cart", go_file(SHORT), {}, "closed"),
        ("go test -short ./...", go_file(SHORT), {}, "open"),
        ("go test -run TestOther ./...", go_file(), {}, "open"),
        ("go test ./...", go_file(), go_file(top="//go:build slow\n\n"), "open"),
        ("go test ./...", go_file(), MAIN, "open"),
        ("go test ./...", go_file(ON_CI), {}, "open"),
        ("go test ./...", go_file("\tdocker.Need(t)\n"), {}, "open"),
        ("go test ./...", go_file("\trequire.True(t, true)\n"), {}, "closed"),
    ],
)
def test_plain_go_shows_no_skips(repo, command, before, after, state):
    red = go("go test ./...", fails=True)
    assert play(repo, red, go(command), before, after, "`TestTotal` fails").state == state


def js_file(test="it('adds', () => {})", other="it"):
    tests = f"  {test}\n  {other}('is empty', () => {{}})\n"
    return {"src/cart.test.js": f"describe('cart', () => {{\n{tests}}})\n"}


@pytest.mark.parametrize(
    ("green", "after", "state"),
    [
        (jest("jest"), {}, "closed"),
        (jest("jest", skipped=1), js_file(other="it.skip"), "closed"),
        (jest("jest", skipped=1), js_file(other="it.only"), "open"),
        (jest("jest", skipped=1), js_file("it.skip('adds', () => {})"), "open"),
        (jest("jest"), js_file("if (local) {\n it('adds', () => {})\n }"), "open"),
        (jest("jest -t empty", skipped=1), {}, "open"),
    ],
)
def test_jest_names_only_files(repo, green, after, state):
    body = "`src/cart.test.js › cart › adds` fails"
    assert play(repo, jest("jest", fails=True), green, js_file(), after, body).state == state


def java_file(mark=""):
    source = f"class CartTest {{\n  {mark}\n  @Test\n  void adds() {{\n  }}\n}}\n"
    return {
        "src/test/java/CartTest.java": source,
        "build.gradle": "test {\n useJUnitPlatform()\n}\n",
    }


@pytest.mark.parametrize(
    ("green", "after", "state"),
    [
        (gradle(), {}, "closed"),
        (gradle(), java_file("@Disabled"), "open"),
        (gradle(), java_file("@Rule public TestRule again = new RetryRule(3);"), "open"),
        (gradle(), {"build.gradle": "test {\n exclude '**/CartTest*'\n}\n"}, "open"),
        (gradle("./gradlew test --tests StockTest"), {}, "open"),
        (gradle(outcome="FROM-CACHE"), {}, "open"),
        (gradle(outcome="SKIPPED"), {}, "open"),
    ],
)
def test_a_gradle_task_must_run_as_it_did(repo, green, after, state):
    body = "```\nCartTest > adds() FAILED\n```"
    assert play(repo, gradle(fails=True), green, java_file(), after, body).state == state


def test_parameters_that_are_listed_in_another_file_may_have_changed(repo):
    files = {FILE: f"from cases import ALL\n@pytest.mark.parametrize('n', ALL)\n{TOTAL}"}
    red, green = dots("pytest", ".F", test=CASE), dots("pytest", "..")
    assert play(repo, red, green, files, body=report(CASE)).state == "open"


def test_a_shard_may_be_given_other_files_beside_the_tests_own(repo):
    red = dots(f"pytest -q {FILE} tests/test_stock.py", "F.")
    assert play(repo, red, dots(f"pytest -q {FILE} tests/test_tax.py", "..")).state == "closed"


def test_a_whole_file_of_dots_may_be_from_the_scripts_other_command(repo):
    red = inside("pytest\nSLOW=1 pytest", dots("pytest", ".."), dots("pytest", "F."))
    repo.land(job(inside(red.command, dots("pytest", ".."), dots("pytest", ".."))))
    red = inside(red.command, dots("pytest", "F."))
    assert play(repo, red, inside("SLOW=1 pytest", dots("pytest", ".."))).state == "open"


def test_with_totals_a_deleted_test_has_not_passed(repo):
    red = dots("pytest -q", "F.")
    issue = play(repo, red, dots("pytest -q", ".."), after={FILE: EMPTY + NEW})
    assert (issue.state, "could not be found" in issue.said) == ("open", True)


QUARANTINE = (
    "from skips import BAD\ndef pytest_collection_modifyitems(items):\n    drop(items, BAD)\n"
)
INDIRECT = {
    "a list that a hook imports": ({"conftest.py": QUARANTINE}, {}),
    "an included Makefile": (
        {"Makefile": "include mk/vars.mk\ntest:\n\tpytest -q $(ARGS)\n", "mk/vars.mk": "ARGS =\n"},
        {"mk/vars.mk": f"ARGS = --ignore={FILE}\n"},
    ),
}


@pytest.mark.parametrize(("before", "after"), INDIRECT.values(), ids=INDIRECT)
def test_what_selects_tests_may_be_several_files_away(repo, before, after):
    red, green = (dots("pytest -q", marks)._replace(command="make test") for marks in ("F.", ".."))
    assert play(repo, red, green, before, after).state == "open"


def test_a_cd_tells_which_of_two_namesakes_ran(repo):
    repo.main.files = {f"services/{name}/{FILE}": TOTAL + EMPTY for name in ("eu", "us")}
    red, green = (dots("cd services/eu && pytest -q", marks) for marks in ("F.", ".."))
    assert play(repo, red, green._replace(env="BUILD_ID: 2")).state == "closed"


@pytest.mark.parametrize(("other", "state"), [("describe", "closed"), ("describe.only", "open")])
def test_mochas_only_leaves_out_every_other_file(repo, other, state):
    failure = "  1 passing (2ms)\n  1 failing\n\n  1) cart\n       adds:\n     Error: no price\n"
    spec = "{}('{}', () => {{\n  it('adds', () => {{ match(/it's \\(/) }})\n}})\n"
    before = {"test/cart.js": spec.format("describe", "cart")}
    after = {"test/stock.js": spec.format(other, "stock")}
    red, green = Step("mocha", failure, True), Step("mocha", "  2 passing (2ms)\n")
    assert play(repo, red, green, before, after, f"```\n{failure}```").state == state


def test_a_numbered_case_may_have_taken_the_number_of_the_one_that_failed(repo):
    case = f"{TEST}[n1]"
    red, green = (Step("pytest -v", pytest_log({case: each})) for each in ("FAILED", "PASSED"))
    before, after = {FILE: rows({"a": 1}, {"a": 2}, {"a": 3})}, {FILE: rows({"a": 1}, {"a": 3})}
    assert play(repo, red._replace(fails=True), green, before, after, report(case)).state == "open"
