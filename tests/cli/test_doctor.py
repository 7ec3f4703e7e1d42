import asyncio
import re
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.db.database import Database
from bot.sandbox import Sandbox

PUBLIC_URL = "http://127.0.0.1:9"


@pytest.fixture
async def sandbox():
    """Healthy, and with no delivery on record."""
    async with Sandbox() as sandbox:
        sandbox.deliver_to(PUBLIC_URL)
        sandbox.webhooks.hold()
        sandbox.shop = sandbox.repo("acme/shop", files={".github/ci-sheriff.yml": "packages: [a]"})
        yield sandbox


@pytest.fixture
def doctor(sandbox, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def doctor(**variables):
        env = sandbox.environment() | {"PUBLIC_URL": PUBLIC_URL} | variables
        result = await asyncio.to_thread(
            CliRunner().invoke, main, ["doctor"], env=env, catch_exceptions=False
        )
        return result.exit_code, re.sub(r"\s+", " ", result.stdout)

    return doctor


async def test_a_healthy_set_up_passes_and_nothing_is_changed(doctor, sandbox, tmp_path):
    code, output = await doctor()
    assert code == 0
    assert not re.search(r"\b(warn|fail) ", output)
    for subject in ("database", "rules", "key", "permissions", "events", "webhook", "Buildkite"):
        assert f"ok {subject} " in output
    assert "acme/shop/.github/ci-sheriff.yml is valid" in output
    assert sandbox.writes() == []
    assert list(tmp_path.iterdir()) == []


async def test_it_says_why_notes_are_off(doctor, sandbox):
    sandbox.shop.commit("Notes", {".github/ci-sheriff.yml": "pull_requests: {notes: true}"})
    assert "stay off" not in (await doctor())[1]
    sandbox.shop.installation.permissions.update(pull_requests="read")
    assert re.search(r"stay off in acme/shop.* pull_requests: write.* accept", (await doctor())[1])
    sandbox.github.app.permissions.update(pull_requests="read")
    code, output = await doctor()
    assert (code, bool(re.search(r"stay off.* grant it", output))) == (0, True)


def fail_delivery(sandbox, status, event="push"):
    last = sandbox.webhooks.drop()[-1]
    last.status, last.event = status, event


@pytest.mark.parametrize(
    ("spoil", "exit_code", "words"),
    [
        (
            lambda s: s.github.app.permissions.update(issues="read"),
            1,
            "lacks issues: write.* grant",
        ),
        (lambda s: s.github.app.permissions.update(actions="read"), 0, "takes actions: write"),
        (
            lambda s: s.github.app.permissions.update(secrets="read"),
            0,
            "warn .* no use for secrets",
        ),
        (lambda s: s.github.app.events.remove("push"), 1, "does not get push.* subscribe"),
        (lambda s: setattr(s.github.app, "webhook_url", None), 1, "no webhook address.* set its"),
        (lambda s: s.deliver_to(f"{PUBLIC_URL}/old"), 0, "warn webhook .*/old/.* set its URL"),
        (lambda s: fail_delivery(s, 401), 1, "401: make GITHUB_WEBHOOK_SECRET"),
        (lambda s: fail_delivery(s, 0), 1, "no answer: check that the bot"),
        (lambda s: fail_delivery(s, 503, "ping"), 0, "ok webhook"),
        (lambda s: s.shop.installation.uninstall(), 0, "not installed anywhere. Install it at"),
        (lambda s: s.shop.installation.suspend(), 0, "acme has suspended"),
        (lambda s: s.shop.installation.permissions.pop("actions"), 1, "not accepted actions: read"),
        (
            lambda s: s.shop.commit("x", {".github/ci-sheriff.yml": "lables: {}"}),
            1,
            "yml:1.*labels",
        ),
        (lambda s: s.buildkite.scopes.remove("read_builds"), 1, "lacks read_builds.* Add the"),
        (lambda s: s.buildkite.scopes.remove("write_builds"), 0, "warn .* lacks write_builds"),
        (lambda s: s.fail("GET /app/installations", 400), 1, "cut short.* ok Buildkite"),
        (lambda s: s.fail("GET /app", "rate_limit", seconds=60), 1, "Cannot ask GitHub"),
    ],
)
async def test_a_fault_at_a_service_comes_with_its_cure(doctor, sandbox, spoil, exit_code, words):
    spoil(sandbox)
    code, output = await doctor()
    assert re.search(words, output), output
    assert code == exit_code


@pytest.mark.parametrize(
    ("variables", "exit_code", "words"),
    [
        ({"GITHUB_APP_ID": "1"}, 1, "fail key .*401.* Check GITHUB_APP_ID"),
        ({"GITHUB_APP_ID": "", "GITHUB_PRIVATE_KEY": ""}, 1, "No GitHub App.*ci-sheriff serve"),
        ({"GITHUB_PRIVATE_KEY": "junk"}, 1, "fail settings GITHUB_PRIVATE_KEY is not an RSA"),
        ({"BUILDKITE_API_TOKEN": "old"}, 1, "401.* Check BUILDKITE_API_TOKEN"),
        ({"BUILDKITE_API_TOKEN": ""}, 1, "no token.* Set BUILDKITE_API_TOKEN"),
        ({"BUILDKITE_API_TOKEN": "", "BUILDKITE_WEBHOOK_TOKEN": ""}, 0, "ok Buildkite Not used"),
        ({"BUILDKITE_WEBHOOK_TOKEN": ""}, 0, "warn Buildkite Without a webhook"),
        ({"RULES_PATH": "no.yml"}, 1, "fail rules .*no.yml.* ok key"),
        ({"DRY_RUN": "1"}, 0, "warn rules This is a dry run"),
        ({"DYNO": "web.1"}, 1, "fail database SQLite on Heroku.* Set DATABASE_URL"),
        ({"DATABASE_URL": "sqlite:///no/folder.db"}, 1, "Cannot write .* Create the folder"),
        ({"DATABASE_URL": "postgres://u:hunter2@127.0.0.1:9/d"}, 1, "Cannot use .* Check DATA"),
    ],
)
async def test_a_bad_setting_comes_with_its_cure(doctor, variables, exit_code, words):
    code, output = await doctor(**variables)
    assert re.search(words, output), output
    assert code == exit_code
    assert "hunter2" not in output


async def test_the_schema_is_compared_with_this_version(doctor, tmp_path):
    await (await Database.open(f"sqlite:///{tmp_path}/ci-sheriff.db")).close()
    assert "is up to date" in (await doctor())[1]

    with closing(sqlite3.connect(tmp_path / "ci-sheriff.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    code, output = await doctor()
    assert (code, "A newer ci-sheriff" in output) == (1, True)
