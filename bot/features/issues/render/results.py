"""The table of tests, with their recent results on main and links. `recalled.py` reads it back."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from bot.features.issues.render import phrases
from bot.features.issues.rows import Row, rows_of
from bot.features.issues.triage import Triage
from bot.history.model.observations import Mark
from bot.history.model.visibility import visible_mark
from bot.markdown import escape, words
from bot.markdown.addresses import test_page_url
from bot.model import AnalyticsLink, JobState
from bot.redaction import MARK
from bot.rules.schema import LinkTemplate

MAX_ROWS, MAX_RESULTS, MAX_REPORTED_PAGES = 15, 8, 5
RESULTS_HEADING = "On main, newest last"
SYMBOLS = {
    Mark.PASSED: ("✅", None),
    Mark.FAILED: ("❌", None),
    Mark.INFERRED: ("☑️", "inferred pass"),
    Mark.CRASHED: ("💥", "crashed or not collected"),
    Mark.SKIPPED: ("⏭️", "skipped"),
    Mark.ABSENT: ("⚪", "not in the log"),
    Mark.ELSEWHERE: ("↪️", "not run where it failed"),
    Mark.REPLAYED: ("♻️", "replayed from a cache"),
    Mark.INVERTED: ("🔄", "marked as expected to fail"),
    Mark.RETRIED: ("🔁", "may have needed a retry"),
    Mark.UNNAMED: ("❔", "no verdict in the log"),
    Mark.WITHHELD: ("🔒", "no pass or failure; the log is private"),
    Mark.UNREAD: ("⏳", "log not read yet"),
    Mark.LOST: ("⚠️", "log unreadable"),
    Mark.DOUBTFUL: ("❓", "may have failed"),
}
_SLOT = re.compile(r"\{(repo|branch|test|file|name|job)\}")


def results_section(triage: Triage, max_rows: int = MAX_ROWS) -> str:
    rows = rows_of(triage.verdict)
    if not rows:
        return _reported_pages_line(triage, rows)
    shown, uneven = rows[:max_rows], len(set(map(_passes, rows))) > 1
    columns = {
        "Test": [_test(triage, row) for row in shown],
        "Job": [_job(triage, row) for row in shown],
        RESULTS_HEADING: [_strip(row) for row in shown],
        "Passes": [_passes(row) if uneven else "" for row in shown],
        "Links": [" · ".join(_links(triage, row, rows)) for row in shown],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    lines = [list(columns), ["---"] * len(columns), *zip(*columns.values(), strict=True)]
    table = "\n".join(f"| {' | '.join(map(escape.cell, line))} |" for line in lines)
    rest = f"… and {len(rows) - len(shown)} more." if len(rows) > len(shown) else ""
    marks = {visible_mark(seen) for row in shown for seen in row.recent[-MAX_RESULTS:]}
    key = " · ".join(f"{s} {text}" for m, (s, text) in SYMBOLS.items() if text and m in marks)
    return "\n\n".join(
        filter(None, (table, rest, key, _as_of(rows), _reported_pages_line(triage, rows)))
    )


def _as_of(rows: list[Row]) -> str:
    """This keeps the comment true while an edit waits."""
    newest = max((seen for row in rows for seen in row.recent), key=lambda s: s.order, default=None)
    if newest is None:
        return ""
    return (
        f"Results and counts are as of {escape.code(newest.run.build.sha[:7])}. "
        "More of the same may take some hours to show."
    )


def _test(triage: Triage, row: Row) -> str:
    if row.test is None:
        return ""
    name = escape.code(row.test.id, words.MAX_NAME)
    if row.cases > 1:
        name += f" ({row.cases} cases)"
    tracked = row.progress.series.test
    if tracked and (file := triage.history.renamed.get(tracked)):
        name += f" (now in {escape.code(file, words.MAX_NAME)})"
    return name


def _job(triage: Triage, row: Row) -> str:
    if name := row.progress.series.job_name:
        return phrases.job_name(triage, name)
    return words.listing([escape.code(job, words.MAX_NAME) for job in triage.targets.seen_in], 2)


def _strip(row: Row) -> str:
    recent = row.recent[-MAX_RESULTS:]
    return " ".join(
        escape.link(SYMBOLS[visible_mark(seen)][0], seen.run.job.url) for seen in recent
    )


def _passes(row: Row) -> str:
    return f"{len(row.progress.passes)} of {row.progress.needed}"


def _links(triage: Triage, row: Row, rows: list[Row]) -> list[str]:
    series = row.progress.series
    own_page = triage.analytics.get((series.test, series.job))
    pages = _reported_pages(triage) if _are_one_test(rows) else []
    found: list[tuple[str, str | None]] = [*_numbered(filter(None, (own_page, *pages)))]
    found += [(escape.text(t.name, 40), _fill(t, triage, row)) for t in triage.rules.analytics]
    if triage.public_url and row.test:
        history = test_page_url(triage.public_url, triage.repository.full_name, row.test)
        found.append(("history", history))
    failures = [seen.run.job.url for seen in row.failures]
    if len(failures) > 1:
        found += [("first failure", failures[0]), ("latest failure", failures[-1])]
    else:
        found.append(("log", failures[0] if failures else _linked_log(triage, row)))
    labels = {url: label for label, url in found if url}
    return [escape.link(label, url) for url, label in labels.items()]


def _numbered(urls: Iterable[str]) -> list[tuple[str, str]]:
    pages = enumerate(dict.fromkeys(urls), 1)
    return [(f"analytics {n}" if n > 1 else "analytics", url) for n, url in pages]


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


def _are_one_test(rows: list[Row]) -> bool:
    return len({row.test for row in rows}) == 1


def _reported_pages(triage: Triage) -> list[str]:
    links = triage.evidence.report.links
    urls = dict.fromkeys(link.url for link in links if isinstance(link, AnalyticsLink))
    return [url for url in urls if not MARK.search(url)][:MAX_REPORTED_PAGES]


def _reported_pages_line(triage: Triage, rows: list[Row]) -> str:
    """With several tests, nothing says which of them a page in the report belongs to."""
    pages = [] if _are_one_test(rows) else _reported_pages(triage)
    links = [escape.link(label, url) for label, url in _numbered(pages)]
    return f"From the report: {' · '.join(links)}" if links else ""
