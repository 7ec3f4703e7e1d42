"""A tick is no pass if it is inverted, retried, replayed, or from before the report."""

from dataclasses import replace

import pytest

from tests.features.jobs import cargo, dots, go, gradle, inside, jest, job
from tests.shop import OTHER_ERROR, TEST, green, red, report

JS_TEST = "`src/cart.test.js › cart › adds` fails"


def js(call="it", top=""):
    return f"{top}\ndescribe('cart', () => {{\n  {call}('adds', () => {{}})\n}})\n"


def rust(mark=""):
    return f"mod tests {{\n    #[test]\n    {mark}\n    fn adds() {{}}\n}}\n"


def play(repo, broken, later, body, path="", before="", after="", times=12):
    repo.main.files[path or "README"] = before
    repo.land(job(broken))
    issue = repo.report(body)
    repo.main.files[path or "README"] = after
    repo.land(*[job(later)] * times)
    return issue


@pytest.mark.parametrize("call", ["it.failing", "it.fails", "test.concurrent.failing"])
def test_a_newly_inverted_test_has_not_passed(repo, call):
    issue = play(repo, jest(fails=True), jest(), JS_TEST, "src/cart.test.js", js(), js(call))
    assert (issue.state, "marked as expected to fail" in issue.said) == ("open", True)


@pytest.mark.parametrize(("before", "state"), [("", "open"), ("#[should_panic]", "closed")])
def test_should_panic_is_an_inversion_only_if_it_is_new(repo, before, state):
    body, sources = "```\ntest tests::adds ... FAILED\n```", (rust(before), rust("#[should_panic]"))
    assert play(repo, cargo(fails=True), cargo(), body, "src/lib.rs", *sources).state == state


@pytest.mark.parametrize(
    ("path", "before", "after", "state"),
    [
        ("src/cart.test.js", js(), js(top="jest.retryTimes(2)"), "open"),
        ("src/cart.test.js", js(top="jest.retryTimes(2)"), js(top="jest.retryTimes(2)"), "closed"),
        (
            "src/cart.test.js",
            js(),
            js(top="jest.retryTimes(2, { logErrorsBeforeRetry: true })"),
            "closed",
        ),
        ("src/cart.test.js", js(), js(top="const api = client({ retries: 3 })"), "closed"),
        ("vitest.config.js", "export default {}", "export default { test: { retry: 2 } }", "open"),
        (".mocharc.json", "{}", '{"retries": 2}', "open"),
    ],
)
def test_retries_that_the_log_would_not_mark_make_it_a_flake(repo, path, before, after, state):
    repo.main.files["src/cart.test.js"] = js()
    issue = play(repo, jest(fails=True), jest(), JS_TEST, path, before, after)
    assert (issue.state, "flaky" in issue.labels) == (state, state == "open")


def test_retries_in_the_command_do_too(repo):
    repo.main.files["src/cart.test.js"] = js()
    later = jest("jest --verbose --retries 2")
    assert play(repo, jest(fails=True), later, JS_TEST).state == "open"


@pytest.mark.parametrize(
    ("command", "marks", "stock", "state"),
    [("pytest", "R..", "...", "open"), ("pytest", "..", "R...", "closed"),
     ("pytest -q", "..", "R...", "open"), ("pytest -q", "..", "...", "closed")],
)  # fmt: skip
def test_a_rerun_among_dots_may_be_the_tests_own(repo, command, marks, stock, state):
    later = dots(f"{command} --reruns 2", marks, stock=stock)
    assert play(repo, dots(command, "F."), later, report()).state == state


@pytest.mark.parametrize("command", ["go test -v ./...", "go test ./..."])
def test_a_pass_from_gos_cache_counts_for_nothing(repo, command):
    repo.main.files["cart/cart_test.go"] = "package cart\nfunc TestTotal(t *testing.T) {\n}\n"
    repo.land(job(go(command, fails=True)))
    issue = repo.report("`TestTotal` fails")
    repo.land(job(go(command)), *[job(go(command, cached=True))] * 11)
    assert (issue.state, "1 so far" in issue.said, "-count=1" in issue.said) == ("open", True, True)


TASK_RUNNERS = {
    "turbo": (
        "web:test: cache miss, executing 1f",
        "web:test: cache hit, replaying logs 1f",
        "web:test: ",
    ),
    "turbo in groups": (
        "##[group]web:test\ncache miss, executing 1f",
        "##[group]web:test\ncache hit, replaying logs 1f",
        "",
    ),
    "nx": ("> nx run web:test", "> nx run web:test  [local cache]", ""),
}


@pytest.mark.parametrize(("fresh", "cached", "prefix"), TASK_RUNNERS.values(), ids=TASK_RUNNERS)
def test_nor_does_one_from_a_task_runners(repo, fresh, cached, prefix):
    other = "api:test: cache miss, executing 2e" * bool(prefix)
    broken = inside("npm test", fresh, other, jest(fails=True, prefix=prefix))
    issue = play(repo, broken, inside("npm test", cached, other, jest(prefix=prefix)), JS_TEST)
    assert (issue.state, "replayed from a cache" in issue.said) == ("open", True)
    repo.land(*[job(inside("npm test", fresh, other, jest(prefix=prefix)))] * 2)
    assert issue.state == "closed"


@pytest.mark.parametrize(("note", "state"), [("(cached) ", "open"), ("", "closed")])
def test_bazel_says_so_only_afterwards(repo, note, state):
    def bazel(step, summary):
        return inside(
            "bazel test //...",
            "=== Test output for //cart:test:",
            step,
            f"//cart:test  {summary} in 0.1s",
        )

    broken = bazel(go("go test -v", fails=True), "FAILED")
    assert (
        play(repo, broken, bazel(go("go test -v"), f"{note}PASSED"), "`TestTotal` fails").state
        == state
    )


def test_a_quiet_day_closes_only_on_a_pass_of_mains_head(repo):
    issue = repo.broken()
    repo.land(green())
    repo.commit("Revert the fix")
    repo.advance(hours=25)
    assert issue.state == "open"


def test_a_stated_rate_sets_the_streak(repo):
    repo.land(red())
    issue = repo.report(f"It is flaky, one run in five.\n\n{report()}")
    assert "Closes after 21 passes" in issue.said


@pytest.mark.parametrize(
    ("titles", "flaky"),
    [
        (("Mend the total (#7)", 'Revert "Mend the total" (#8)'), False),
        (
            (
                "Merge pull request #7 from acme/mend",
                "Merge pull request #8 from acme/revert-7-mend",
            ),
            False,
        ),
        (("Mend the total", '[Cart] Revert "Mend the total" [skip ci]'), False),
        (("Mend the total", "Revert #3"), True),
        (("Mend the total", "Sell lamps"), True),
    ],
)
def test_a_relapse_that_a_revert_explains_is_no_flake(repo, titles, flaky):
    issue = repo.broken()
    repo.build(green(), repo.commit(titles[0]))
    repo.build(red(), repo.commit(titles[1]))
    assert ("flaky" in issue.labels) is flaky


def test_nor_is_it_after_a_close(repo):
    issue = repo.broken()
    repo.build(green(), repo.commit("Mend the total"))
    repo.land(green())
    repo.build(red(), repo.commit('Revert "Mend the total"'))
    assert (issue.state, "flaky" in issue.labels) == ("open", False)
    repo.land(green(), green())
    assert issue.state == "closed"


def test_a_second_try_by_the_shell_is_a_retry(repo):
    again = inside("pytest -q || pytest -q", dots("pytest -q", "F."), dots("pytest -q", ".."))
    issue = play(repo, dots("pytest -q", "F."), again._replace(fails=False), report(), times=1)
    assert "flaky" in issue.labels


@pytest.mark.parametrize(("outcome", "state"), [("FROM-CACHE", "open"), ("", "closed")])
def test_a_cached_task_restores_its_junit_files(repo, outcome, state):
    repo.land(job(gradle(fails=True)))
    issue = repo.report("```\nCartTest > adds() FAILED\n```")
    xml = '<testsuite><testcase classname="shop.CartTest" name="adds()"/></testsuite>'
    repo.land(*[job(gradle(outcome=outcome), artifacts={"TEST-cart.xml": xml})] * 2)
    assert issue.state == state


def test_a_queues_run_of_the_fix_is_not_the_failure_that_was_reported(repo):
    repo.land(red())
    issue = repo.report(f"`{TEST}` fails")
    fix = repo.commit()
    queued = repo.main.build({"tests": red(OTHER_ERROR)}, fix, repo.tick())
    repo.main.runs[-1].build = replace(queued, branch="gh-readonly-queue/main/pr-1")
    issue.close(commit=fix)
    repo.land(red(OTHER_ERROR))
    assert issue.state == "closed"
    repo.land(red())
    assert issue.state == "open"
