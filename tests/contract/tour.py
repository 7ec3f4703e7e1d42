"""Makes every call that the bot can make, and has every webhook sent that it reads."""

import inspect
import json
from dataclasses import dataclass, field

import aiohttp
import pytest

from bot.github import GitHubApp, RepoApi, TokenGitHub, convert_manifest
from bot.github.payload import Payload
from bot.model import AttachmentLink, RepoRef
from bot.sandbox import Result, Sandbox, failed

CLIENTS = (GitHubApp, RepoApi, TokenGitHub)
PROBE = "run-name: Probe ${{ inputs.probe }}\non: {workflow_dispatch: {inputs: {probe: {}}}}"


@dataclass
class Tour:
    calls: list = field(default_factory=list)
    deliveries: list = field(default_factory=list)
    reads: list = field(default_factory=list)  # (model, call, where in the reply)
    methods: set = field(default_factory=set)


def client_methods():
    return {
        (client, name)
        for client in CLIENTS
        for name, method in inspect.getmembers(client)
        if inspect.iscoroutinefunction(method) or inspect.isasyncgenfunction(method)
        if not name.startswith("_")
    }


async def take_tour(scratch):
    tour = Tour()
    async with Sandbox() as sandbox, aiohttp.ClientSession() as session:
        sandbox.wire.keep_replies = True
        sandbox.webhooks.hold()
        repo = sandbox.repo("acme/shop", files={"shop/a.py": "a = 1\n", "README.md": "Shop\n"})
        where = {"api_url": sandbox.github.api_url, "server_url": sandbox.url}
        key = {"app_id": sandbox.github.app.id, "private_key": sandbox.github.app.private_key}
        app = GitHubApp(session, **key, **where)
        api = app.repo(RepoRef(repo.installation.id, repo.id, repo.full_name))
        with pytest.MonkeyPatch.context() as patch:
            _watch(patch, tour, sandbox)
            await _issues(api, repo, scratch)
            await _code(api, repo)
            await _actions(api, repo, scratch)
            token = sandbox.github.user_token("maintainer")
            await _person(TokenGitHub(session, token=token, **where), repo)
            await _app(app, sandbox, repo)
            _people_act(sandbox, repo)
            sandbox.github.manifests["code"] = {"hook_attributes": {"url": sandbox.url}}
            await convert_manifest(session, sandbox.github.api_url, "code")
        tour.calls = sandbox.calls(service="github")
        tour.deliveries = [*sandbox.webhooks.sent, *sandbox.webhooks.held]
    return tour


def _watch(patch, tour, sandbox):
    def noting(client, name):
        method = getattr(client, name)
        return lambda *args, **more: tour.methods.add((client, name)) or method(*args, **more)

    def read(model, data):
        calls = [call for call in sandbox.calls(service="github") if call.reply]
        places = ((call, place) for call in calls[::-1] for place in _places(call, data))
        tour.reads.append((model, *next(places)))
        return plain_read(model, data)

    for client, name in client_methods():
        patch.setattr(client, name, noting(client, name))
    plain_read = Payload.read.__func__
    patch.setattr(Payload, "read", classmethod(read))


def _places(call, data):
    """Where the reply has that data: as a whole, or in a list that may be under a key."""
    reply = json.loads(call.reply)
    if reply == data:
        yield ()
    lists = {(key,): value for key, value in reply.items()} if isinstance(reply, dict) else {}
    for place, items in (lists | {(): reply}).items():
        if isinstance(items, list) and data in items:
            yield (*place, 0)


async def _issues(api, repo, scratch):
    original, issue = (repo.open_issue(title, "Red", labels=["ci-failure"]) for title in "ab")
    number = issue.number
    await api.repository()
    await api.issue(number)
    comment = await api.create_comment(number, "One")
    await api.edit_comment(number, comment.id, "Two")
    await api.react(comment.id, "+1")
    await api.reactions(comment.id)
    await api.comments(number)
    await api.delete_comment(comment.id)
    await api.create_label("flaky", "#ededed", "Comes and goes")
    await api.labels()
    await api.add_labels(number, ["flaky"])
    await api.remove_label(number, "flaky")
    await api.add_assignees(number, ["maintainer"])
    await api.set_state(number, "completed")
    await api.set_state(number, "reopened")
    await api.set_state(number, "duplicate", original.id)
    [_ async for _ in api.issues(label="ci-failure", state="all", since=repo.created_at)]
    await api.events(number)
    repo.open_pull("Mend it", body=f"See #{number}").merge()
    await api.pull_mentions(number)
    filed = await api.create_issue("Main is red", "Red", "ci-failure")
    await api.edit_issue(filed.number, "Still red")
    [_ async for _ in api.issues(creator=filed.author, state="all", pulls=True)]
    await api.role("maintainer")
    path = repo.attach("a.log", "Red").removeprefix(repo.hub.url)
    await api.download_attachment(AttachmentLink(repo.hub.url + path, path, "a.log"), scratch)


async def _code(api, repo):
    base = repo.head.sha
    pull = repo.merge("Rename", {"README.md": "A shop\n"}, rename={"shop/a.py": "shop/b.py"})
    head = repo.head.sha
    await api.commits(head, path="shop")
    await api.compare(base, head)
    await api.commit(head)
    await api.commit_pulls(head)
    found = await api.pull(pull.number)
    await api.merged_commit(found.model_copy(update={"merge_commit_sha": None}))
    await api.file("README.md", head)
    await api.directory("shop", head)
    await api.tree(head)
    await api.pull_files(pull.number)
    repo.open_pull("Coupons", {"shop/c.py": ""}, fork=True, by="ada", branch="coupons")
    await api.pulls("ada:coupons")
    await api.closed_pulls("main")


async def _actions(api, repo, scratch):
    run = repo.run({"tests": failed("Red", {"junit.xml": "<testsuite/>"})})
    [_ async for _ in api.runs(branch="main", event="push")]
    [_ async for _ in api.runs(run.workflow.file, status="completed")]
    await api.annotations(repo.run({"tests": Result("timed_out")}).job("tests").id)
    await api.run(run.id)
    await api.jobs(run.id)
    await api.artifacts(run.id)
    await api.download_log(run.job("tests").id, scratch)
    await api.download_first_logs(run.id, scratch, limit=1 << 20)
    await api.download_artifact(run.artifacts[0].id, scratch)
    await api.rerun_job(run.job("tests").id)
    repo.commit("Add a workflow", {".github/workflows/probe.yml": PROBE})
    await api.dispatch("probe.yml", "main", {"probe": "1"})
    [_ async for _ in api.runs("probe.yml")]


async def _person(github, repo):
    await github.login()
    await github.user()
    await github.identify()
    await github.find_repository(repo.full_name)
    await github.may_write(RepoRef(0, repo.id, repo.full_name), "pull_requests")


async def _app(app, sandbox, repo):
    sandbox.webhooks.drop(repo)
    await app.login()
    await app.may_write(RepoRef(repo.installation.id, repo.id, repo.full_name), "pull_requests")
    await app.hook_config()
    await app.installations()
    await app.installation(repo.installation.id)
    await app.installation_for(repo.full_name)
    await app.repositories(repo.installation.id)
    deliveries = [each async for each in app.deliveries()]
    await app.redeliver(deliveries[0].id)


def _people_act(sandbox, repo):
    other, installation = sandbox.repo("acme/other"), repo.installation
    issue = repo.open_issue("No body")
    issue.edit("Red", title="A body")
    issue.lock()
    issue.unlock()
    issue.transfer(other).delete()
    _a_fork_contributes(repo)
    repo.rename("store")
    repo.set_default_branch("trunk")
    repo.set_private()
    repo.set_archived()
    other.delete()
    sandbox.github.rename_account("acme", "apex")
    installation.set_permissions(actions="read")
    installation.suspend()
    installation.unsuspend()
    installation.uninstall()


def _a_fork_contributes(repo):
    pull = repo.open_pull("Mend it", fork=True, draft=True)
    pull.edit("Red no more")
    pull.label("flaky")
    pull.comment("Is it mine?")
    repo.commit()
    pull.update_branch()
    repo.run({"tests": failed("Red")}, pull=pull)
    pull.close()
    pull.reopen()
    pull.merge()
