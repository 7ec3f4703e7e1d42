"""The one comment that the bot keeps on an issue."""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.bisect.render import bisect_section
from bot.features.bisect.search import Ending
from bot.features.commands.render import overrides_section
from bot.features.duplicates.render import flaky_twins_section, relatives_section
from bot.features.fixes.render import fixes_section
from bot.features.issues.render.causes import (
    cause_section,
    other_errors_section,
    unread_links_section,
)
from bot.features.issues.render.details import details_section
from bot.features.issues.render.history import history_section
from bot.features.issues.render.names import names_section
from bot.features.issues.render.results import results_section
from bot.features.issues.render.status import status_section
from bot.features.issues.triage import Triage
from bot.features.suspects.blame import NoSuspect
from bot.features.suspects.render import suspects_section
from bot.history.model.visibility import private_jobs
from bot.markdown import escape
from bot.writes.markers import FILED, issue_marker

MAX_BYTES = 60_000  # GitHub refuses more than 65,536 characters, however it counts them
MAX_PROBLEMS = 5
SHORTENED = "Parts of this comment were left out to fit GitHub's size limit."


def sections(triage: Triage) -> dict[str, str]:
    """By topic, in the order shown. Empty where there is nothing to say."""
    if private_jobs(triage.history.runs):
        triage = _without_private_detail(triage)
    return {
        "cause": cause_section(triage),
        "other-errors": other_errors_section(triage),
        "links": unread_links_section(triage),
        "duplicates": relatives_section(triage.relatives, triage.rules.duplicates.max_listed),
        "results": results_section(triage),
        "names": names_section(triage),
        "suspects": suspects_section(triage.blame, triage.repository, triage.rules),
        "bisect": _bisect_section(triage),
        "fixes": fixes_section(triage.fixes, triage.targets),
        "status": status_section(triage),
        "flaky-twins": flaky_twins_section(triage.flaky_twins),
        "workflows": workflows_section(triage),
        "overrides": overrides_section(triage.overrides),
        "rules": rules_section(triage),
        "history": history_section(triage),
        "details": details_section(triage),
    }


def triage_comment(triage: Triage, parts: Mapping[str, str] | None = None) -> str:
    """`parts` are its sections, if the caller has them."""
    parts = dict(parts or sections(triage))
    if _size(_join(parts)) > MAX_BYTES:
        parts["results"] = results_section(triage, max_rows=3)
        parts["details"] = details_section(triage, max_trace=1000)
        parts["history"], parts["shortened"] = "", SHORTENED
    # Only whole sections go, so no fence or table is left open.
    while _size(_join(parts)) > MAX_BYTES:
        del parts[max(parts, key=lambda topic: _size(parts[topic]))]
    filed = issue_marker(FILED, sorted(triage.filed_for)) if triage.filed_for else ""
    return _join(parts | {"filed": filed})


def workflows_section(triage: Triage) -> str:
    """The notes and mentions are the project's own, so they are live Markdown."""
    mentions = triage.workflows.mentions
    return "\n\n".join((*triage.workflows.notes, *[f"cc {' '.join(mentions)}"] * bool(mentions)))


def rules_section(triage: Triage) -> str:
    if not triage.rules_problems:
        return ""
    problems = "\n".join(triage.rules_problems[:MAX_PROBLEMS])
    lead = "**The rules file has errors,** so it is not in force:"
    return f"{lead}\n\n{escape.fence(problems, limit=3000)}"


def _bisect_section(triage: Triage) -> str:
    """A finished search for the earlier error would go on naming its culprit."""
    search = triage.bisection.search
    if search and search.ending and triage.other_errors.everywhere:
        new = {key for each in triage.other_errors.found for key in each.first.root_causes}
        if new.isdisjoint(search.subject.signatures):
            return ""
    return bisect_section(triage.bisection, triage.blame, triage.repository, triage.rules)


def _without_private_detail(triage: Triage) -> Triage:
    """The kind of failure, and the jobs' names that a bisect stored while they were public."""
    blame, search = triage.blame, triage.bisection.search
    if blame.no_suspect is NoSuspect.INFRASTRUCTURE:
        blame = replace(blame, no_suspect=NoSuspect.WEAK)
    if search:
        steps = tuple(
            replace(step, releases=step.releases and replace(step.releases, names=()))
            for step in search.steps
        )
        detail = "" if search.ending is Ending.REFUSED else search.detail
        search = replace(search, steps=steps, detail=detail)
    return replace(triage, blame=blame, bisection=replace(triage.bisection, search=search))


def _join(parts: dict[str, str]) -> str:
    return "\n\n".join(filter(None, parts.values()))


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
