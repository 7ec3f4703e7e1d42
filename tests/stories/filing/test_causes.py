"""One issue for each cause, which is then tracked and closed like any other."""

import pytest

from benchmarks.closing.recordings import suites
from bot.sandbox import Result, failed, passed
from tests.features.filing.jobs import *
from tests.shop import ERROR, OTHER, OTHER_ERROR, TEST, green, red
from tests.stories.acting import FILING, LEGS, filed, turn_on
from tests.stories.story import on_both_services, said

pytestmark = on_both_services


def on_legs(result):
    return dict.fromkeys(LEGS, result)


async def test_twelve_red_legs_get_one_issue_that_closes(story):
    await story.land(on_legs(green()))
    first = await story.land(on_legs(red()))
    assert filed(story) == []
    await story.land(on_legs(red()))
    (issue,) = filed(story)
    assert issue.title == "test_total fails on main with ValueError"
    assert "ci-failure" in issue.labels
    for part in (ERROR, first.commit.sha[:7], f"pytest {TEST}", first.url):
        assert part in issue.body
    assert ERROR in said(issue)
    await story.land(on_legs(green()), on_legs(green()))
    assert (filed(story), issue.state, story.repo.mentions) == ([issue], "closed", [])


async def test_generic_assertion_on_legs(story):
    def legs(k):
        return {
            leg: failing([TEST], f"AssertionError: assert {n + k} == 4")
            for n, leg in enumerate(LEGS)
        }

    await story.land(legs(5), legs(20), legs(50))
    assert len(filed(story)) == 1


@pytest.mark.parametrize("count", [14, 60, 300])
async def test_many_tests_with_one_cause_are_all_tracked_by_one_issue(story, count):
    tests = many(count - 1) + many(1, "tests/test_last.py")
    await story.land(passing(tests), failing(tests), failing(tests), files=source(tests))
    (issue,) = filed(story)
    await story.land(*[failing(tests[-1:], passing=tests)] * 2)
    assert (filed(story), issue.state) == ([issue], "open")
    await story.land(passing(tests), passing(tests))
    assert (filed(story), issue.state) == ([issue], "closed")


async def test_three_causes(story):
    await story.land(*[pytest_job(distinct(3))] * 3)
    assert [("possible-duplicate" in issue.labels) for issue in filed(story)] == [False] * 3


async def test_two_assertions_apart(story):
    e = "AssertionError: assert 3 == 4"
    await story.land(green(), failing([TEST], e, [OTHER]), *[failing([TEST, OTHER], e)] * 2)
    assert len(filed(story)) == 2


async def test_assertions_that_break_together(story):
    tests = many(14)
    await story.land(
        passing(tests), *[failing(tests, "AssertionError: assert 3 == 4")] * 3, files=source(tests)
    )
    (issue,) = filed(story)
    await story.land(passing(tests), passing(tests))
    assert issue.state == "closed"


@pytest.mark.parametrize(
    ("reds", "good"),
    [
        ([{"lint": lint("os")}] * 3, {"lint": lint()}),
        ([{"lint": lint("os")}, {"lint": lint("re", "os")}], {"lint": lint()}),
        ([{"lint": lint("os")}] * 2 + [{"lint": lint("re", "os")}] * 2, {"lint": lint()}),
        ([{"lint": types("a", "b", "c")}] * 2 + [{"lint": types("b", "c")}] * 2, {"lint": types()}),
        ([on_legs(compiler())] * 3, on_legs(compiler(False))),
        ([{"a": compiler(), "b": compiler()}] * 3, {"a": compiler(False), "b": compiler(False)}),
        ([{"docs": step("make docs")}] * 3, {"docs": step("make docs", fails=False)}),
    ],
    ids=["lint", "lint grows", "lint grows later", "types", "compiler", "compiler2", "exit"],
)
async def test_a_job_without_tests(story, reds, good):
    await story.land(good, *reds)
    (issue,) = filed(story)
    await story.land(good, good)
    assert (filed(story), issue.state) == ([issue], "closed")


@pytest.mark.parametrize("gate", GATES)
async def test_gate(story, gate):
    await story.land(*[{"tests": red(), "all-green": GATES[gate]}] * 3)
    (issue,) = filed(story)
    assert "all-green" not in issue.body


async def test_gate_beside_silent_failure(story):
    await story.land(*[{"docs": step("make docs"), "all-green": GATES["worded"]}] * 3)
    (issue,) = filed(story)
    assert "docs" in issue.title


async def test_silent_failure_beside_other(story):
    await story.land(
        *[{"docs": step("make docs")}] * 0,
        *[{"tests": red(), "docs": step("make docs", fails=False)}] * 2,
    )
    await story.land(*[{"tests": green(), "docs": step("make docs")}] * 2)
    assert len(filed(story)) == 2


async def test_gate_after_cancel(story):
    await story.land(*[{"tests": Result("canceled"), "all-green": GATES["worded"]}] * 3)
    assert filed(story) == []


@pytest.mark.parametrize(
    "mode", ["go test", "go test -v", "jest", "jest --verbose", "maven", "cargo test"]
)
async def test_other_runners(story, mode):
    suite = suites()[mode][0]
    for name, times in (("good", 1), ("broken", 3), ("fixed", 2)):
        take = suite.takes[name]
        (run,) = take.runs
        await story.land(*[step(run.command, run.output, run.exit != 0)] * times, files=take.files)
        if name == "broken":
            (issue,) = filed(story)
            print(issue.title, issue.body, said(issue), sep="\n")
            assert "Steps to reproduce" in issue.body
    assert (filed(story), issue.state) == ([issue], "closed")


async def test_retry_fails_again(story):
    build = await story.land(green(), red())
    story.ci.retry(build, "tests", red())
    await story.settle()
    assert len(filed(story)) == 1


async def test_other_errors(story):
    await story.land(green(), red(), red(OTHER_ERROR))
    assert filed(story) == []
    await story.land(red(OTHER_ERROR))
    assert len(filed(story)) == 1


async def test_spread(story):
    await story.land(red(), red())
    await story.land(*[{"tests": failing([TEST, OTHER]), "gpu": failing(many(2))}] * 2)
    assert len(filed(story)) == 1


async def test_soft_and_branch(story):
    await story.land(green())
    for _ in range(2):
        await story.build(red(), commit=story.repo.commit(branch="try"), branch="try")
    assert filed(story) == []


async def test_flake_by_retry(story):
    for count in (0, 1):
        story.ci.retry(
            await story.land(green(), red()) if not count else await flaked(story), "tests", green()
        )
        await story.settle()
        assert len(filed(story)) == count
    (issue,) = filed(story)
    await story.land(green(), green(), green())
    assert (issue.state, "flaky" in issue.labels, "flaky" in issue.title) == ("open", True, True)


async def flaked(story):
    await story.land(green())
    return story.ci.run({"tests": red()}, commit=story.repo.commit())


async def test_flake_by_recurrence(story):
    await story.land(green(), red(), green(), green())
    assert filed(story) == []
    await story.land(red(), green(), green(), green(), red(), red())
    (issue,) = filed(story)
    assert (issue.state, "flaky" in issue.labels) == ("open", True)


async def test_job_flake(story):
    good = step("make", fails=False)
    await story.land(good, compiler(), good, good, compiler(), good)
    assert len(filed(story)) == 1


async def test_turning_on_files_only_what_fails_now(story):
    await turn_on(story, "filing: {enabled: false}")
    await story.land(green(), red(), red(), green(), red(), green())
    await story.land(*[{"tests": green(), "lint": lint("os")}] * 2)
    assert filed(story) == []
    await turn_on(story, FILING)
    (issue,) = filed(story)
    assert "lint" in issue.title
    await turn_on(story, "filing: {enabled: false}")
    await turn_on(story, FILING)
    assert filed(story) == [issue]
    await story.land(red())
    assert len(filed(story)) == 2


async def test_an_outage_is_one_issue(story):
    names = [f"{word} job" for word in WORDS]
    await story.land(dict(zip(names, OUTAGES[:3])), dict(zip(names, OUTAGES[2::-1])))
    (issue,) = filed(story)
    await story.land(*[dict(zip(names, OUTAGES * 2))] * 2)
    assert filed(story) == [issue]
    await story.land(*[dict(zip(names, OUTAGES * 2)) | {"tests": red()}] * 2)
    assert len(filed(story)) == 2
    print(issue.body, said(issue))


async def test_an_outage_closes(story):
    good = {"a": step("pip install .", fails=False), "b": green()}
    await story.land(good, *[{"a": OUTAGES[0], "b": OUTAGES[-1]}] * 2, good, good)
    (issue,) = filed(story)
    assert issue.state == "closed"


async def test_past_the_cap_the_rest_wait_in_one_issue(story, sandbox, bot):
    errors = distinct(8)
    await story.land(*[pytest_job(errors)] * 2, files=source(errors))
    *own, waiting = filed(story)
    assert (len(own), waiting.body.count("\n- "), waiting.bot_comments) == (5, 3, [])
    writes = len(sandbox.writes(story.repo))
    await story.land(pytest_job(errors))
    assert len(sandbox.writes(story.repo)) == writes
    await story.land(pytest_job(distinct(7), errors))
    assert waiting.body.count("\n- ") == 2
    sandbox.advance(hours=25)
    await bot.sweep()
    assert (len(filed(story)), waiting.state) == (8, "closed")


async def test_a_closed_list(story, sandbox, bot):
    await story.land(*[pytest_job(distinct(7))] * 2)
    filed(story)[-1].close("not_planned")
    await story.land(pytest_job(distinct(7)))
    sandbox.advance(hours=25)
    await story.land(pytest_job(distinct(7)))
    assert [i.state for i in filed(story)] == ["open"] * 5 + ["closed"]


async def test_hostile_names_and_messages_stay_text(story):
    victim = story.repo.open_issue("Unrelated", "")
    test = f"{TEST}[@ada #1 `$(reboot)` <!-- ci-sheriff:waiting -->]"
    error = "ValueError: ``` @bob fixes #1 <!-- ci-sheriff:waiting -->\n```\n### Logs\n@eve"
    jobs = {"@acme/team #1 `x`": failing([test], error), "@joe #1 <b>": lint("os")}
    await story.land(jobs, jobs, jobs)
    for i in filed(story):
        print(i.title, i.body)
    assert [len(issue.bot_comments) for issue in filed(story)] == [1, 1]
    assert (story.repo.mentions, list(victim.backlinks)) == ([], [])


async def test_huge(story):
    tests = [f"{TEST}_{n}[{'x' * 900}]" for n in range(99)]
    await story.land(
        *[dict.fromkeys([f"{w} {'j' * 200}" for w in WORDS], failing(tests, ERROR + " `" * 3000))]
        * 2
    )
    assert len(filed(story)) == 1
