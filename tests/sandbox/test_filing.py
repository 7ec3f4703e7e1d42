from datetime import timedelta

import aiohttp
import pytest

ISSUES = "/repos/acme/shop/issues"
FULL = {"title": "Red", "body": "Log", "labels": ["ci-failure"], "assignees": ["maintainer"]}


async def test_the_app_files_an_issue_and_hears_of_it(sandbox, repo, ask, token):
    sandbox.webhooks.hold()
    assert (await ask("POST", ISSUES, token, FULL)).status == 201
    issue = repo.issues[1]
    assert (issue.author, issue.body, issue.labels) == (sandbox.github.bot, "Log", {"ci-failure"})
    assert [event.kind for event in issue.events] == ["labeled", "assigned"]
    assert [each.action for each in sandbox.webhooks.held] == ["opened", "labeled", "assigned"]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"title": "é" * 256, "body": "é" * 65_536}, 201),
        ({"title": "é" * 257}, 422),
        ({"title": " "}, 422),
        ({"body": "é" * 65_537}, 422),
        ({"assignees": ["stranger"]}, 422),
    ],
)
async def test_an_invalid_issue_is_not_filed(repo, ask, token, change, status):
    assert (await ask("POST", ISSUES, token, FULL | change)).status == status
    assert bool(repo.issues) == (status == 201)


async def test_labels_and_assignees_need_push_access(sandbox, repo, ask, token):
    repo.app_has_push_access = False
    for caller in (token, sandbox.github.user_token(repo.grant("ada", "triage"))):
        filed = await (await ask("POST", ISSUES, caller, FULL)).json()
        assert (filed["labels"], filed["assignees"]) == ([], [])


async def test_issues_can_be_turned_off(repo, ask, token):
    repo.has_issues = False
    assert (await ask("POST", ISSUES, token, FULL)).status == 410


async def test_an_edit_changes_only_what_differs(sandbox, repo, ask, token):
    issue = repo.open_issue("Red", "Log")
    sandbox.webhooks.hold()
    assert (await ask("PATCH", f"{ISSUES}/1", token, {"title": "x" * 257})).status == 422
    for title in ("Red", "Still red", "Still red"):
        await ask("PATCH", f"{ISSUES}/1", token, {"title": title, "body": "More"})
    assert (issue.title, issue.body) == ("Still red", "More")
    assert [list(each.payload["changes"]) for each in sandbox.webhooks.held] == [
        ["body"],
        ["title"],
    ]


async def test_the_list_has_pull_requests_and_filters_by_creator(sandbox, repo, read):
    repo.open_issue("Red", by=sandbox.github.bot)
    repo.open_pull("Mend it", body="Fixes #1")
    pull, issue = await read("/issues")
    assert (pull["body"], pull["pull_request"]["merged_at"]) == ("Fixes #1", None)
    assert await read("/issues?creator=ci-sheriff%5Bbot%5D") == [issue]
    assert await read("/issues?direction=asc") == [issue, pull]


async def test_after_a_lost_reply_a_lagging_list_hides_the_issue(sandbox, repo, ask, token, read):
    repo.issue_list_lag = timedelta(minutes=5)
    sandbox.fail("POST */issues", "lost_reply")
    with pytest.raises(aiohttp.ClientError):
        await ask("POST", ISSUES, token, FULL)
    assert (await read("/issues"), (await read("/issues/1"))["title"]) == ([], "Red")
    sandbox.advance(minutes=5)
    assert len(await read("/issues")) == 1
