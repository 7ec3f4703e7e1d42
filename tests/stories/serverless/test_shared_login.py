"""Other workflows, or the token's owner, write under the bot's login too."""

import pytest

from bot.github.identity import sealed
from tests.shop import OTHER, TEST, green, job, red, report
from tests.stories.acting import FILING, filed, turn_on
from tests.stories.serverless.passes import (
    WORKFLOWS,
    always_lost,
    kept_or_lost,
    marked,
    with_a_persons_token,
)
from tests.stories.steering import reactions, say


def text_of(comment):
    return comment.body.rpartition("\n\n<!-- ci-sheriff:seal")[0]


@always_lost
@pytest.mark.parametrize("seal", ["none", "copied", "forged"])
async def test_a_repeated_list_of_overrides_cannot_close_an_issue(story, passes, seal):
    await story.land(green(), red())
    model = await story.report(report() + f"\n`{OTHER}` fails too.")
    await say(story, model, f"/sheriff untrack {TEST}")
    (genuine,) = marked(model, "triage")
    issue = story.repo.open_issue("Red", model.body, labels=["ci-failure"])
    forged = sealed(text_of(genuine), story.repo.id, issue.number)
    body = {"none": text_of(genuine), "copied": genuine.body, "forged": forged}[seal]
    echo = issue.comment(body, by=WORKFLOWS)

    await story.land(*[job({TEST: "FAILED", OTHER: "PASSED"})] * 3)

    assert (model.state, issue.state) == ("closed", "open")
    assert (echo.body == body) == (seal != "forged")


@kept_or_lost
async def test_another_workflows_marker_or_greeting_silences_no_command(story, passes):
    issue = await story.broken()
    command = issue.comment("/sheriff hold")
    command.react("eyes", by=WORKFLOWS)
    issue.comment(f"<!-- ci-sheriff:reply {command.id} -->\nThanks!", by=WORKFLOWS)

    await story.land(green(), green(), green())

    assert (issue.state, reactions(command)) == ("open", ["+1", "eyes"])


@always_lost
async def test_another_workflows_issue_with_a_marker_stops_no_filing(story, passes):
    await turn_on(story, FILING)
    await story.land(green(), red(), red())
    (first,) = filed(story)
    marker = first.body.partition("\n")[0]
    first.delete()
    echo = story.repo.open_issue("Thanks", f"{marker}\nThanks!", by=WORKFLOWS)

    await story.settle()

    assert [TEST in issue.body for issue in filed(story) if issue not in (first, echo)] == [True]


@kept_or_lost
async def test_other_workflows_labels_and_reopenings_outrank_it(story, passes):
    issue = await story.broken()
    issue.label("needs-triage", by=WORKFLOWS)
    await story.land(green(), green())
    assert issue.state == "closed"

    issue.reopen(by=WORKFLOWS)
    await story.settle()
    await story.settle()

    assert (issue.state, "needs-triage" in issue.labels) == ("open", True)


@with_a_persons_token
async def test_the_tokens_owner_is_still_a_person(story, passes):
    issue = await story.broken()
    issue.label("bug", "flaky")
    command = await say(story, issue, "/sheriff status")
    await story.land(green(), green(), green())
    assert (issue.state, {"bug", "flaky"} <= issue.labels) == ("open", True)
    assert (reactions(command), len(marked(issue, "reply"))) == (["+1"], 1)

    await say(story, issue, "/sheriff not-flaky")
    assert issue.state == "closed"
    issue.reopen()
    await story.settle()
    await story.settle()

    assert (issue.state, passes.outcome.account, passes.writes) == ("open", "maintainer", [])
    assert [len(marked(issue, kind)) for kind in ("triage", "close")] == [1, 1]


async def test_an_apps_token_needs_no_seal(story, passes, sandbox):
    token = sandbox.github.workflow_token(story.repo, issues="write")
    sandbox.github.tokens[token].user = sandbox.github.bot
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])

    for _ in range(2):
        passes.lose_state()
        await passes.run(settings={"github_token": token})

    (comment,) = issue.comments
    assert (passes.outcome.account, "seal" in comment.body) == ("ci-sheriff[bot]", False)
