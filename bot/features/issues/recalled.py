"""What an issue waited for before the database lost it. The logs that showed it may be gone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from markdown_it.token import Token

from bot.features.commands.parser import tests_named
from bot.features.commands.render import BLOCKS, is_legible
from bot.features.issues.evidence import Evidence
from bot.features.issues.render.closed import streak_in
from bot.features.issues.render.links import LATEST_FAILURE, LOG
from bot.features.issues.render.results import LINKS_HEADING, RESULTS_HEADING
from bot.features.issues.render.status import RELAPSED, WHY_A_STREAK
from bot.features.issues.render.unfolded import JOBS, TESTS
from bot.history.model.flakiness import Flakiness
from bot.history.model.visibility import private_jobs
from bot.model import LinkedLog, LogState, Report, Targets

_CODE = re.compile(r"(`+) ?(.+?) ?\1(?!`)")
_FAILURE = re.compile(rf"(?:\[{LOG}|\[{LATEST_FAILURE}|`)\]\(([^\s()]+)\)")  # or a job's name


@dataclass(frozen=True, slots=True)
class Recalled:
    """From the bot's own comment. Stored as JSON: fields may be added, not changed."""

    rows: tuple[tuple[str, str | None], ...] = ()  # a test, and a job in which it has to pass
    flaky: tuple[Flakiness, int] | None = None  # as the results showed, with the passes needed
    relapsed: bool = False
    failures: tuple[str, ...] = ()  # the addresses of the last failed jobs
    unseen: tuple[tuple[str, str], ...] = ()  # rows with no result; the job may be the report's

    def widen(self, evidence: Evidence, text: Report, linked: Sequence[LinkedLog]) -> Targets:
        """What the issue's text names today still decides."""
        targets, tests = evidence.targets, list(evidence.targets.tests)
        if not text.tests and any(map(_is_lost, linked)):
            known = {test.id for test in tests}
            tests += [t for name, _ in self.rows if name not in known for t in tests_named(name)]
        full = {name.written.id: name.test.id for name in evidence.names if name.test}
        rows = (*self.rows, *(row for row in self.unseen if row[1] not in targets.seen_in))
        needed_in = tuple((full.get(name, name), job) for name, job in rows if job)
        return replace(targets, tests=tuple(dict.fromkeys(tests)), needed_in=needed_in)


def _is_lost(log: LinkedLog) -> bool:
    return not private_jobs((), [log]) and log.state in (LogState.EXPIRED, LogState.UNREADABLE)


def read_waiting(body: str) -> Recalled:
    """The table of results, the list of what it folds, and the status line."""
    tokens = BLOCKS.parse(body)
    tables = _tables(tokens)
    rows: list[tuple[str, str | None]] = []
    unseen = []
    for row in tables[0] if tables else ():
        if test := _name(_CODE.match(row.get("Test", ""))):
            job, has_results = _only_job(row.get("Job", "")), row.get(RESULTS_HEADING)
            rows.append((test, job if has_results else None))
            if job and not has_results:
                unseen.append((test, job))
    for row in (row for table in tables for row in table if TESTS in row):
        jobs: Sequence[str | None] = _names(row.get(JOBS, "")) or (None,)
        rows += product(_names(row[TESTS]), jobs)
    cells = (row.get(name, "") for t in tables for row in t for name in (LINKS_HEADING, JOBS))
    paragraphs = (each.content for each in tokens if (each.type, each.level) == ("inline", 1))
    because, needed = next(filter(None, map(streak_in, paragraphs)), ("", 0))
    shown = (k for k, why in WHY_A_STREAK.items() if why == because and k is not Flakiness.DECLARED)
    return Recalled(
        tuple(dict.fromkeys(rows)),
        next(((kind, needed) for kind in shown), None),
        because == RELAPSED,
        tuple(dict.fromkeys(url for cell in cells for url in _FAILURE.findall(cell))),
        tuple(unseen),
    )


def _tables(tokens: Sequence[Token]) -> list[list[dict[str, str]]]:
    """Each row's cells by heading."""
    tables: list[list[list[str]]] = []
    for before, token in pairwise(tokens):
        if before.type == "table_open":
            tables.append([])
        elif token.type == "tr_open":
            tables[-1].append([])
        elif before.type in ("th_open", "td_open"):
            tables[-1][-1].append(token.content)
    return [[dict(zip(head, row, strict=True)) for row in rows] for head, *rows in tables if rows]


def _only_job(cell: str) -> str | None:
    """A folded row names a matrix, whose jobs are listed further down."""
    span = _CODE.match(cell)
    return _name(span) if span and span.end() == len(cell) else None


def _names(cell: str) -> list[str]:
    return [name for span in _CODE.finditer(cell) if (name := _name(span))]


def _name(span: re.Match[str] | None) -> str | None:
    return span[2] if span and is_legible(span[2]) else None
