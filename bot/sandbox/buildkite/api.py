"""Buildkite's REST API. Importing this module registers its routes."""

from fnmatch import fnmatchcase
from functools import partial

from aiohttp import web

from bot.sandbox.buildkite import payloads
from bot.sandbox.buildkite.builds import Build
from bot.sandbox.buildkite.dispatch import Request, add_routes, route
from bot.sandbox.wire import Json, Refusal, found, json_object, moment, not_found, reply

__all__ = ["add_routes"]

ORG = "/organizations/{org}"
PIPELINE = f"{ORG}/pipelines/{{pipeline}}"
BUILD = f"{PIPELINE}/builds/{{number}}"
JOB = f"{BUILD}/jobs/{{job}}"
SUITE = f"/analytics{ORG}/suites/{{suite}}"


@route("GET", None, "/access-token")
def get_token(request: Request) -> web.Response:
    return reply({"uuid": "sandbox", "scopes": sorted(request.buildkite.scopes)})


@route("GET", "read_pipelines", f"{ORG}/pipelines")
def list_pipelines(request: Request) -> web.Response:
    part = request.url.query.get("repository", "").lower()
    pipelines = [each for each in request.pipelines if part in each.repository.lower()]
    return request.paged(pipelines, payloads.full_pipeline)


@route("GET", "read_pipelines", PIPELINE)
def get_pipeline(request: Request) -> web.Response:
    return reply(payloads.full_pipeline(request.pipeline))


def _shape_build(request: Request, build: Build) -> Json:
    data, pipeline = payloads.build(build), build.pipeline
    if not request.flag("exclude_pipeline"):
        data["pipeline"] = payloads.pipeline(pipeline)
    if not request.flag("exclude_jobs"):
        jobs = build.all_jobs if request.flag("include_retried_jobs") else build.jobs
        data["jobs"] = [payloads.job(job) for job in jobs]
    if request.flag("include_test_engine") and "number" in request.path:
        runs = [{"id": build.id, "suite": payloads.suite(suite)} for suite in pipeline.suites]
        data["test_engine"] = {"runs": runs}
    return data


def _is_wanted(request: Request, build: Build) -> bool:
    query, branches, states = request.url.query, request.values("branch"), request.values("state")
    since = moment(query.get("finished_from"))
    return (
        (not branches or any(fnmatchcase(build.branch, branch) for branch in branches))
        and (not states or ("blocked" if build.blocked else build.state) in states)
        and query.get("commit", build.commit.sha) == build.commit.sha
        and (since is None or bool(build.finished_at and build.finished_at >= since))
    )


@route("GET", "read_builds", f"{PIPELINE}/builds")
def list_builds(request: Request) -> web.Response:
    builds = [each for each in request.pipeline.builds.values() if _is_wanted(request, each)]
    return request.paged(builds[::-1], partial(_shape_build, request))


@route("GET", "read_builds", BUILD)
def get_build(request: Request) -> web.Response:
    return reply(_shape_build(request, request.build))


@route("GET", "read_build_logs", f"{JOB}/log")
def get_log(request: Request) -> web.Response:
    job, log = request.job, request.job.log
    if job.log_expired or job.type != "script":
        raise not_found()
    if "text/plain" in request.call.headers.get("accept", ""):
        return web.Response(body=log, content_type="text/plain")
    return reply({"content": log.decode(errors="replace"), "size": len(log), "header_times": []})


@route("GET", "read_artifacts", f"{JOB}/artifacts")
def list_artifacts(request: Request) -> web.Response:
    return request.paged(request.job.artifacts, partial(payloads.artifact, request.job))


@route("GET", "read_artifacts", f"{JOB}/artifacts/{{artifact}}/download")
def download_artifact(request: Request) -> web.Response:
    artifacts = {artifact.id: artifact for artifact in request.job.artifacts}
    content = found(artifacts.get(request.path["artifact"])).content
    return request.buildkite.storage.redirect_to(content, request.call.repo_id)


@route("PUT", "write_builds", f"{JOB}/retry")
def retry_job(request: Request) -> web.Response:
    job = request.job
    if job.retried_in:
        raise Refusal(400, "Jobs can only be retried once")
    permitted = job.state == "passed" and job.type == "script" and job.permit_on_passed
    if job.state not in ("failed", "timed_out") and not permitted:
        raise Refusal(400, "Only failed or timed out jobs can be retried")
    return reply(payloads.job(job.retry()))


@route("PUT", "write_builds", f"{JOB}/unblock")
def unblock_job(request: Request) -> web.Response:
    job = request.job
    if job.type != "manual":
        raise Refusal(400, "This job type cannot be unblocked")
    if job.state != "blocked":
        raise Refusal(422, "The job's state must be blocked")
    job.unblock()
    return reply(payloads.job(job))


@route("POST", "read_suites", f"{SUITE}/tests/find")
def find_test(request: Request) -> web.Response:
    suites = {suite.slug: suite for pipeline in request.pipelines for suite in pipeline.suites}
    tests, given = found(suites.get(request.path["suite"])).tests, json_object(request.call)
    return reply(payloads.suite_test(found(tests.get((given["scope"], given["name"])))))
