"""The notes that go with a close, a reopening, and a fix that only skips the test."""

from collections.abc import Sequence

from bot.features.fixes.render import fixed_by, subject_of
from bot.features.issues.render import phrases
from bot.features.issues.render.passes import evidence_lines
from bot.features.issues.render.status import INFERRED
from bot.features.issues.triage import Triage
from bot.features.issues.verdict.relapse import FixTrial, Relapse
from bot.history.model.observations import Mark, Observation
from bot.history.model.series import Series
from bot.history.model.visibility import visible_mark
from bot.markdown import words
from bot.writes.plan import Transition

MAX_ROWS = 10


def note(triage: Triage) -> str:
    """Empty when the state stays, or changes on someone's command."""
    if triage.transition is Transition.CLOSE:
        return _closing(triage)
    return _reopening(triage, triage.relapse) if triage.relapse else ""


def skipped_note(triage: Triage, skipped: Sequence[tuple[Series, Observation]]) -> str:
    """Empty where only a private log shows it."""
    lines = [
        f"Skipped or xfailed on {phrases.run_link(seen)}: {phrases.subject(triage, series)}"
        for series, seen in skipped
        if visible_mark(seen) is not Mark.WITHHELD
    ]
    if not lines:
        return ""
    return (
        "**The fix only skipped the test,** so it has not passed on main.\n"
        f"{words.bullets(lines, MAX_ROWS)}\n\n"
        "If that is not meant to last, reopen this issue."
    )


def trial_note(triage: Triage, trial: FixTrial) -> str:
    """How the fix that closed an issue has fared on main."""
    if any(visible_mark(seen) is not Mark.WITHHELD for _, seen in trial.skipped):
        skipped = "a test" if len(triage.targets.tests) > 1 else "the test"
        return f"⚠️ **It only skipped {skipped},** which has not passed on main."
    subject, several = subject_of(triage.targets)
    if trial.passed:
        return f"**Verified on main:** the {subject} passed on {phrases.run_link(trial.passed)}."
    return f"The {subject} {'have' if several else 'has'} yet to pass on main."


def _closing(triage: Triage) -> str:
    progress, lines = triage.verdict.progress, evidence_lines(triage)
    parts = ["**Closing: this passes on main.**\n" + words.bullets(lines, MAX_ROWS)]
    failures = (seen.position for row in progress for seen in row.series.failures if seen.own)
    if fixes := fixed_by(triage.fixes, max(failures, default=None)):
        parts.append(fixes)
    if any(len(row.passes) < row.needed for row in progress):
        hours = words.plural(triage.rules.close.quiet_hours or 0, "hour")
        parts.append(f"That pass is still the newest result after {hours}.")
    if any(visible_mark(seen) is Mark.INFERRED for row in progress for seen in row.passes):
        parts.append(INFERRED)
    parts.append("If this is wrong, reopen it: it then stays open until it has failed again.")
    return "\n\n".join(parts)


def _reopening(triage: Triage, relapse: Relapse) -> str:
    lead = "**Reopening: it failed again on main**"
    if relapse.unfixed:
        lead = "**Reopening: a commit that contains the fix still fails on main**"
    return (
        f"{lead} with the same cause, on "
        f"{phrases.run_link(relapse.failure)}: {phrases.subject(triage, relapse.series)}\n\n"
        "The bot reopens an issue only once."
    )
