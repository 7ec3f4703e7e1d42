"""What an issue waited for before the database lost it. The logs that showed it may be gone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.features.commands.parser import tests_named
from bot.features.commands.render import BLOCKS, is_legible
from bot.features.issues.evidence import Evidence
from bot.features.issues.render.results import RESULTS_HEADING
from bot.features.issues.render.status import RELAPSED, WHY_A_STREAK
from bot.history.model.flakiness import Flakiness
from bot.history.model.visibility import private_jobs
from bot.model import LinkedLog, LogState, Report, Targets

_CODE = re.compile(r"(`+) ?(.+?) ?\1(?!`)")
_FLAKY = re.compile(r"It ((?:counts|comes) [\w ,]+), so it needs a long streak\.")
_NEEDED = re.compile(r"(?:Closes after|Passing on main:\*\*|Passes on main: \d+ of) (\d{1,3})\b")


@dataclass(frozen=True, slots=True)
class Recalled:
    """From the bot's own comment. Stored as JSON: fields may be added, not changed."""

    rows: tuple[tuple[str, str | None], ...] = ()  # a test, and a job in which it has to pass
    flaky: tuple[Flakiness, int] | None = None  # as the results showed, with the passes needed
    relapsed: bool = False

    def widen(self, evidence: Evidence, text: Report, linked: Sequence[LinkedLog]) -> Targets:
        """What the issue's text names today still decides."""
        targets, tests = evidence.targets, list(evidence.targets.tests)
        if not text.tests and any(map(_is_lost, linked)):
            known = {test.id for test in tests}
            tests += [t for name, _ in self.rows if name not in known for t in tests_named(name)]
        full = {name.written.id: name.test.id for name in evidence.names if name.test}
        needed_in = tuple((full.get(name, name), job) for name, job in self.rows if job)
        return replace(targets, tests=tuple(dict.fromkeys(tests)), needed_in=needed_in)


def _is_lost(log: LinkedLog) -> bool:
    return not private_jobs((), [log]) and log.state in (LogState.EXPIRED, LogState.UNREADABLE)


def read_waiting(body: str) -> Recalled:
    """The table of results, and the status line."""
    tokens = BLOCKS.parse(body)
    table: list[list[str]] = []
    for token in takewhile(lambda each: each.type != "table_close", tokens):
        if token.type == "tr_open":
            table.append([])
        elif token.type == "inline" and table:
            table[-1].append(token.content)
    rows = []
    for cells in table[1:]:
        row = dict(zip(table[0], cells, strict=True))
        if test := _name(row.get("Test", "")):
            # Without a result, the job is only a name from the report.
            rows.append((test, _name(row.get("Job", "")) if row.get(RESULTS_HEADING) else None))
    paragraphs = (each.content for each in tokens if (each.type, each.level) == ("inline", 1))
    status = next(filter(_FLAKY.search, paragraphs), "")
    because = next(iter(_FLAKY.findall(status)), None)
    needed = max(map(int, _NEEDED.findall(status)), default=0)
    shown = (k for k, why in WHY_A_STREAK.items() if why == because and k is not Flakiness.DECLARED)
    return Recalled(
        tuple(rows), next(((kind, needed) for kind in shown), None), because == RELAPSED
    )


def _name(cell: str) -> str | None:
    span = _CODE.match(cell)
    return span[2] if span and is_legible(span[2]) else None
