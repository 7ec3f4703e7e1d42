import asyncio
import html
import json
import os
import re
import sys
from pathlib import Path

import aiohttp
import pytest
from yarl import URL

from bot.sandbox import Sandbox
from bot.settings import Settings
from bot.web.server import listening
from bot.web.setup import credentials
from bot.web.setup.flow import SetUp
from bot.web.setup.manifest import Answers


class Visitor:
    def __init__(self, session, link):
        self.session, self.link, self.base = session, link, str(URL(link).origin())

    async def get(self, url):
        async with self.session.get(url) as response:
            return response.status, html.unescape(await response.text())

    async def answer(self, **answers):
        form = {"name": "sheriff", "public_url": self.base} | answers
        async with self.session.post(self.link, data=form) as response:
            return response.status, await response.text()

    async def register(self, **answers):
        """Go as far as GitHub's redirect back, and give its address."""
        _, page = await self.answer(**answers)
        self.action = html.unescape(re.search(r'action="(.*?)"', page)[1])
        form = {"manifest": html.unescape(re.search(r'name="manifest" value="(.*?)"', page)[1])}
        self.manifest = json.loads(form["manifest"])
        async with self.session.post(self.action, data=form, allow_redirects=False) as response:
            return response.headers["Location"]


@pytest.fixture
async def sandbox():
    async with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.fixture
async def visitor(sandbox, env_file):
    settings = Settings(github_server_url=sandbox.url, github_api_url=sandbox.github.api_url)
    set_up = SetUp(settings, env_file)
    async with (
        listening(set_up.application(), "127.0.0.1", 0) as url,
        aiohttp.ClientSession() as session,
    ):
        yield Visitor(session, f"{url}/setup?token={set_up.token}")


async def test_serve_registers_an_app_and_then_runs_the_bot(sandbox, tmp_path, env_file):
    env = os.environ | {"GITHUB_SERVER_URL": sandbox.url, "GITHUB_API_URL": sandbox.github.api_url}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "serve", "--host", "127.0.0.1", "--port", "0"),
        cwd=tmp_path,
        env=env | {"GITHUB_WRITE_INTERVAL": "0"},
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(120), aiohttp.ClientSession() as session:
            await process.stderr.readuntil(b"open:\n\n")
            visitor = Visitor(session, (await process.stderr.readline()).decode().strip())
            assert await visitor.get(f"{visitor.base}/healthz") == (200, "ok\n")
            assert (await visitor.get(f"{visitor.base}/readyz"))[0] == 503

            status, page = await visitor.get(await visitor.register())
            assert (status, "/apps/ci-sheriff/installations/new" in page) == (200, True)
            await process.stderr.readuntil(b"listening")
            assert (await visitor.get(visitor.link))[0] == 404

            issue = sandbox.repo().open_issue("tests/test_a.py::test_b", labels=["ci-failure"])
            while not issue.bot_comments:  # noqa: ASYNC110 (another process does the work)
                await asyncio.sleep(0.05)
    finally:
        process.terminate()
        _, log = await process.communicate()
    assert process.returncode == 0
    assert sandbox.github.app.webhook_secret.encode() not in log
    assert (
        Settings(_env_file=env_file).private_key.strip() == sandbox.github.app.private_key.strip()
    )


@pytest.mark.parametrize(("answers", "actions"), [({}, "read"), ({"rerun": "on"}, "write")])
async def test_the_manifest_asks_for_the_least(visitor, answers, actions):
    await visitor.register(organization="@acme", **answers)
    assert URL(visitor.action).path == "/organizations/acme/settings/apps/new"
    assert URL(visitor.link).query["token"] not in visitor.action + str(visitor.manifest)
    assert visitor.manifest["public"] is False
    assert visitor.manifest["hook_attributes"] == {"url": f"{visitor.base}/webhooks/github"}
    assert visitor.manifest["default_permissions"] == {
        **dict.fromkeys(("metadata", "contents", "pull_requests"), "read"),
        "issues": "write",
        "actions": actions,
    }


async def test_credentials_join_the_file_for_its_owner_only(visitor, sandbox, env_file):
    env_file.write_text("# mine\nPORT=81\nexport GITHUB_WEBHOOK_SECRET=old")
    env_file.chmod(0o644)
    _, page = await visitor.get(await visitor.register())

    assert env_file.stat().st_mode & 0o777 == 0o600
    assert list(env_file.parent.iterdir()) == [env_file]
    assert env_file.read_text().startswith("# mine\nPORT=81\nGITHUB_APP_ID=")
    saved, app = Settings(_env_file=env_file), sandbox.github.app
    assert saved.github_webhook_secret.get_secret_value() == app.webhook_secret
    assert (saved.github_client_id, saved.public_url) == (app.client_id, visitor.base)
    assert app.webhook_secret not in page


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=é"])
async def test_the_pages_need_the_token(visitor, query):
    visitor.link = f"{visitor.base}/setup{query}"
    assert (await visitor.get(visitor.link))[0] == 403
    assert (await visitor.answer())[0] == 403


async def test_a_code_counts_only_with_our_state_and_only_once(visitor, env_file):
    back, second = await visitor.register(), await visitor.register()
    assert (await visitor.get(URL(back).update_query(state="other")))[0] == 403
    assert not env_file.exists()

    assert (await visitor.get(back))[0] == 200
    assert [(await visitor.get(url))[0] for url in (back, second, visitor.link)] == [403] * 3


async def test_a_failed_exchange_can_be_tried_again(visitor, sandbox):
    back = await visitor.register()
    sandbox.fail("POST /app-manifests/*", 502)
    status, page = await visitor.get(back)
    assert (status, "Reload this page" in page) == (502, True)
    assert (await visitor.get(back))[0] == 200


async def test_credentials_that_cannot_be_saved_are_shown(visitor, sandbox, env_file):
    back = await visitor.register()
    env_file.mkdir()
    _, page = await visitor.get(back)
    assert "could not be written" in page
    assert f"GITHUB_WEBHOOK_SECRET='{sandbox.github.app.webhook_secret}'" in page


async def test_the_last_page_warns_of_what_a_restart_would_break(visitor, sandbox, monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    monkeypatch.setenv("GITHUB_WEBHOOK_SECRET", "left over")
    _, page = await visitor.get(await visitor.register())
    assert "Heroku does not keep files" in page
    assert sandbox.github.app.webhook_secret in page
    assert "other values for GITHUB_WEBHOOK_SECRET." in page


async def test_a_folder_that_cannot_be_written_stops_the_flow_before_github(visitor, env_file):
    env_file.parent.rmdir()
    status, page = await visitor.answer()
    assert (status, "could not be saved" in page) == (400, True)


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ({"name": ""}, "1 to 34 characters"),
        ({"organization": "<b>acme/shop"}, "Give the organization"),
        ({"public_url": "example.com"}, "must be an http"),
        ({"public_url": "https://example.com/'\nDRY_RUN=1"}, "must have no"),
    ],
)
async def test_a_bad_answer_brings_the_form_back(visitor, answers, words):
    status, page = await visitor.answer(**answers)
    assert (status, words in page, "<b>" in page) == (400, True, False)


@pytest.mark.parametrize("host", ["localhost:8080", "127.0.0.1", "[::1]", "0.0.0.0"])
def test_a_local_address_is_refused_for_a_remote_github(host):
    [problem] = Answers("sheriff", f"http://{host}").problems("https://git.example.com")
    assert "cannot send webhooks" in problem


def test_a_linked_settings_file_stays_linked(tmp_path):
    (link := tmp_path / ".env").symlink_to(Path("real"))
    credentials.save(link, {"PORT": "1"})
    assert (tmp_path / "real").read_text() == "PORT='1'\n"
    assert link.is_symlink()
