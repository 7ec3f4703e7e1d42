"""Commits, comparisons, contents and trees."""

import base64
from dataclasses import replace
from functools import partial

from aiohttp import web

from bot.sandbox.github import git
from bot.sandbox.github.api.routing import REPO, Request, route
from bot.sandbox.github.git import Commit
from bot.sandbox.github.payloads import commits as payloads
from bot.sandbox.wire import Json, Refusal, found, not_found, page_of, reply

FILES_A_PAGE, MOST_FILES = 300, 3000
LARGEST_INLINE_FILE = 1024 * 1024
MOST_FOLDER_ENTRIES = 1000


def commit_at(request: Request, ref: str, status: int = 404) -> Commit:
    if commit := request.repo.resolve(ref):
        return commit
    raise Refusal(status, f"No commit found for SHA: {ref}")


def _touches(commit: Commit, path: str) -> bool:
    edits = git.edits_between(commit.parent_files, commit.files)
    return any(f"{name}/".startswith(f"{path.strip('/')}/") for name in edits)


@route("GET", f"{REPO}/commits", "contents")
def list_commits(request: Request) -> web.Response:
    query = request.query
    commits = [
        commit
        for commit in git.oldest_first(git.ancestry(commit_at(request, query.get("sha", "HEAD"))))
        if "path" not in query or _touches(commit, query["path"])
    ]
    return request.paged(commits[::-1], partial(payloads.commit, request.repo))


@route("GET", f"{REPO}/commits/{{ref}}", "contents")
def get_commit(request: Request) -> web.Response:
    repo, commit = request.repo, commit_at(request, request.path["ref"], 422)
    changes = git.changes(commit.parent_files, commit.files)
    size = None if "per_page" in request.query else FILES_A_PAGE
    page, headers = page_of(changes[:MOST_FILES], request.stable_url, size)
    added, removed = (sum(change.count(sign) for change in changes) for sign in "+-")
    data = {
        **payloads.commit(repo, commit),
        "stats": {"additions": added, "deletions": removed, "total": added + removed},
        "files": [payloads.change(repo, commit, change) for change in page],
    }
    return reply(data, headers=headers)


@route("GET", f"{REPO}/compare/{{basehead}}", "contents")
def compare(request: Request) -> web.Response:
    repo, span = request.repo, request.path["basehead"]
    base, head = (found(repo.resolve(ref)) for ref in span.partition("...")[::2])
    ahead, behind = git.between(base, head), git.between(head, base)
    fork_point = git.merge_base(base, head)
    commits, headers = page_of(ahead, request.stable_url)
    statuses = ("identical", "behind"), ("ahead", "diverged")
    pages = ("html_url", "permalink_url", "diff_url", "patch_url")
    data: Json = {
        "url": f"{repo.api_url}/compare/{base.sha}...{head.sha}",
        **dict.fromkeys(pages, f"{repo.url}/compare/{base.sha}...{head.sha}"),
        "base_commit": payloads.commit(repo, base),
        "merge_base_commit": payloads.commit(repo, fork_point),
        "status": statuses[bool(ahead)][bool(behind)],
        "ahead_by": len(ahead),
        "behind_by": len(behind),
        "total_commits": len(ahead),
        "commits": [payloads.commit(repo, commit) for commit in commits],
    }
    if request.query.get("page", "1") == "1":
        changes = git.changes(fork_point.files, head.files)[:FILES_A_PAGE]
        data["files"] = [payloads.change(repo, head, change) for change in changes]
    return reply(data, headers=headers)


def _paths(commit: Commit) -> list[str]:
    """Every file and folder."""
    split = [path.split("/") for path in commit.files]
    return sorted({"/".join(parts[: n + 1]) for parts in split for n in range(len(parts))})


@route("GET", f"{REPO}/contents/{{path}}", "contents")
def get_contents(request: Request) -> web.Response:
    repo, path = request.repo, request.path["path"].strip("/")
    commit = commit_at(request, request.query.get("ref", "HEAD"))
    runs = (run for run in repo.runs.values() if (run.commit, run.workflow.path) == (commit, path))
    if path not in commit.files and (run := next(runs, None)):
        commit = replace(commit, files={**commit.files, path: run.definition})
    if path not in commit.files:
        inside = [each for each in _paths(commit) if each.rpartition("/")[0] == path]
        if not inside:
            raise not_found()
        return reply([payloads.entry(repo, commit, each) for each in inside[:MOST_FOLDER_ENTRIES]])
    content = commit.files[path].encode()
    inline = {"encoding": "base64", "content": base64.encodebytes(content).decode()}
    if len(content) > LARGEST_INLINE_FILE:
        inline = {"encoding": "none", "content": ""}
    return reply(payloads.entry(repo, commit, path) | inline)


@route("GET", f"{REPO}/git/trees/{{tree_sha}}", "contents")
def get_tree(request: Request) -> web.Response:
    repo, ref = request.repo, request.path["tree_sha"]
    by_tree = (commit for commit in repo.commits.values() if commit.tree_sha == ref)
    commit = found(repo.resolve(ref) or next(by_tree, None))
    tree = []
    for path in _paths(commit):
        if "recursive" in request.query or "/" not in path:
            entry = payloads.entry(repo, commit, path)
            blob = {"mode": "100644", "type": "blob", "size": entry["size"]}
            kind = blob if path in commit.files else {"mode": "040000", "type": "tree"}
            tree.append({"path": path, "sha": entry["sha"], **kind})
    return reply({"sha": commit.tree_sha, "tree": tree, "truncated": False})
