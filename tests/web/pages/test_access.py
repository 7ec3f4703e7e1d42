import pytest
from yarl import URL

from bot.web.pages import access
from tests.shop import ERROR

MISSING = "/nobody/nothing"


@pytest.fixture
async def secret(app, repo, table):
    repo.set_private(True)
    repo.grant("member", "read")
    await app.hear()
    return table.broken()


def paths(visitor, issue):
    return visitor.board, visitor.history, visitor.issue(issue), f"{visitor.board}/tests"


async def assert_looks_missing(visitor, issue):
    for query in ({}, {"format": "json"}, {"state": "nonsense"}):
        missing = await visitor.get(MISSING, **query)
        for path in paths(visitor, issue):
            answer = await visitor.get(path, **query)
            assert (answer.status, answer.body) == (404, missing.body)
            assert answer.headers | {"Date": ""} == missing.headers | {"Date": ""}


async def test_a_private_repository_looks_like_a_missing_one(visitor, secret):
    await assert_looks_missing(visitor, secret)

    await visitor.sign_in("stranger")
    assert "stranger" in await visitor.text("/")
    await assert_looks_missing(visitor, secret)


async def test_a_reader_signs_in_and_comes_back_to_the_page(visitor, secret):
    answer = await visitor.sign_in("member", coming_from=visitor.history)

    assert (answer.status, answer.url.raw_path_qs) == (200, visitor.history)
    assert ERROR in await visitor.text(visitor.board)
    assert ERROR in await visitor.text(visitor.issue(secret))


async def test_lost_access_counts_at_once(visitor, secret, repo):
    await visitor.sign_in("member")
    assert (await visitor.get(visitor.board)).status == 200

    repo.grant("member", "none")

    await assert_looks_missing(visitor, secret)


async def test_signing_out(visitor, secret, server):
    await visitor.sign_in("member")

    (await visitor.http.post(f"{server.url}/-/sign-out")).release()

    assert (await visitor.get(visitor.board)).status == 404


async def test_a_session_outlasts_a_restart_and_cannot_be_altered(visitor, secret, server):
    await visitor.sign_in("member")
    await server.restart()
    assert (await visitor.get(visitor.board)).status == 200

    (cookie,) = visitor.http.cookie_jar
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    for value in (cookie.value[:-8] + "A" * 8, "nonsense"):
        visitor.http.cookie_jar.update_cookies({cookie.key: value}, URL(server.url))
        assert (await visitor.get(visitor.board)).status == 404


async def test_a_repository_that_turned_private_is_hidden_before_the_webhook(
    table, visitor, sandbox, repo
):
    issue = table.broken()
    assert (await visitor.get(visitor.board)).status == 200

    with sandbox.webhooks.lost(repo):
        repo.set_private(True)

    await assert_looks_missing(visitor, issue)


async def test_a_suspended_app_shows_nothing(visitor, repo, sandbox):
    with sandbox.webhooks.lost(repo):
        repo.installation.suspend()
        assert (await visitor.get(visitor.board)).status == 404
        repo.installation.unsuspend()


async def test_nothing_is_shown_while_github_cannot_say_who_may_see_it(
    visitor, sandbox, repo, monkeypatch
):
    monkeypatch.setattr(access, "GITHUB_SECONDS", 0.2)
    with sandbox.fail("GET /repos/*", 502, times=None, repo=repo):
        answer = await visitor.get(visitor.board)

    assert answer.status == 503
    assert "GitHub is not answering" in answer.document.text


async def test_a_crowd_does_not_use_up_the_apps_calls(visitor, sandbox, repo, monkeypatch):
    monkeypatch.setattr(access, "BURST", 3)
    monkeypatch.setattr(access, "SHARED_SECONDS", 3600)
    before = len(sandbox.calls(repo))

    for _ in range(8):
        await visitor.text(visitor.board)

    assert len(sandbox.calls(repo)) - before == 3


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"state": "another"}, "started in another browser"),
        ({"code": ""}, "cancelled on GitHub"),
        ({"code": "wrong"}, "GitHub did not confirm it"),
    ],
)
async def test_a_sign_in_that_goes_wrong_signs_nobody_in(visitor, change, reason):
    authorize = (await visitor.get("/-/sign-in", follow=False)).headers["Location"]
    callback = (await visitor.get(authorize, follow=False, login="member")).headers["Location"]

    answer = await visitor.get(callback, **change)

    assert reason in answer.document.text
    assert "member" not in await visitor.text("/")


async def test_a_sign_in_that_another_browser_started_is_refused(visitor):
    authorize = (await visitor.get("/-/sign-in", follow=False)).headers["Location"]
    visitor.http.cookie_jar.clear()

    assert (await visitor.get(authorize, login="member")).status == 400


@pytest.mark.parametrize("page", ["//127.0.0.1:9/", "/\\127.0.0.1:9", "/-/sign-in"])
async def test_sign_in_returns_only_to_the_bots_own_pages(visitor, page):
    answer = await visitor.sign_in("member", coming_from=page)

    assert (answer.status, answer.url.path) == (200, "/")


async def test_without_client_credentials_the_page_says_how_to_turn_sign_in_on(visitor, server):
    await server.restart(github_client_id=None, github_client_secret=None)

    answer = await visitor.get(MISSING)

    assert "GITHUB_CLIENT_ID" in answer.document.text
    assert "/-/sign-in" not in answer.document.links
    assert (await visitor.get("/-/sign-in")).status == 404


async def test_behind_a_proxy_links_keep_its_path_and_cookies_need_https(visitor, server):
    await server.restart(public_url="https://ci.example.com/sheriff")

    links = (await visitor.get(visitor.board)).document.links
    started = await visitor.get("/-/sign-in", follow=False)

    assert {link for link in links if link.startswith("/")} == {
        "/sheriff/",
        f"/sheriff{visitor.board}",
    }
    callback = URL(started.headers["Location"]).query["redirect_uri"]
    assert callback == "https://ci.example.com/sheriff/-/callback"
    assert started.headers["Set-Cookie"].startswith("__Host-")
    assert "Secure" in started.headers["Set-Cookie"]


async def start_sign_in(visitor, server, path):
    started = await visitor.get("/-/sign-in", headers={"Referer": server.url + path}, follow=False)
    return started.headers["Location"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_each_of_two_tabs_signs_in_and_comes_back(visitor, secret, server, order):
    pages = visitor.board, visitor.history
    tabs = [await start_sign_in(visitor, server, path) for path in pages]

    for tab in order:
        answer = await visitor.get(tabs[tab], login="member")
        assert (answer.status, answer.url.raw_path_qs) == (200, pages[tab])
    assert len(visitor.http.cookie_jar) == 1


async def test_abandoned_sign_ins_do_not_outgrow_a_header(visitor, secret, server):
    for _ in range(10):
        tab = await start_sign_in(visitor, server, f"{visitor.board}?q={'a' * 1900}")

    assert (await visitor.get(tab, login="member")).status == 200
