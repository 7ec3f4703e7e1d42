"""How far a ranking may be believed, given what CI has shown and what people have said."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.features.commands.overrides import Overrides
from bot.features.suspects.blame import (
    Blame,
    Confidence,
    NoSuspect,
    Pin,
    Reason,
    Suspect,
    Window,
    WindowCommit,
    WindowKind,
    put_first,
)
from bot.features.suspects.clues import shows_failure
from bot.features.suspects.window import Span
from bot.model import Report
from bot.rules.patterns import search
from bot.rules.schema import PathHint

ADDS_TEST = Reason("it adds the test, which had not passed on main before")
GUESSES = (WindowKind.NAMED, WindowKind.RECENT)


def opinions(report: Report, overrides: Overrides, blamed_in_thread: Iterable[int]) -> Blame:
    """What people say is shown as theirs, and moves nothing in the ranking."""
    settled = {said.value for said in (*overrides.suspects, *overrides.not_suspects)}
    if overrides.fixed_by:
        settled.add(overrides.fixed_by.value)
    blamed = dict.fromkeys((*report.blamed_pulls, *blamed_in_thread))
    return Blame(
        pinned=tuple(Pin(said.value, said.by) for said in overrides.suspects),
        blamed_pulls=tuple(number for number in blamed if number not in settled),
        blamed_commits=report.blamed_commits,
    )


def hinted_paths(hints: Iterable[PathHint], jobs: Sequence[str]) -> tuple[str, ...]:
    fitting = (hint for hint in hints if any(search(hint.job, job) for job in jobs))
    return tuple(dict.fromkeys(path for hint in fitting for path in hint.paths))


def is_infrastructure(report: Report) -> bool:
    return bool(report.causes) and report.causes[0].infrastructure


def with_window(
    blame: Blame,
    span: Span,
    good: str | None,
    candidates: tuple[WindowCommit, ...],
    cleared: Collection[int],
) -> Blame:
    pulls = {each.pull for each in candidates}
    return replace(
        blame,
        window=Window(span.kind, good, candidates[-1].sha, span.uncertain),
        candidates=candidates,
        cleared=tuple(sorted(pull for pull in cleared if pull in pulls)),
        last_pass=span.green.job.url if span.green else None,
        repeated=span.repeated,
        passed_since=span.passed_at is not None,
    )


def with_ranking(
    blame: Blame, span: Span, report: Report, ranked: Sequence[Suspect], adder: str | None = None
) -> Blame:
    """`adder` is the commit that added the failing tests, if the window has it."""
    innocent = {sha for sha, fate in blame.fates.items() if fate.failed_without}
    only = _only_change(blame, ranked) if span.bounded and blame.complete else None
    excuse = blame.excuse(only.sha) if only else None
    ranked = _with_upgrades([each for each in ranked if each.sha not in innocent], blame)
    blame = replace(blame, suspects=tuple(ranked), no_suspect=None)
    # A parent that passes with an older version of what the error names proves nothing.
    alike = not any(each.named and not each.commits for each in blame.drift.differences)
    if only and span.proven and alike and not excuse:
        return blame.with_culprit(only.sha, whole_pull=True)
    if not shows_failure(report):
        return replace(blame, no_suspect=NoSuspect.NOTHING_KNOWN)
    if blame.drift.explains:
        return replace(blame, no_suspect=NoSuspect.OUTSIDE)
    is_new = any(each.sha == adder and not each.ruled_out for each in ranked)
    if adder and is_new and not span.passed_before and span.kind not in GUESSES:
        return replace(blame, suspects=put_first(ranked, adder, ADDS_TEST), new_test=True)
    if span.no_suspect:
        return replace(blame, no_suspect=span.no_suspect)
    if only and not (excuse or only.ruled_out):
        return replace(blame, suspects=(replace(ranked[0], confidence=Confidence.FIRST),))
    blame = replace(blame, suspects=tuple(_believed(each, blame, span) for each in ranked))
    return blame if blame.named else replace(blame, no_suspect=excuse or NoSuspect.WEAK)


def _with_upgrades(ranked: Sequence[Suspect], blame: Blame) -> Sequence[Suspect]:
    """One change that moves a package which the failure points at goes before all others."""
    changes = {each.sha: each.pull or each.sha for each in blame.candidates}
    moved = {changes[sha]: each for sha, each in blame.drift.suspects if not each.doubtful}
    found = [each for each in ranked if (each.pull or each.sha) in moved and not each.ruled_out]
    if len(found) != 1:
        return ranked
    it = moved[found[0].pull or found[0].sha]
    why = Reason("moves {} to {}, and the failure points at it", (it.name, it.after))
    return put_first(ranked, found[0].sha, why)


def _only_change(blame: Blame, ranked: Sequence[Suspect]) -> Suspect | None:
    changes = {each.pull or each.sha for each in blame.candidates}
    return ranked[0] if ranked and len(changes) == 1 else None


def _believed(suspect: Suspect, blame: Blame, span: Span) -> Suspect:
    """If the culprit may be outside the window or unread, only strong evidence names a change."""
    if span.kind in GUESSES and not suspect.direct:
        return replace(suspect, confidence=Confidence.WEAK)
    if blame.complete and not span.uncertain:
        return suspect
    likely = suspect.confidence is Confidence.LIKELY
    return replace(suspect, confidence=Confidence.POSSIBLE if likely else Confidence.WEAK)
