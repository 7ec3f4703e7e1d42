"""Workflow runs, jobs, logs, artifacts and re-runs."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from aiohttp import web

from bot.sandbox.github.actions import Attempt, Job, Run, Workflow
from bot.sandbox.github.api import access
from bot.sandbox.github.api.routing import REPO, Request, route
from bot.sandbox.github.payloads import actions as payloads
from bot.sandbox.wire import Refusal, found, not_found, page_size, reply

RUN = f"{REPO}/actions/runs/{{run_id}}"
JOB = f"{REPO}/actions/jobs/{{job_id}}"
MOST_FILTERED_RUNS = 1000
RERUN_WINDOW = timedelta(days=30)
FILTERS: dict[str, Callable[[Run, Attempt], str]] = {
    "branch": lambda run, _: run.branch,
    "event": lambda run, _: run.event,
    "head_sha": lambda run, _: run.commit.sha,
    "status": lambda _, attempt: "completed" if attempt.conclusion else "in_progress",
}


@route("GET", f"{REPO}/actions/runs", "actions")
def list_runs(request: Request) -> web.Response:
    return _list_runs(request, None)


@route("GET", f"{REPO}/actions/workflows/{{workflow_id}}/runs", "actions")
def list_workflow_runs(request: Request) -> web.Response:
    return _list_runs(request, found(request.repo.find_workflow(request.path["workflow_id"])))


def _list_runs(request: Request, workflow: Workflow | None) -> web.Response:
    """Filters are served by a search index, which gives at most 1,000 runs and may be stale."""
    repo = request.repo
    filters = {name: request.query[name] for name in FILTERS if name in request.query}
    index = {run: run.attempts[-1] for run in repo.runs.values()}
    if filters and repo.stale_index is not None:
        index = repo.stale_index
    runs = [
        run
        for run in reversed(index)
        if workflow in (None, run.workflow)
        and all(FILTERS[name](run, index[run]) == value for name, value in filters.items())
    ]
    runs = runs[:MOST_FILTERED_RUNS] if filters else runs
    return request.paged(runs, lambda run: payloads.run(run, index[run]), "workflow_runs")


def _run_in(request: Request) -> Run:
    return found(request.repo.runs.get(request.number("run_id")))


def _job_in(request: Request) -> Job:
    return found(request.repo.jobs.get(request.number("job_id")))


@route("GET", RUN, "actions")
def get_run(request: Request) -> web.Response:
    run = _run_in(request)
    return reply(payloads.run(run, run.attempts[-1]))


@route("GET", f"{RUN}/jobs", "actions")
def list_jobs(request: Request) -> web.Response:
    run = _run_in(request)
    if page_size(request.url) > run.largest_page:
        raise Refusal(502, "Server Error")
    attempts = run.attempts if request.query.get("filter") == "all" else run.attempts[-1:]
    return request.paged([job for each in attempts for job in each.jobs], payloads.job, "jobs")


@route("GET", f"{REPO}/check-runs/{{check_run_id}}/annotations", "checks")
def list_annotations(request: Request) -> web.Response:
    job = found(request.repo.jobs.get(request.number("check_run_id")))
    return request.paged(job.annotations, partial(payloads.annotation, job))


@route("GET", f"{JOB}/logs", "actions")
def download_log(request: Request) -> web.Response:
    job = _job_in(request)
    access.require_role(request.token, request.repo, "read")
    if job.expired_status:
        raise Refusal(job.expired_status, "The log has expired")
    if job.conclusion in (None, "skipped"):
        raise not_found()
    return request.hub.storage.redirect_to(job.log, request.repo.id)


@route("GET", f"{RUN}/attempts/{{attempt_number}}/logs", "actions")
def download_logs(request: Request) -> web.Response:
    attempts = {each.number: each for each in _run_in(request).attempts if each.conclusion}
    attempt = found(attempts.get(request.number("attempt_number")))
    access.require_role(request.token, request.repo, "read")
    if all(job.expired_status for job in attempt.jobs):
        raise Refusal(410, "The logs have expired")
    return request.hub.storage.redirect_to(attempt.archive or attempt.logs(), request.repo.id)


@route("GET", f"{RUN}/artifacts", "actions")
def list_artifacts(request: Request) -> web.Response:
    run = _run_in(request)
    artifacts = [
        each for each in run.artifacts if request.query.get("name", each.name) == each.name
    ]
    return request.paged(artifacts, partial(payloads.artifact, run), "artifacts")


@route("GET", f"{REPO}/actions/artifacts/{{artifact_id}}/{{archive_format}}", "actions")
def download_artifact(request: Request) -> web.Response:
    access.require_role(request.token, request.repo, "read")
    artifacts = {each.id: each for run in request.repo.runs.values() for each in run.artifacts}
    artifact = found(artifacts.get(request.number("artifact_id")))
    if request.path["archive_format"] != "zip":
        raise not_found()
    if artifact.expired:
        raise Refusal(410, "Artifact has expired")
    return request.hub.storage.redirect_to(artifact.content, request.repo.id)


@route("POST", f"{JOB}/rerun", "actions")
def rerun_job(request: Request) -> web.Response:
    run = (job := _job_in(request)).run
    access.require_role(request.token, request.repo, "write")
    if run.conclusion is None:
        raise Refusal(403, "This workflow is already running")
    if request.hub.clock.now() - run.attempts[0].started_at > RERUN_WINDOW:
        raise Refusal(403, "Unable to retry this workflow run: it was created over a month ago")
    if job not in run.jobs:
        raise Refusal(403, "Only jobs from the current attempt can be re-run")
    run.rerun_with_dependents([job])
    return reply({}, 201)
