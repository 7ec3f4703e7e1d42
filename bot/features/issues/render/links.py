"""The links beside a test, each named for where it leads."""

import re
from urllib.parse import quote, urlsplit

from bot.features.issues.folds import Fold
from bot.features.issues.rows import Row
from bot.features.issues.triage import Triage
from bot.markdown import escape
from bot.markdown.addresses import test_page_url
from bot.model import AnalyticsLink, JobState
from bot.redaction import MARK
from bot.rules.schema import LinkTemplate

MAX_REPORTED_PAGES = 5
TEST_ENGINE, TEST_HISTORY = "Test Engine", "history"
LOG, LATEST_FAILURE = "log", "latest failure"
_SLOT = re.compile(r"\{(repo|branch|test|file|name|job)\}")


def links_of(triage: Triage, fold: Fold) -> dict[str, str]:
    """Labels by address. A page about one test or job is about the fold's first."""
    row = fold.lead
    found = pages_of(triage, row)
    failures = [seen.run.job.url for seen in fold.failures]
    links = [(_fill(t, triage, row), escape.text(t.name, 40)) for t in triage.rules.analytics]
    if len(failures) > 1:
        links += [(failures[0], "first failure"), (failures[-1], LATEST_FAILURE)]
    else:
        links.append((failures[0] if failures else _linked_log(triage, row), LOG))
    return found | {url: label for url, label in links if url}


def pages_of(triage: Triage, row: Row) -> dict[str, str]:
    """The CI service's page, and the bot's."""
    series, found = row.progress.series, {}
    if url := triage.analytics.get((series.test, series.job)):
        found[url] = _service_page(url)
    if triage.public_url and row.test:
        history = test_page_url(triage.public_url, triage.repository.full_name, row.test)
        found[history] = TEST_HISTORY
    return found


def reported_pages(triage: Triage) -> list[str]:
    """Test Engine's pages that the report links, unless the table has them."""
    shown = {urlsplit(url).path for url in triage.analytics.values()}
    pages: dict[str, str] = {}
    for link in triage.evidence.report.links:
        if not isinstance(link, AnalyticsLink) or MARK.search(link.url):
            continue
        suite = f"suite {escape.code(link.suite, 60)}"
        if link.test_id is None:
            pages.setdefault(suite, link.url)
        elif urlsplit(link.url).path not in shown:
            pages.setdefault(f"test {escape.code(f'…{link.test_id[-6:]}')} of {suite}", link.url)
    return [escape.link(label, url) for label, url in pages.items()][:MAX_REPORTED_PAGES]


def _service_page(url: str) -> str:
    path = urlsplit(url).path
    if "/analytics/suites/" in path:
        return TEST_ENGINE
    return "pipeline builds" if path.endswith("/builds") else "workflow runs"


def _linked_log(triage: Triage, row: Row) -> str | None:
    series = row.progress.series
    for log in triage.linked:
        if log.job and log.job.state is not JobState.PASSED and series.job in (None, log.job.key):
            named = log.report.tests if log.report else ()
            if not (series.test and named) or any(map(series.test.overlaps, named)):
                return log.job.url
    return None


def _fill(template: LinkTemplate, triage: Triage, row: Row) -> str | None:
    """None when the address needs something that is not known."""
    test, job = row.test, row.progress.series.job_name
    values = {
        "repo": triage.repository.full_name,
        "branch": triage.repository.default_branch,
        "test": test.id if test else None,
        "file": test.file if test else None,
        "name": test.name if test else None,
        "job": triage.job_label(job) if job else next(iter(triage.targets.seen_in), None),
    }
    if not all(values[slot] for slot in _SLOT.findall(template.url)):
        return None

    def value(slot: re.Match[str]) -> str:
        safe = "/" if slot[1] in ("repo", "file") else ""
        return quote(values[slot[1]] or "", safe=safe, errors="replace")

    return _SLOT.sub(value, template.url)
