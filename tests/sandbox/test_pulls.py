import base64

import pytest

from bot.sandbox import failed, passed
from tests.sandbox.conftest import app_jwt


def numbers(items):
    return [each["number"] for each in items]


async def test_the_list_is_filtered_and_sorted(repo, read):
    repo.commit(branch="release")
    own = repo.open_pull("Own", branch="fix")
    repo.open_pull("Fork's", branch="fix", fork=True, by="ada", draft=True)
    repo.open_pull("Backport", into="release").merge()
    own.commit("More")
    assert numbers(await read("/pulls")) == [2, 1]
    assert numbers(await read("/pulls?head=fix")) == [2, 1]
    assert numbers(await read("/pulls?state=all&base=release")) == [3]
    assert numbers(await read("/pulls?state=all&sort=updated")) == [2, 3, 1]
    (found,) = await read("/pulls?head=ada:fix")
    assert (found["head"]["repo"]["id"], found["draft"]) == (repo.fork("ada").id, True)


async def test_a_forks_code_is_read_through_the_base_repository(repo, read):
    start, pull = repo.head, repo.open_pull("Add", {"a.py": "a = 1\n"}, fork=True)
    repo.commit()
    sha = pull.commit("More", {"a.py": "a = 2\n"}).sha
    assert (await read("/pulls/1"))["base"]["sha"] == repo.head.sha
    assert (await read(f"/compare/main...{sha}"))["merge_base_commit"]["sha"] == start.sha
    assert (await read(f"/commits/{sha}"))["sha"] == sha
    assert base64.b64decode((await read(f"/contents/a.py?ref={sha}"))["content"]) == b"a = 2\n"
    assert [each["patch"] for each in await read("/pulls/1/files")] == ["@@ -0,0 +1 @@\n+a = 2"]


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
async def test_updating_a_branch_brings_main_in(repo, read, method):
    pull = repo.open_pull("Add", {"a.py": "a"}, fork=True)
    fix = repo.commit("Fix", {"b.py": "b"})
    sha = pull.update_branch().sha
    assert (await read(f"/compare/main...{sha}"))["merge_base_commit"]["sha"] == fix.sha
    assert [each["filename"] for each in await read("/pulls/1/files")] == ["a.py"]
    repo.commit("Later", {"b.py": "c"})
    assert pull.merge(method).files == {**fix.files, "a.py": "a", "b.py": "c"}


async def test_webhooks_go_only_to_an_app_that_subscribes(sandbox, repo):
    sandbox.webhooks.hold()
    pull = repo.open_pull("Add", fork=True)
    pull.edit("Text")
    pull.commit("More")
    pull.close()
    pull.reopen()
    sandbox.github.app.events.remove("pull_request")
    pull.close()
    pull.comment("Mine?")
    *held, comment = sandbox.webhooks.held
    assert [each.action for each in held] == [
        "opened",
        "edited",
        "synchronize",
        "closed",
        "reopened",
    ]
    assert held[2].payload["after"] == held[2].payload["pull_request"]["head"]["sha"]
    assert "pull_request" in comment.payload["issue"]


async def test_writing_on_one_takes_a_token_that_was_made_with_the_permission(sandbox, repo, ask):
    comment = f"/comments/{repo.open_pull('Add').comment('Mine?').id}"

    async def new_token(level):
        repo.installation.set_permissions(pull_requests=level)
        path = f"/app/installations/{repo.installation.id}/access_tokens"
        made = await (await ask("POST", path, app_jwt(sandbox))).json()
        assert made["permissions"]["pull_requests"] == level
        return made["token"]

    async def statuses(token):
        writes = ("POST", "/1/comments"), ("PATCH", comment), ("POST", f"{comment}/reactions")
        given = {"body": "No", "content": "eyes"}
        return [
            (await ask(method, f"/repos/acme/shop/issues{path}", token, given)).status
            for method, path in writes
        ]

    old = await new_token("read")
    assert await statuses(old) == [403] * 3
    assert await statuses(await new_token("write")) == [201, 200, 201]
    assert await statuses(old) == [403] * 3


async def test_the_timeline_shows_the_pull_requests_that_mention_an_issue(repo, read):
    repo.open_issue("Red")
    repo.open_pull("Open").edit("Fixes #1")
    repo.merge("Merged", body="See #1")
    sources = [event["source"]["issue"] for event in await read("/issues/1/timeline")]
    seen = [(it["state"], it["body"], bool(it["pull_request"]["merged_at"])) for it in sources]
    assert seen == [("open", "Fixes #1", False), ("closed", "See #1", True)]


@pytest.mark.parametrize(("fork", "named"), [(False, [1]), (True, [])])
async def test_a_run_names_only_an_open_pull_request_of_the_repository(repo, read, fork, named):
    pull = repo.open_pull("Add", fork=fork)
    repo.run({"tests": passed()})
    repo.run({"tests": failed()}, pull=pull).rerun({"tests": passed()})
    runs = f"/actions/runs?head_sha={pull.head.sha}"
    (run,) = (await read(runs))["workflow_runs"]
    assert (run["event"], run["run_attempt"]) == ("pull_request", 2)
    assert (run["head_branch"], run["head_repository"]["id"]) == (pull.branch, pull.source.id)
    assert numbers(run["pull_requests"]) == named
    assert numbers(await read(f"/commits/{pull.head.sha}/pulls")) == named
    pull.close()
    assert (await read(runs))["workflow_runs"][0]["pull_requests"] == []


@pytest.mark.parametrize(("prefix", "branch"), [(False, "fix"), (True, "ada:fix")])
async def test_buildkite_builds_a_forks_pull_request(sandbox, repo, ask, prefix, branch):
    pipeline = sandbox.buildkite.pipeline(repo)
    pipeline.prefixes_forks = prefix
    pull = repo.open_pull("Add", fork=True, by="ada", branch="fix")
    pipeline.build({"tests": passed()})
    pipeline.build({"tests": failed()}, pull=pull).job("tests").retry(passed())
    url = f"{pipeline.api_url}/builds?commit={pull.head.sha}&finished_from=2020-01-01T00:00:00Z"
    (build,) = await (await ask("GET", url, sandbox.buildkite.token)).json()
    assert (build["branch"], build["state"]) == (branch, "passed")
    assert build["pull_request"] == {
        "id": "1",
        "base": "main",
        "repository": f"{pull.source.url}.git",
    }
