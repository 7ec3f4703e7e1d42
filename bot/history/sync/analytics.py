"""The CI service's own pages for tests and jobs."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import islice

import structlog

from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import TROUBLE
from bot.history.model.visibility import quotable
from bot.model import History, JobKey, Run, TestId

MAX_TEST_PAGES = 15  # for one issue; each may cost requests to a service that allows 50 a minute
FOUND_FOR, GUESSED_FOR = timedelta(days=30), timedelta(hours=6)

log = structlog.get_logger()


async def analytics_urls(
    repo: RepoContext, history: History, wanted: Iterable[tuple[TestId | None, JobKey]]
) -> dict[tuple[TestId | None, JobKey | None], str]:
    """An address for each pair whose job has run on main, as far as the services answer."""
    # A pipeline's jobs share a test's page, so a matrix costs no more than one job.
    legs: dict[tuple[TestId | None, str], list[JobKey]] = {}
    for test, job in wanted:
        legs.setdefault((test, job.pipeline), []).append(job)
    repository, suites = repo.repository, repo.rules.operator.test_suites
    where = repository.html_url, repository.default_branch, sorted(suites.items())
    urls: dict[tuple[TestId | None, JobKey | None], str] = {}
    for (test, _), jobs in islice(legs.items(), MAX_TEST_PAGES):
        job, keys = jobs[0], set(jobs)
        runs = [run for run in history.runs if run.job.key in keys]
        build = max(runs, key=lambda run: run.position).build if runs else None
        provider = repo.providers.get(build.ref.provider) if build else None
        if build is None or provider is None:
            continue
        named = _as_run(test, runs) if test else None
        key = cache.key("analytics", where, job.pipeline, named and named.id)
        url = await repo.db.read(cache.get, repo.ref.id, key, repo.now())
        if url is None:
            try:
                url = await provider.analytics_url(build, job, named) or ""
            except TROUBLE as error:
                log.info("no analytics link", reason=str(error))
                # Even an old answer is better than an edit that takes the link away.
                url = await repo.db.read(cache.last_known, repo.ref.id, key)
            else:
                await repo.cache(key, url, FOUND_FOR if "/tests/" in url else GUESSED_FOR)
        if url:
            urls |= {(test, each): url for each in jobs}
    return urls


def _as_run(test: TestId, runs: Sequence[Run]) -> TestId:
    """Test Engine knows a test by the name that its runner gave it."""
    told = (result.test for run in quotable(runs) for result in run.results)
    names = {named for named in told if test.covers(named)}
    return names.pop() if len(names) == 1 and test.name else test
