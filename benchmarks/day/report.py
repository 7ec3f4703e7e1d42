"""The day's calls, set against each service's limit."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

HOUR = timedelta(hours=1)
SHARE = 0.5
HEADER = "| CI | Measure | In the day | Busiest hour | Of the limit | Holds |\n" + "|---" * 6 + "|"


@dataclass
class Row:
    cells: tuple
    holds: bool

    def __str__(self):
        return f"| {' | '.join(map(str, self.cells))} | {'yes' if self.holds else '**no**'} |"


def rows(provider, day):
    def times(wanted):
        return [moment for moment, call in day.calls if wanted(call)]

    def against(limit, measure, moments):
        peak = max((bisect_left(moments, at + HOUR) - n for n, at in enumerate(moments)), default=0)
        cells = provider, measure, f"{len(moments):,}", peak, f"{peak / limit:.0%} of {limit:,}"
        return Row(cells, peak < SHARE * limit)

    def none_of(measure, found):
        return Row((provider, measure, found, "", ""), not found)

    # An unchanged answer (304) costs no quota.
    charged = times(lambda call: call.service == "github" and call.status != 304)
    yield against(5000, "GitHub calls", charged)
    yield against(500, "GitHub writes", times(_is_write))
    if buildkite := times(lambda call: call.service == "buildkite"):
        yield against(50 * 60, "Buildkite calls", buildkite)
    yield none_of("Calls refused at a limit", len(times(lambda call: call.status in (403, 429))))
    logs = Counter(call.path for _, call in day.calls if call.path.endswith(("/log", "/logs")))
    yield none_of(f"Logs read twice, of {len(logs):,}", logs.total() - len(logs))
    yield none_of("Writes for a build that changed nothing", day.idle_writes)
    yield none_of("Issues and notes that are wrong or missing", "; ".join(day.wrong) or 0)


def _is_write(call):
    return call.service == "github" and call.is_write
