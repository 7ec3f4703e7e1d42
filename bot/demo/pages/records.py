"""The code and the CI logs, so that every link in a comment or on the board leads somewhere."""

from collections.abc import Sequence

from aiohttp import web

from bot.demo.pages.site import found, page, shop_of
from bot.demo.shop import BUILDKITE_PATH, NAME
from bot.sandbox import Commit
from bot.sandbox.github import git
from bot.sandbox.github.checkout_log import split_checkouts

REPO, BUILDS = f"/{NAME}", f"{BUILDKITE_PATH}/{NAME}/builds"
NUMBER = "{number:[0-9]{1,20}}"

routes = web.RouteTableDef()


@routes.get(f"{REPO}/blob/{{ref}}/{{path:.+}}")
async def show_file(request: web.Request) -> web.Response:
    path = request.match_info["path"]
    text = found(_commit(request).files.get(path))
    return page(request, "file.html", path=path, lines=text.splitlines())


@routes.get(f"{REPO}/commit/{{ref}}")
async def show_commit(request: web.Request) -> web.Response:
    commit = _commit(request)
    return _changes(request, commit.title, [commit])


@routes.get(f"{REPO}/commits/{{ref}}")
async def show_history(request: web.Request) -> web.Response:
    return _changes(request, "Commits", git.between(None, _commit(request))[::-1])


@routes.get(f"{REPO}/compare/{{base}}...{{ref}}")
async def show_range(request: web.Request) -> web.Response:
    base, head = _commit(request, "base"), _commit(request)
    return _changes(request, f"{base.sha[:7]}...{head.sha[:7]}", git.between(base, head))


@routes.get(f"{REPO}/actions")
@routes.get(f"{REPO}/actions/workflows/{{file}}")
async def list_runs(request: web.Request) -> web.Response:
    file, every = request.match_info.get("file"), shop_of(request).repo.runs.values()
    runs = [run for run in every if file in (None, run.workflow.file)]
    return page(request, "runs.html", runs=runs[::-1])


@routes.get(f"{REPO}/actions/runs/{NUMBER}")
@routes.get(f"{REPO}/actions/runs/{NUMBER}/job/{{job}}")
async def show_run(request: web.Request) -> web.Response:
    repo = shop_of(request).repo
    run = found(repo.runs.get(int(request.match_info["number"])))
    every = [job for attempt in run.attempts for job in attempt.jobs]
    jobs = [job for job in every if str(job.id) == request.match_info.get("job")] or run.jobs
    logs = [(job, *split_checkouts(str(job.result.log))) for job in jobs]
    # A dispatched run belongs to main's tip, whichever commit it tests.
    tested = found(repo.resolve(run.inputs.get("sha", run.commit.sha)))
    return page(request, "run.html", run=run, tested=tested, logs=logs)


@routes.get(BUILDS)
async def list_builds(request: web.Request) -> web.Response:
    builds = list(shop_of(request).pipeline.builds.values())
    return page(request, "builds.html", builds=builds[::-1])


@routes.get(f"{BUILDS}/{NUMBER}")
async def show_build(request: web.Request) -> web.Response:
    build = found(shop_of(request).pipeline.builds.get(int(request.match_info["number"])))
    return page(request, "build.html", build=build)


def _commit(request: web.Request, name: str = "ref") -> Commit:
    return found(shop_of(request).repo.resolve(request.match_info[name]))


def _changes(request: web.Request, title: str, commits: Sequence[Commit]) -> web.Response:
    changes = [(each, git.changes(each.parent_files, each.files)) for each in commits]
    return page(request, "changes.html", title=title, commits=changes)
