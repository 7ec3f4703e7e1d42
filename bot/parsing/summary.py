"""Makes a report of what the formats found."""

from bot.model import Outcome, Project, Report
from bot.parsing.causes import select_causes
from bot.parsing.findings import FAILING, Findings
from bot.rules import Rules


def build_report(
    found: Findings, rules: Rules, project: Project, *, pasted: bool = False
) -> Report:
    wanted: tuple[Outcome, ...] = FAILING
    if pasted and not any(outcome in FAILING for outcome in found.results.values()):
        wanted = (Outcome.FLAKY,)  # the pass on retry is what the reporter came to show
    failing = [test for test, outcome in found.results.items() if outcome in wanted]
    return Report(
        tests=tuple(test for test in failing if test not in found.enclosing),
        causes=select_causes(found, wanted, rules, project, pasted=pasted),
        results=found.results,
        counts=found.counts,
        names_passes=found.names_passes,
        cut_short=found.cut_short,
    )
