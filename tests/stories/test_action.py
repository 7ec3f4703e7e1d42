"""`action.yml`'s real steps, as processes, in the workflow that `init` writes."""

import io
import sqlite3
import zipfile
from contextlib import closing

import pytest

from bot.sandbox import passed
from tests.action.project import project_files
from tests.action.runner import WORKFLOW, Runner
from tests.shop import OTHER, OTHER_ERROR, TEST, green, job, red, report
from tests.stories.story import said

pytestmark = pytest.mark.packaging

COLD = "so this is a cold start"
STATE, FILE = "ci-sheriff-state", "ci-sheriff.state"


def ending(repo):
    """What a reader would compare."""

    def kind(comment):
        headings = [line for line in comment.body.splitlines() if line.startswith("### ")]
        return comment.body.split()[1], headings if "ci-sheriff:pull" in comment.body else []

    return [
        (
            (issue.title, issue.state, issue.state_reason, sorted(issue.labels)),
            sorted(kind(comment) for comment in issue.bot_comments),
            [c.reactions for c in issue.comments if c not in issue.bot_comments],
        )
        for issue in repo.issues.values()
    ]


def week(repo):
    """Stops after each thing that happens, with what goes wrong for the Action then."""

    def land(result, title="Change", files=None, body=None):
        repo.run({"tests": result}, commit=repo.merge(title, files, body=body).merge_commit)

    def newest():
        return [issue for issue in repo.issues.values() if not issue.is_pull][-1]

    for result, mishap in ((green(), None), (green(), "dropped"), (red(), None), (red(), None)):
        yield land(result) or mishap
    filed, pull = newest(), repo.open_pull("Reword", {"README.md": "Shop\n"}, fork=True)
    repo.run({"tests": red()}, pull=pull)
    yield "forged"
    twin = repo.open_issue("CI is red", report(), labels=["ci-failure"], by="contributor")
    yield "lost"
    twin.comment(f"/sheriff duplicate #{filed.number}")
    yield "dropped"
    filed.comment("/sheriff hold")
    yield None
    for mishap in ("lost", None):
        yield land(green()) or mishap
    filed.comment("/sheriff status\n/sheriff unhold")
    yield "damaged"
    pull.update_branch()
    repo.run({"tests": green()}, pull=pull)
    yield None
    yield land(red()) or "lost"
    for mishap in (None, "dropped", None):
        yield land(job({TEST: "FAILED", OTHER: "FAILED"}, OTHER_ERROR)) or mishap
    filed.comment("/sheriff hold", by="stranger")
    yield "lost"


def plant(runner, pull):
    """A fork's run, of a workflow with our name and on a branch called main."""
    repo, ours = runner.repo, runner.passes[-1].run.artifacts[-1]
    for event in ("pull_request", "pull_request_target", "push"):
        run = repo.run({"triage": passed()}, workflow="ci-sheriff", fork=pull.source, event=event)
        yield run.upload(STATE, ours.content).id


async def test_after_a_week_the_issues_end_as_they_do_under_serve(sandbox, settle, tmp_path):
    served = sandbox.repo(files=project_files())
    alone = sandbox.repo(files=project_files(), install=False)
    runner, planted = Runner(sandbox, alone, tmp_path), []
    await runner.play("workflow_dispatch")

    for _, mishap in zip(week(served), week(alone), strict=True):
        await settle()
        if mishap == "dropped":
            runner.events.clear()
        elif mishap == "lost":
            for each in runner.passes:
                each.run.expire()
        elif mishap == "damaged":
            runner.passes[-1].run.artifacts[-1].content = b"PK half a file"
        elif mishap == "forged":
            planted += plant(runner, list(alone.issues.values())[-1])
        done = await runner.settle()
        assert (done is not None and COLD in done.output) == (mishap in ("lost", "damaged"))
        sandbox.advance(hours=10)
        await runner.play("schedule")
        assert ending(alone) == ending(served)

    states = [(i.state, i.state_reason) for i in alone.issues.values() if not i.is_pull]
    assert states[:2] == [("open", "reopened"), ("closed", "duplicate")]
    assert {each.run.conclusion for each in runner.passes} == {"success"}
    assert not any(
        f"/artifacts/{each}/" in call.path for call in sandbox.calls() for each in planted
    )
    assert "### Open issues" in runner.passes[-1].summary


@pytest.fixture
def action(sandbox, tmp_path):
    def set_up(**options):
        repo = sandbox.repo(files=project_files(**options), install=False)
        return Runner(sandbox, repo, tmp_path, install=False)

    return set_up


def saved(done):
    return zipfile.ZipFile(io.BytesIO(done.run.artifacts[-1].content)).read(FILE)


async def test_a_newer_state_means_a_cold_start(action, tmp_path):
    runner, file = action(), tmp_path / "newer.db"
    file.write_bytes(saved(first := await runner.play()))
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    first.run.upload(STATE, {FILE: file.read_bytes()})

    assert f"from a newer ci-sheriff, {COLD}" in (await runner.play()).output
    assert (await runner.play()).output == "Nothing was due.\n"


async def test_the_state_shows_nothing_of_a_private_pipeline(action, sandbox):
    runner = action(rules="buildkite: {pipelines: [inc/secret]}", buildkite=True)
    repo, runner.secrets = runner.repo, {"BUILDKITE_API_TOKEN": sandbox.buildkite.token}
    pipeline = sandbox.buildkite.pipeline(repo, "secret", org="inc", public=False)
    pipeline.build({"acquisition": red("ValueError: project bluebird")})
    issue = repo.open_issue("Red", f"`{TEST}` fails", labels=["ci-failure"])

    done = await runner.settle()

    assert "❌" in said(issue)
    public = saved(done) + (done.output + done.summary + said(issue)).encode()
    assert [word for word in ("acquisition", "bluebird") if word.encode() in public] == []
    assert COLD not in (await runner.play()).output


async def test_the_state_holds_no_secret(action, sandbox):
    runner, leaked = action(), sandbox.github.user_token("careless")
    runner.repo.run({"tests": red(f"ValueError: bad token {leaked}")})
    runner.repo.open_issue(
        f"Red {leaked}", report(error=f"ValueError: {leaked}"), labels=["ci-failure"]
    )

    state = saved(await runner.settle())

    assert b"ValueError" in state
    assert [token for token in sandbox.github.tokens if token.encode() in state] == []


async def test_a_missing_permission_fails_the_run_with_the_lines_to_add(action):
    runner = action()
    text = runner.repo.head.files[WORKFLOW].replace("issues: write", "issues: read")
    runner.repo.commit("Tighten", {WORKFLOW: text})
    issue = runner.repo.open_issue("Red", report(), labels=["ci-failure"])

    done = await runner.settle()
    assert done.run.conclusion == "failure"
    assert all("permissions:\n  issues: write\n" in text for text in (done.output, done.summary))
    runner.repo.commit("Mend", project_files())

    assert COLD not in (await runner.play()).output
    assert len(issue.comments) == 1
