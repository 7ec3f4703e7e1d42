"""A test's page in Test Engine."""

from collections.abc import Sequence
from urllib.parse import quote

from yarl import URL

from bot.ci.buildkite.client import BuildkiteClient
from bot.errors import ServiceError
from bot.model import TestId

_MAX_SUITES = 4  # each costs up to two of the 50 requests a minute


async def find_test_page(
    client: BuildkiteClient, suites: Sequence[str], test: TestId, branch: str, site: URL
) -> str | None:
    """The test's own page on `branch`, or else a search for it in the only suite."""
    for suite in suites[:_MAX_SUITES]:
        for scope, name in _identities(test):
            try:
                page = await client.find_test(suite, scope, name)
            except ServiceError as error:
                if error.transient:
                    raise
                break  # no scope for it, or no such suite
            if page and (page.web_url or page.id):
                url = URL(page.web_url) if page.web_url else _tests(site, suite) / page.id
                # Test Engine's own links filter in either way.
                return str(url.update_query(branch=branch, tags=f"scm.branch:{branch}"))
    words = test.name or test.file
    if len(suites) != 1 or not words:
        return None
    return str(_tests(site, suites[0]).with_query(branch=branch, query=words))


def _tests(site: URL, suite: str) -> URL:
    organization, _, slug = (quote(part, safe="") for part in suite.partition("/"))
    path = f"/organizations/{organization}/analytics/suites/{slug}/tests"
    return site.with_path(path, encoded=True)


def _identities(test: TestId) -> list[tuple[str, str]]:
    """The scope and name that a collector may have given the test."""
    if test.name is None or "*" in test.name:
        return []
    node, bracket, case = test.id.partition("[")
    scope, colons, name = node.rpartition("::")
    if not colons:
        scope = test.scope or test.file or ""
        return [(scope, f"{test.name}/{test.case}" if test.case else test.name)] if scope else []
    # CI may run inside the folder that people start the path with.
    scopes = [scope, scope.partition("/")[2]]
    return [(each, name + bracket + case) for each in scopes if each]
