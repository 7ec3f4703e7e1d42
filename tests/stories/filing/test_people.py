"""What people have filed, closed or deleted is not filed again."""

import pytest

from tests.features.filing.jobs import *
from tests.shop import ERROR, OTHER, OTHER_ERROR, TEST, TRIGGER, green, red, report
from tests.stories.acting import filed
from tests.stories.story import on_both_services

pytestmark = on_both_services


@pytest.mark.parametrize(
    "labels", [TRIGGER, [], [*TRIGGER, "sheriff:ignore"]], ids=["label", "none", "muted"]
)
@pytest.mark.parametrize("text", ["trace", "link", "build", "title", "error"])
async def test_an_open_issue_covers_it_whoever_wrote_it(story, labels, text):
    build = await story.land(green(), red())
    body = {
        "trace": report(),
        "link": build.job("tests").url,
        "build": build.url,
        "title": "",
        "error": f"Main says `{ERROR}`",
    }[text]
    await story.report(body, "test_total is broken" if text == "title" else "CI is red", labels)
    await story.land(red(), red())
    assert filed(story) == []


@pytest.mark.parametrize("labels", [TRIGGER, []], ids=["label", "none"])
@pytest.mark.parametrize("text", ["paste", "title"])
async def test_lint_by_person(story, labels, text):
    await story.land({"lint": lint()}, {"lint": lint("os")})
    await story.report(
        "```\nshop/os.py:1:8: F401 [*] `os` imported but unused\nFound 1 errors.\n```"
        if text == "paste"
        else "",
        "The lint job fails on main",
        labels,
    )
    await story.land(*[{"lint": lint("os")}] * 2)
    assert filed(story) == []


async def test_unrelated(story):
    await story.report(report(OTHER, OTHER_ERROR))
    await story.report("Please add a ValueError for tests like test_total.", "Idea", [])
    await story.report("Everything is broken", "Help")
    story.repo.open_pull("test_total fails", {"a.py": ""}, body=report())
    await story.land(red(), red())
    assert len(filed(story)) == 1


@pytest.mark.parametrize("labels", [TRIGGER, []], ids=["label", "none"])
async def test_person_not_planned(story, sandbox, labels):
    await story.land(green(), red())
    (await story.report(labels=labels)).close("not_planned")
    await story.land(red(), red())
    sandbox.advance(days=20)
    await story.land(red(), red())
    assert filed(story) == []


@pytest.mark.parametrize(
    "act", ["not_planned", "duplicate", "deleted", "unlabelled", "muted", "rewritten", "moved"]
)
async def test_what_a_person_did_to_the_bots_issue_stands(story, sandbox, act):
    await story.land(green(), red(), red())
    (issue,) = filed(story)
    {
        "deleted": issue.delete,
        "unlabelled": lambda: issue.unlabel(*TRIGGER),
        "muted": lambda: issue.label("sheriff:ignore"),
        "rewritten": lambda: issue.edit(title="Currency", body="We know."),
        "moved": lambda: issue.transfer(sandbox.repo()),
    }.get(act, lambda: issue.close(act))()
    await story.land(red(), red())
    sandbox.advance(days=20)
    await story.land(red(), red())
    assert len([c for c in sandbox.writes(story.repo) if c.path.endswith("/issues")]) == 1


async def test_not_planned_then_pass_then_break(story):
    await story.land(green(), red(), red())
    filed(story)[0].close("not_planned")
    await story.land(red(), *[green()] * 3)
    story.sandbox.advance(days=40)
    await story.land(green(), red(), red())
    assert [i.state for i in filed(story)] == ["closed", "open"]


async def test_not_planned_flake(story):
    await story.land(green(), red(), green(), red(), green())
    filed(story)[0].close("not_planned")
    await story.land(red(), green(), red(), red(), green())
    assert [i.state for i in filed(story)] == ["closed"]


async def test_closed_completed_while_failing(story):
    await story.land(green(), red(), red())
    filed(story)[0].close()
    await story.land(red(), red(), red())
    assert len(filed(story)) == 1


async def test_relapse(story):
    await story.land(green(), red(), red(), green(), green())
    (issue,) = filed(story)
    assert issue.state == "closed"
    await story.land(red(), red())
    assert (filed(story), issue.state) == ([issue], "open")
    await story.land(*[green()] * 14)
    print(issue.state)
    if issue.state == "open":
        issue.close()
    await story.land(green(), red(), red(), red())
    print([(i.title, i.state) for i in filed(story)])
    assert [i.state for i in filed(story)].count("open") == 1


async def test_late_relapse(story, sandbox):
    await story.land(green(), red(), red(), green(), green())
    sandbox.advance(days=20)
    await story.land(green(), red(), red(), red())
    assert [i.state for i in filed(story)] == ["closed", "open"]
    assert "flaky" not in filed(story)[1].title


async def test_other_error_after_close(story):
    await story.land(green(), red(), red(), green(), green(), red(OTHER_ERROR), red(OTHER_ERROR))
    assert [i.state for i in filed(story)] == ["closed", "open"]


async def test_error_changes_while_open(story):
    await story.land(green(), red(), red(), red(OTHER_ERROR), red(OTHER_ERROR), red(OTHER_ERROR))
    print([i.title for i in filed(story)])
    assert len(filed(story)) == 2


async def test_a_stranger_who_copies_the_marker_stops_nothing(story):
    await story.land(red(), red())
    (issue,) = filed(story)
    marker = issue.body.splitlines()[0]
    copies = [
        await story.report(text, "Mine", [], by=by)
        for text in (marker, "<!-- ci-sheriff:waiting -->")
        for by in ("eve", "eve[bot]")
    ]
    await story.land(green(), green())
    story.sandbox.advance(days=40)
    await story.land(green(), red(), red())
    assert len([i for i in filed(story) if i not in copies]) == 2
    assert [c.state for c in copies] == ["open"] * 4
