"""What people have filed, closed or deleted is not filed again."""

import pytest

from tests.features.filing.jobs import distinct, failing, lint, many, pytest_job
from tests.shop import ERROR, OTHER, OTHER_ERROR, TEST, TRIGGER, green, red, report
from tests.stories.acting import filed
from tests.stories.story import on_both_services

with_and_without_the_label = pytest.mark.parametrize("labels", [TRIGGER, []], ids=["label", "none"])


def states(story):
    return [issue.state for issue in filed(story)]


@on_both_services
@with_and_without_the_label
@pytest.mark.parametrize("has", ["a trace", "a job's link", "a build's link", "a name", "an error"])
async def test_an_open_issue_covers_it_whoever_wrote_it(story, labels, has):
    build = await story.land(green(), red())
    body, title = {
        "a trace": (report(), "CI is red"),
        "a job's link": (build.job("tests").url, "CI is red"),
        "a build's link": (build.url, "CI is red"),
        "a name": ("", "test_total is broken"),
        "an error": (f"Main says `{ERROR}`", "CI is red"),
    }[has]
    await story.report(body, title, labels)
    await story.land(red(), red())
    assert filed(story) == []


async def test_a_muted_issue_covers_it_too(story):
    await story.report(labels=[*TRIGGER, "sheriff:ignore"])
    await story.land(red(), red())
    assert filed(story) == []


async def test_a_report_of_one_test_covers_the_others_with_its_error(story):
    error = "ModuleNotFoundError: No module named 'babel'"
    await story.report(report(error=error, function="load"))
    await story.land(*[failing([TEST, *many(2, "tests/test_tax.py")], error)] * 2)
    assert filed(story) == []


@with_and_without_the_label
@pytest.mark.parametrize("body", [f"```\n{lint('os').log}```", ""], ids=["a paste", "a title"])
async def test_an_open_issue_covers_a_job_without_tests(story, labels, body):
    await story.land({"lint": lint()}, {"lint": lint("os")})
    await story.report(body, "The lint job fails on main", labels)
    await story.land(*[{"lint": lint("os")}] * 2)
    assert filed(story) == []


async def test_other_issues_and_pull_requests_cover_nothing(story):
    await story.report(report(OTHER, OTHER_ERROR))
    await story.report("Please add a ValueError for tests like test_total.", "Idea", [])
    await story.report("It said `ValueError`, and nothing else.", "A crash", [])
    await story.report("Everything is broken", "Help")
    story.repo.open_pull("test_total fails", {"a.py": ""}, body=report())
    await story.land(red(), red())
    assert len(filed(story)) == 1


async def test_it_is_filed_once_the_issue_that_covered_it_is_about_something_else(story, bot):
    theirs = await story.report(labels=[])
    await story.land(green(), red(), red())
    theirs.edit(title="Add a dark mode", body="Please.")
    story.sandbox.advance(hours=7)
    await bot.sweep()
    assert states(story) == ["open"]


@on_both_services
@with_and_without_the_label
async def test_a_report_that_was_closed_as_not_planned_is_not_filed_again(story, sandbox, labels):
    await story.land(green(), red())
    (await story.report(labels=labels)).close("not_planned")
    await story.land(red(), red())
    sandbox.advance(days=20)
    await story.land(red(), red())
    assert filed(story) == []


ACTS = {
    "not planned": lambda issue, sandbox: issue.close("not_planned"),
    "a duplicate": lambda issue, sandbox: issue.close("duplicate"),
    "deleted": lambda issue, sandbox: issue.delete(),
    "moved": lambda issue, sandbox: issue.transfer(sandbox.repo()),
    "unlabelled": lambda issue, sandbox: issue.unlabel(*TRIGGER),
    "muted": lambda issue, sandbox: issue.label("sheriff:ignore"),
    "rewritten": lambda issue, sandbox: issue.edit(title="Currency", body="We know."),
}


@on_both_services
@pytest.mark.parametrize("act", ACTS.values(), ids=ACTS)
async def test_what_a_person_did_to_the_bots_issue_stands(story, sandbox, act):
    await story.land(green(), red(), red())
    (issue,) = filed(story)
    act(issue, sandbox)
    await story.land(red(), red())
    sandbox.advance(days=20)
    await story.land(red(), red())
    assert len([call for call in sandbox.writes(story.repo) if call.path.endswith("/issues")]) == 1


async def test_not_planned_ends_when_the_failure_does(story, sandbox):
    await story.land(green(), red(), red())
    filed(story)[0].close("not_planned")
    await story.land(red(), green())
    sandbox.advance(days=40)
    await story.land(green(), red(), red())
    assert states(story) == ["closed", "open"]


@on_both_services
async def test_a_flake_that_is_not_planned_stays_so_through_its_passes(story):
    await story.land(green(), red(), green(), red(), green())
    filed(story)[0].close("not_planned")
    await story.land(red(), green(), red(), red(), green())
    assert states(story) == ["closed"]


async def test_closing_the_list_dismisses_what_waited_in_it(story, sandbox):
    await story.land(*[pytest_job(distinct(7))] * 2)
    filed(story)[-1].close("not_planned")
    await story.land(pytest_job(distinct(7)))
    sandbox.advance(hours=25)
    await story.land(pytest_job(distinct(7)))
    assert states(story) == ["open"] * 5 + ["closed"]


async def test_a_failure_that_outlasts_a_close_by_hand_is_filed_after_two_more_runs(story):
    """It is no relapse, as it has not passed and no fix is known."""
    await story.land(green(), red(), red())
    filed(story)[0].close()
    await story.land(red())
    assert states(story) == ["closed"]
    await story.land(red(), red())
    assert states(story) == ["closed", "open"]


@on_both_services
async def test_a_relapse_reopens_once_and_the_next_is_filed(story):
    await story.land(green(), red(), red(), green(), green())
    assert states(story) == ["closed"]
    await story.land(red(), red())
    assert states(story) == ["open"]
    await story.land(green())
    filed(story)[0].close()
    await story.land(green(), red(), red(), red())
    assert states(story) == ["closed", "open"]


async def test_a_relapse_that_is_too_late_to_reopen_is_filed(story, sandbox):
    await story.land(green(), red(), red(), green(), green())
    sandbox.advance(days=20)
    await story.land(green(), red(), red(), red())
    assert states(story) == ["closed", "open"]
    assert "flaky" not in filed(story)[1].title


async def test_another_error_after_a_close_is_filed(story):
    await story.land(green(), red(), red(), green(), green(), red(OTHER_ERROR), red(OTHER_ERROR))
    assert states(story) == ["closed", "open"]


async def test_a_stranger_who_copies_the_marker_stops_nothing(story, sandbox):
    await story.land(red(), red())
    (issue,) = filed(story)
    copies = [
        await story.report(marker, "Mine", [], by=by)
        for marker in (issue.body.splitlines()[0], "<!-- ci-sheriff:waiting -->")
        for by in ("eve", "eve[bot]")
    ]
    await story.land(green(), green())
    sandbox.advance(days=40)
    await story.land(green(), red(), red())
    assert len([each for each in filed(story) if each not in copies]) == 2
    assert [each.state for each in copies] == ["open"] * 4
