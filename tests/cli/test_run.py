import asyncio
import os
import sys

import pytest

from bot.app.serverless import database
from bot.context import repositories
from bot.db.database import Database
from bot.errors import InputError
from bot.model import Repository
from bot.rules import REPOSITORY_FILE
from bot.sandbox import Sandbox
from tests.processes import ROOT
from tests.shop import FILES, OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.stories.acting import NOTES
from tests.stories.serverless.passes import Passes


@pytest.fixture
async def passes(tmp_path):
    async with Sandbox() as sandbox:
        repo = sandbox.repo(files=FILES, install=False)
        for result in (green(), red()):
            repo.run({"tests": result}, commit=repo.commit())
        repo.open_issue("<b>Red</b> | @all", report(), labels=["ci-failure"])
        yield Passes(sandbox, repo, tmp_path)


async def run(passes, *args, **variables):
    known = {"PYTHONPATH": str(ROOT), "GITHUB_REPOSITORY": passes.repo.full_name}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "run", *args),
        env={"PATH": os.environ["PATH"], **passes.environment(), **known, **variables},
        cwd=passes.folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode()


async def test_it_says_what_it_did_and_writes_the_boards_lists(passes):
    repo, summary = passes.repo, passes.folder / "summary.md"
    repo.run({"tests": red(), "more": job({OTHER: "FAILED"}, OTHER_ERROR)}, commit=repo.commit())

    result = await run(passes, GITHUB_STEP_SUMMARY=str(summary))

    assert result == (0, "#1: post the triage comment\nMade 1 change as github-actions[bot].\n")
    issues, _, unreported = summary.read_text().partition("### Failing without an issue")
    assert "the price list has no currency" in issues.partition("### Open issues")[2]
    assert OTHER in unreported and f"`{TEST}`" not in unreported
    rendered = repo.issues[1].render(summary.read_text())
    assert "<b>Red</b> | @all" in rendered.text and not rendered.mentions


async def test_a_dry_run_writes_nothing_anywhere(passes):
    code, output = await run(passes, passes.repo.full_name, "--dry-run", GITHUB_REPOSITORY="")

    assert (code, "#1: would post the triage comment" in output) == (0, True)
    assert (passes.sandbox.writes(), list(passes.folder.iterdir())) == ([], [])


@pytest.mark.parametrize(
    ("args", "variables", "cause"),
    [
        ((), {"GITHUB_TOKEN": ""}, "GITHUB_TOKEN is not set"),
        ((), {"GITHUB_TOKEN": "wrong"}, "it is wrong or has expired"),
        ((), {"GITHUB_REPOSITORY": ""}, "set GITHUB_REPOSITORY"),
        (("shop",), {}, "shop is not OWNER/REPO"),
        (("no/such",), {}, "no/such does not exist"),
        (("--artifact", "out"), {}, "only in a workflow"),
        ((), {"DATABASE_URL": "sqlite:///no/folder/x.db"}, "cannot use no/folder/x.db"),
    ],
)
async def test_bad_input_names_its_cause(passes, args, variables, cause):
    code, output = await run(passes, *args, **variables)

    assert (code, cause in output, "Traceback" in output) == (2, True, False)


@pytest.mark.parametrize(
    ("lacking", "line"),
    [
        ("issues", "issues: read"),
        ("actions", "actions: read"),
        ("contents", "contents: read"),
        ("pull_requests", "pull-requests: read"),
    ],
)
async def test_a_private_repository_names_what_cannot_be_read(passes, lacking, line):
    passes.repo.private = True
    del passes.permissions[lacking]

    code, output = await run(passes)

    assert (code, f"permissions:\n  {line}\n" in output) == (1, True), output


async def test_a_refused_note_asks_for_pull_requests_and_is_written_once_it_may_be(passes):
    repo, passes.permissions["pull_requests"] = passes.repo, "read"
    repo.commit("Turn notes on", {REPOSITORY_FILE: NOTES})
    repo.run({"tests": red()}, pull=(pull := repo.open_pull("Reword", {"README.md": "Shop"})))

    outcome = await passes.run()
    assert (outcome.missing, pull.comments) == ({"pull_requests: write"}, [])
    passes.permissions["pull_requests"] = "write"
    await passes.run()

    assert len(pull.comments) == 1


async def test_an_outage_fails_it_soon_and_the_next_pass_goes_on(passes):
    with passes.sandbox.fail("POST */comments", 502, times=None):
        outcome = await passes.run()
    assert (list(outcome.errors), outcome.writes) == (["looking at #1"], [])

    assert (await passes.run()).writes == [(1, "post the triage comment")]


async def test_a_damaged_database_is_kept_aside(passes):
    passes.database.write_bytes(b"not a database, " * 100)

    await passes.run()

    assert passes.said == ["The saved state is damaged, so this is a cold start."]
    assert (passes.folder / "state.db.unusable").read_bytes().startswith(b"not a database")
    assert len(passes.repo.issues[1].comments) == 1


async def test_a_servers_database_is_left_alone(passes):
    db = await Database.open(passes.environment()["DATABASE_URL"])
    repository = Repository(1, "a/b", "main", False, "")
    await db.run(repositories.save, 7, repository, passes.sandbox.now())
    await db.close()

    with pytest.raises(InputError, match="database of a GitHub App"):
        await passes.run()


async def test_two_passes_at_once_write_once(passes, database_url, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)
    both = (passes.run(settings={"database_url": database_url}) for _ in range(2))

    results = await asyncio.gather(*both, return_exceptions=True)

    assert [str(each) for each in results if isinstance(each, Exception)] == [database.IN_USE]
    assert len(passes.repo.issues[1].comments) == 1
