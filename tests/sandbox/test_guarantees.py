"""Stories prove something only if the sandbox is as strict as the services that it stands for."""

import hmac

import pytest
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.sandbox import failed, render
from bot.web.server import listening
from tests.sandbox.conftest import app_jwt


async def test_only_the_apps_own_fresh_jwt_is_taken(sandbox, ask):
    other_key = rsa.generate_private_key(65537, 2048)
    assert (await ask("GET", "/app", app_jwt(sandbox))).status == 200
    for wrong in ({"key": other_key}, {"lasts": -5}, {"lasts": 900}, {"iss": "1"}):
        assert (await ask("GET", "/app", app_jwt(sandbox, **wrong))).status == 401


async def test_a_token_reaches_only_what_its_installation_was_granted(sandbox, repo, ask, token):
    sandbox.repo("other/shop", private=True)
    assert (await ask("GET", "/repos/acme/shop", token)).status == 200
    assert (await ask("GET", "/repos/acme/shop")).status == 404
    assert (await ask("GET", "/repos/other/shop", token)).status == 404
    repo.installation.set_permissions(issues="read")
    assert (await ask("POST", "/repos/acme/shop/labels", token, {"name": "a"})).status == 403
    repo.installation.revoke_tokens()
    assert (await ask("GET", "/repos/acme/shop", token)).status == 401


async def test_lists_are_paged_and_an_unchanged_one_costs_no_quota(repo, ask, token):
    for number in range(31):
        repo.open_issue(f"Issue {number}")
    first = await ask("GET", "/repos/acme/shop/issues", token)
    second = await ask("GET", str(first.links["next"]["url"]), token)
    assert (len(await first.json()), len(await second.json())) == (30, 1)

    used, known = repo.installation.quota.used, {"If-None-Match": first.headers["ETag"]}
    assert (await ask("GET", "/repos/acme/shop/issues", token, **known)).status == 304
    assert repo.installation.quota.used == used
    repo.issues[31].edit("New")
    assert (await ask("GET", "/repos/acme/shop/issues", token, **known)).status == 200


async def test_a_comment_that_is_too_long_or_on_a_locked_issue_is_refused(repo, ask, token):
    issue, path = repo.open_issue("Red"), "/repos/acme/shop/issues/1/comments"
    assert (await ask("POST", path, token, {"body": "é" * 65_536})).status == 201
    assert (await ask("POST", path, token, {"body": "é" * 65_537})).status == 422
    issue.lock()
    assert (await ask("POST", path, token, {"body": "Hello"})).status == 403
    assert len(issue.bot_comments) == 1


async def test_a_log_is_behind_a_signed_link_to_another_origin(sandbox, repo, ask, token):
    job = repo.run({"tests": failed("Red")}).job("tests")
    reply = await ask("GET", f"/repos/acme/shop/actions/jobs/{job.id}/logs", token)
    link = reply.headers["Location"]
    assert (reply.status, link.startswith(f"{sandbox.url}/")) == (302, False)
    assert b"Z Red\n" in (await ask("GET", link)).data
    assert (await ask("GET", link.replace("%2F", "/"))).status == 403


async def test_a_lost_reply_hides_a_write_that_happened(sandbox, repo, ask, token):
    issue, path = repo.open_issue("Red"), "/repos/acme/shop/issues/1/comments"
    sandbox.fail("POST */comments", 502)
    sandbox.fail("POST */comments", "lost_reply_502")
    seen = [
        ((await ask("POST", path, token, {"body": "Hello"})).status, len(issue.comments))
        for _ in range(3)
    ]
    assert seen == [(502, 0), (502, 1), (201, 2)]


async def test_webhooks_are_signed_and_follow_the_bots_own_writes_too(sandbox, repo, ask, token):
    received, secret = [], sandbox.github.app.webhook_secret.encode()

    async def receive(request):
        signature = "sha256=" + hmac.new(secret, await request.read(), "sha256").hexdigest()
        signed = request.headers["X-Hub-Signature-256"] == signature
        event = await request.json()
        received.append((signed, event["action"], event["sender"]["login"]))
        return web.Response()

    await sandbox.webhooks.delivered()
    application = web.Application()
    application.router.add_post("/webhooks/github", receive)
    async with listening(application, "127.0.0.1", 0) as url:
        sandbox.deliver_to(url)
        repo.open_issue("Red", labels=["ci-failure"])
        await ask("POST", "/repos/acme/shop/issues/1/comments", token, {"body": "Hello"})
        await sandbox.webhooks.delivered()
    assert received == [
        (True, "opened", "reporter"),
        (True, "labeled", "reporter"),
        (True, "created", "ci-sheriff[bot]"),
    ]


@pytest.mark.parametrize(
    ("markdown", "live"),
    [
        ("@ann #7", True),
        (r"\@ann \#7", True),
        ("&#64;ann GH-7", True),
        ("```\n```\n@ann #7\n```", True),
        ("| a |\n|---|\n| @ann #7 |", True),
        ("`@ann #7`", False),
        ("````\n```\n@ann #7\n````", False),
    ],
)
def test_mentions_and_references_are_found_where_github_finds_them(markdown, live):
    rendered = render(markdown)
    expected = ({"ann"}, {(None, 7)}) if live else (set(), set())
    assert (rendered.mentions, rendered.references) == expected


def test_rendered_html_holds_nothing_that_runs_or_loads():
    rendered = render('![b](c.png) <script>1</script><a href="javascript:1" onclick="1">a</a>')
    assert rendered.images == ["c.png"]
    assert not any(word in rendered.html for word in ("<script", "javascript", "onclick", "<img"))
