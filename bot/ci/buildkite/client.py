"""Buildkite's REST API. A pipeline or suite is named `organization/slug`."""

import re
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import aiohttp
from cachetools import TTLCache
from yarl import URL

from bot.ci.buildkite.payloads import AccessToken, Page, Pipeline, RawArtifact, RawBuild
from bot.ci.buildkite.quota import Quota
from bot.errors import MissingPermission, ServiceError
from bot.github import http
from bot.github.http import Reply, Sink
from bot.github.limits import Clock
from bot.github.metrics import API_CALLS
from bot.github.retries import Retries

SCOPES = {
    "read_pipelines": "to see which repository a pipeline builds",
    "read_builds": "to follow main",
    "read_build_logs": "to read failures and passes",
    "read_artifacts": "to read JUnit files",
    "read_suites": "to link tests to Test Engine",
    "write_builds": "for the rerun and bisect commands",
}

Query = Mapping[str, str | int | Sequence[str]]

_PAGE_SIZE = 100
_MAX_PAGES = 20
_ROUTING_SECONDS = 300
_LEARNT_SECONDS = 6 * 3600
_SLUG = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,199}")
_GONE = (404, 410)


class BuildkiteClient:
    """One for the process: it holds the quota, and what is too costly to ask twice."""

    def __init__(
        self, session: aiohttp.ClientSession, *, token: str, api_url: str, clock: Clock = time.time
    ) -> None:
        self._session = session
        self._base = URL(api_url.rstrip("/"))
        self._headers = {"authorization": f"Bearer {token}", "user-agent": http.USER_AGENT}
        self._quota = Quota(clock)
        self._retries = Retries()
        self._pipelines = TTLCache[str, Pipeline](4096, _ROUTING_SECONDS, clock)
        self._tests = TTLCache[tuple[str, str, str], Page | None](8192, _LEARNT_SECONDS, clock)
        self._suites = TTLCache[str, frozenset[str]](4096, _LEARNT_SECONDS, clock)

    async def scopes(self) -> frozenset[str]:
        reply = await self._call("GET", "/access-token", "")
        return frozenset(AccessToken.read(reply.json()).scopes)

    async def recent_pipeline(self, name: str) -> Pipeline | None:
        """As last seen: good for routing a webhook, not for deciding what to read or quote."""
        return self._pipelines.get(name.lower()) or await self.pipeline(name)

    async def pipeline(self, name: str) -> Pipeline | None:
        """None when it does not exist, or belongs to an organization that the token is not in."""
        name = name.lower()
        try:
            reply = await self._call("GET", _pipeline_path(name), "read_pipelines")
        except MissingPermission:
            raise
        except ServiceError as error:
            if error.status in (403, *_GONE, *http.REDIRECTS):
                return None
            raise
        found = self._pipelines[name] = Pipeline.read(reply.json())
        return found

    async def pipelines(self, organization: str, repository: str = "") -> dict[str, Pipeline]:
        """An organization's pipelines whose clone URL contains `repository`, by name."""
        query = {"repository": repository} if repository else {}
        path = f"/organizations/{_slug(organization)}/pipelines"
        found = map(Pipeline.read, await self._list(path, "read_pipelines", query))
        named = {f"{organization}/{each.slug}".lower(): each for each in found}
        self._pipelines.update(named)
        return named

    async def builds(
        self, pipeline: str, query: Query, limit: int, *, jobs: bool = False
    ) -> list[RawBuild]:
        """Newest created first, with their `jobs` of every attempt or with none."""
        shape = "include_retried_jobs" if jobs else "exclude_jobs"
        query = {**query, shape: "true", "exclude_pipeline": "true"}
        found = await self._list(f"{_pipeline_path(pipeline)}/builds", "read_builds", query, limit)
        return [RawBuild.read(item) for item in found]

    async def build(self, pipeline: str, number: int) -> RawBuild | None:
        """With its jobs of every attempt."""
        query = {"include_retried_jobs": "true", "include_test_engine": "true"}
        reply = await self._find("GET", _build_path(pipeline, number), "read_builds", query=query)
        if reply is None:
            return None
        build = RawBuild.read(reply.json())
        organization = pipeline.partition("/")[0]
        suites = {f"{organization}/{run.suite}" for run in build.suite_runs or () if run.suite}
        self._suites[pipeline] = self._suites.get(pipeline, frozenset()) | suites
        return build

    def suites_seen(self, pipeline: str) -> frozenset[str] | None:
        """The suites that the pipeline's builds reported to; None if none was read lately."""
        return self._suites.get(pipeline)

    async def find_test(self, suite: str, scope: str, name: str) -> Page | None:
        key = suite, scope, name
        try:
            return self._tests[key]
        except KeyError:
            organization, slug = _split(suite)
        path = f"/analytics/organizations/{organization}/suites/{slug}/tests/find"
        reply = await self._find("POST", path, "read_suites", body={"scope": scope, "name": name})
        found = self._tests[key] = Page.read(reply.json()) if reply else None
        return found

    async def artifacts(self, pipeline: str, number: int, job_id: str) -> list[RawArtifact]:
        path = f"{_job_path(pipeline, number, job_id)}/artifacts"
        return [RawArtifact.read(item) for item in await self._list(path, "read_artifacts", {})]

    async def download_log(
        self, pipeline: str, number: int, job_id: str, sink: Sink, urgent: bool = True
    ) -> bool:
        """False when it has expired."""
        path = f"{_job_path(pipeline, number, job_id)}/log"
        reply = await self._find(
            "GET", path, "read_build_logs", sink=sink, accept="text/plain", urgent=urgent
        )
        return reply is not None

    async def download_artifact(
        self, pipeline: str, number: int, job_id: str, artifact_id: str, sink: Sink
    ) -> bool:
        path = f"{_job_path(pipeline, number, job_id)}/artifacts/{_slug(artifact_id)}/download"
        return await self._find("GET", path, "read_artifacts", sink=sink) is not None

    async def retry(self, pipeline: str, number: int, job_id: str) -> Page:
        """The new job."""
        path = f"{_job_path(pipeline, number, job_id)}/retry"
        return Page.read((await self._call("PUT", path, "write_builds")).json())

    async def unblock(self, pipeline: str, number: int, job_id: str) -> None:
        """`job_id` is the block step's own."""
        path = f"{_job_path(pipeline, number, job_id)}/unblock"
        await self._call("PUT", path, "write_builds", body={})

    async def _list(
        self, path: str, scope: str, query: Query, limit: int = _PAGE_SIZE * _MAX_PAGES
    ) -> list[Any]:
        query = {**query, "per_page": max(1, min(limit, _PAGE_SIZE))}
        reply = await self._find("GET", path, scope, query=query)
        found: list[Any] = []
        while reply is not None:
            if not isinstance(page := reply.json(), list):
                raise ServiceError(f"Buildkite's reply to {path} is not a list")
            found += page
            if not page or len(found) >= limit or reply.next_page is None:
                break
            reply = await self._call("GET", reply.next_page, scope)
        return found[:limit]

    async def _find(self, method: str, path: str, scope: str, **options: Any) -> Reply | None:
        try:
            return await self._call(method, path, scope, **options)
        except ServiceError as error:
            if error.status in _GONE:
                return None
            raise

    async def _call(
        self, method: str, path: str | URL, scope: str, query: Query | None = None, **options: Any
    ) -> Reply:
        url = path if isinstance(path, URL) else URL(f"{self._base}{path}").with_query(query)
        if not http.same_origin(url, self._base):
            raise ServiceError(f"Buildkite pointed to another host, {url.host}", 421)
        send = partial(self._send, method, url, scope, **options)
        # A PUT starts a job, and the only POST is a search.
        return await (send() if method == "PUT" else self._retries.call(method, url, send))

    async def _send(
        self,
        method: str,
        url: URL,
        scope: str,
        body: object = None,
        sink: Sink | None = None,
        accept: str = "application/json",
        urgent: bool = True,
    ) -> Reply:
        organization = url.path.partition("/organizations/")[2].partition("/")[0]
        headers = self._headers | {"accept": accept}
        with self._quota.spend(organization, urgent=urgent):
            status = "none"
            try:
                reply = await http.send(self._session, method, url, headers, body, sink)
                status = str(reply.status)
            finally:
                API_CALLS.labels("buildkite", method, status).inc()
        self._quota.note(organization, reply)
        if sink and reply.location:
            await http.follow_download(self._session, reply, sink)
        elif not reply.ok:
            raise _error(method, reply, scope)
        return reply


def _error(method: str, reply: Reply, scope: str) -> ServiceError:
    # A pipeline is asked for first, and may also be refused for being a stranger's.
    named = "scope" in reply.message.lower() or scope in reply.message
    if reply.status == 403 and scope and (named or scope != "read_pipelines"):
        return MissingPermission(scope)
    text = f"Buildkite answered {reply.status} to {method} {reply.url.path}: {reply.message}"
    return ServiceError(text.removesuffix(": "), reply.status)


def _slug(text: str) -> str:
    """Names come from issues and rules files, and must stay one segment of the path."""
    if not _SLUG.fullmatch(text):
        raise ServiceError(f"{text[:80]!r} cannot be a name in Buildkite", 404)
    return text


def _split(name: str) -> tuple[str, str]:
    organization, _, slug = name.partition("/")
    return _slug(organization), _slug(slug)


def _pipeline_path(pipeline: str) -> str:
    organization, slug = _split(pipeline)
    return f"/organizations/{organization}/pipelines/{slug}"


def _build_path(pipeline: str, number: int) -> str:
    return f"{_pipeline_path(pipeline)}/builds/{number}"


def _job_path(pipeline: str, number: int, job_id: str) -> str:
    return f"{_build_path(pipeline, number)}/jobs/{_slug(job_id)}"
