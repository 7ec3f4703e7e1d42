"""What the webhook routes answer, and what they store."""

import hmac
import json
from contextlib import contextmanager

import aiohttp
import pytest
from sqlalchemy import event

from bot.sandbox import failed
from bot.web.webhooks import MAX_BODY_BYTES
from tests.failures import is_triaged, report, triage_comments


@pytest.fixture
def post(sandbox, bot):
    """Send a body, signed unless the headers say otherwise. None leaves a header out."""

    async def post(body, changes=(), *, route="github", data=None):
        digest = hmac.new(sandbox.github.app.webhook_secret.encode(), body, "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "X-GitHub-Event": "issues",
            "X-Hub-Signature-256": f"sha256={digest}",
        } | dict(changes)
        async with aiohttp.request(
            "POST",
            f"{bot.url}/webhooks/{route}",
            data=data or body,
            headers={name: value for name, value in headers.items() if value is not None},
        ) as response:
            return response.status, await response.text()

    return post


@contextmanager
def database_writes(bot):
    writes = []

    def note(connection, cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")) and "workers" not in statement:
            writes.append(statement)

    event.listen(bot.services.db.engine, "before_cursor_execute", note)
    yield writes
    event.remove(bot.services.db.engine, "before_cursor_execute", note)


SIGNATURE, FORM = "X-Hub-Signature-256", "application/x-www-form-urlencoded"
ISSUE_EVENT = '{"action": "opened", "repository": {"id": %s, "full_name": "a/b"}, "issue": %s}'


@pytest.mark.parametrize(
    ("body", "headers", "status", "words"),
    [
        ("{}", {SIGNATURE: None}, 401, "header is missing"),
        ("{}", {SIGNATURE: "sha256=" + "0" * 64}, 401, "does not match"),
        ("{}", {SIGNATURE: "sha256=é"}, 401, "not a SHA-256"),
        ("{}", {SIGNATURE: "sha1=" + "0" * 40}, 401, "not a SHA-256"),
        ("{", {SIGNATURE: "sha256="}, 401, "does not match"),
        ("{}", {"X-GitHub-Event": None}, 400, "X-GitHub-Event"),
        ("", {}, 400, "not valid JSON"),
        ('{"action": ', {}, 400, "not valid JSON"),
        ("\udcff{}", {}, 400, "not valid JSON"),
        pytest.param("[" * 100_000, {}, 400, "not valid JSON", id="nested"),
        ("null", {}, 400, "not a JSON object"),
        ("[]", {}, 400, "not a JSON object"),
        ("{}", {}, 400, "repository: Field required"),
        (ISSUE_EVENT % (1, "null"), {}, 400, "issue: Field required"),
        (ISSUE_EVENT % (1, '{"number": "x"}'), {}, 400, "issue.number"),
        (ISSUE_EVENT % (2**70, '{"number": 1}'), {}, 400, "repository.id"),
        (ISSUE_EVENT % (1, '{"number": -1}'), {}, 400, "issue.number"),
        ("other=1", {"Content-Type": FORM}, 400, "no payload field"),
        ('{"zen": "Hello"}', {"X-GitHub-Event": "ping"}, 200, "ignored"),
        (r'{"zen": "half of \ud83d"}', {"X-GitHub-Event": "ping"}, 200, "ignored"),
        ("{}", {"X-GitHub-Event": "not_invented_yet"}, 200, "ignored"),
    ],
)
async def test_each_odd_request_gets_a_clear_answer(bot, post, body, headers, status, words):
    with database_writes(bot) as writes:
        answer = await post(body.encode(errors="surrogateescape"), headers)
    assert (answer[0], writes) == (status, [])
    assert words in answer[1]


@pytest.mark.filterwarnings("ignore:Sending a large body")
@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("extra", "status"), [(0, 200), (1, 413)])
async def test_a_body_may_have_25_mib(post, chunked, extra, status):
    body = b"{}".ljust(MAX_BODY_BYTES + extra)

    async def chunks():
        yield body

    answer = await post(body, {"X-GitHub-Event": "ping"}, data=chunks() if chunked else None)
    assert answer[0] == status


async def test_buildkite_needs_its_own_token(sandbox, bot, post):
    good = {"X-Buildkite-Event": "ping", "X-Buildkite-Token": sandbox.buildkite.webhook_token}
    assert (await post(b"{}", good, route="buildkite"))[0] == 200
    assert (await post(b"{", good, route="buildkite"))[0] == 400
    assert (await post(b"{}", good | {"X-Buildkite-Token": "x"}, route="buildkite"))[0] == 401
    await bot.restart(buildkite_webhook_token=None)
    assert await post(b"{}", good, route="buildkite") == (
        401,
        "BUILDKITE_WEBHOOK_TOKEN is not set\n",
    )


async def test_irrelevant_events_cost_no_write_and_no_call(sandbox, bot, repo, settle):
    triaged = report(repo)
    await settle()
    sent, calls = len(sandbox.webhooks.sent), len(sandbox.calls())
    with database_writes(bot) as writes:
        plain = report(repo, labels=["bug"])
        plain.comment("/sheriff help")
        plain.edit("Another text")
        plain.close()
        pull = repo.open_pull("A change")
        pull.label("ci-failure")
        pull.comment("Fails on main too")
        repo.run({"tests": failed("FAILED")}, pull=pull)
        repo.run({"tests": failed("FAILED")}, fork=repo.fork())
        triaged.assign("maintainer")
        triaged.comment("The bot's own", by=sandbox.github.bot)
        await settle()
        assert {delivery.status for delivery in sandbox.webhooks.sent[sent:]} == {200}
        assert (writes, sandbox.calls()[calls:]) == ([], [])
        triaged.comment("Another bot's", by="helper[bot]")
        await settle()
        assert writes


async def test_a_form_encoded_webhook_works(sandbox, repo, settle, monkeypatch):
    monkeypatch.setattr(sandbox.github.app, "content_type", "form")
    issue = report(repo, link="a+b=c & 100% é")
    await settle()
    assert is_triaged(issue)


async def test_an_issue_with_a_null_body_is_answered(repo, settle):
    issue = repo.open_issue("CI is red", None, labels=["CI-Failure"])
    await settle()
    assert len(triage_comments(issue)) == 1


async def test_an_event_without_its_optional_keys_works(sandbox, repo, post, settle):
    sandbox.webhooks.hold()
    issue = report(repo)
    payload = sandbox.webhooks.drop(listed=False)[-1].payload
    del payload["installation"], payload["label"]
    payload["issue"]["user"] = None
    assert await post(json.dumps(payload).encode()) == (202, "stored\n")
    await settle()
    assert is_triaged(issue)


async def test_a_redelivery_runs_nothing_again(sandbox, repo, settle):
    sent = len(sandbox.webhooks.sent)
    report(repo)
    await settle()
    calls = len(sandbox.calls())
    sandbox.webhooks.redeliver(sandbox.webhooks.sent[sent])
    await settle()
    assert (sandbox.webhooks.sent[-1].status, sandbox.calls()[calls:]) == (202, [])
