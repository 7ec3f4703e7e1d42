"""Chooses the root causes among the errors in a log. docs/reports.md has the main rules."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from bot.model import Cause, Outcome, Project, TestId
from bot.parsing.assertions import checking_frames, is_assertion
from bot.parsing.chains import classifier, root_of
from bot.parsing.findings import Certainty, Findings, LoggedError, links
from bot.parsing.frames import own_packages
from bot.redaction import redact
from bot.rules import Rules

MAX_CAUSES = 50
_VOLATILE = re.compile(r"0x[0-9a-fA-F]+|\b[0-9a-f]{12,}\b|(?<![A-Za-z\d])\d+(?:\.\d+)*")
_LEAST_ECHO = 16  # characters of a message that another must quote to count as repeating it
_MAX_COMPARED = 200  # the search for echoes is quadratic
_ABORTS = re.compile(r"terminate called after|Check failed: |double free or corruption")
_ABORT_REACH = 60  # lines; a C++ backtrace may stand between the reason and the dump


@dataclass(slots=True, eq=False)
class CauseCandidate:
    cause: Cause
    certainty: Certainty
    line: int
    tests: dict[TestId, None]
    fatal: bool = False  # it ended a process, or another process passed it on
    brief: bool = False
    reported_as: str | None = None
    headlines: list[tuple[str | None, str]] = field(default_factory=list)  # its own comes first

    @property
    def text(self) -> str:
        return self.headlines[0][1]


def candidates(
    found: Findings, failing: tuple[Outcome, ...], rules: Rules, project: Project
) -> list[CauseCandidate]:
    errors = found.errors
    frames = [frame for error in errors for link in links(error) for frame in link.frames]
    packages = own_packages(project, rules.packages, frames)
    suspect = (None, Outcome.UNFINISHED, *failing)
    kept, classified = [], classifier(rules)
    for error in errors:
        tests = dict.fromkeys(test for test in error.tests if found.results.get(test) in suspect)
        if (tests or not error.tests) and any(link.type or link.message for link in links(error)):
            root = root_of(error, classified, rules, packages, found.folder_at(error.line))
            kept.append(_candidate(error, root, tests))
    _explain_aborts(kept)
    _mark_echoes(kept)
    return kept


@lru_cache(maxsize=1024)
def headline(message: str) -> str:
    """The line that says what went wrong, without the numbers and secrets that vary."""
    first, _, rest = message.partition("\n")
    if first.endswith(":") or " validation error" in first:
        first += " " + rest.partition("\n")[0]
    return _VOLATILE.sub("#", redact(first)).strip()


def _candidate(error: LoggedError, cause: Cause, tests: dict[TestId, None]) -> CauseCandidate:
    headlines = [(cause.type, headline(cause.message))]
    headlines += [(link.type, headline(link.message)) for link in links(error)]
    return CauseCandidate(
        cause,
        error.certainty,
        error.line,
        tests,
        fatal=error.fatal,
        brief=error.brief,
        reported_as=cause.reported_as,
        headlines=headlines,
    )


def _explain_aborts(found: list[CauseCandidate]) -> None:
    """Native code says why it aborts. Python's dump then gives the place, and only "Aborted"."""
    for above, dump in pairwise(found):
        is_dump = not dump.cause.type and dump.cause.message == "Aborted"
        if not is_dump or dump.line - above.line > _ABORT_REACH or above.cause.frames:
            continue
        cause = above.cause
        if not cause.wrapper and (cause.category == "gpu" or _ABORTS.search(cause.excerpt)):
            excerpt = f"{cause.excerpt}\n{dump.cause.excerpt}"
            dump.cause = replace(cause, frames=dump.cause.frames, excerpt=excerpt)
            dump.headlines = [*above.headlines, *dump.headlines]


def _mark_echoes(found: list[CauseCandidate]) -> None:
    """An error that quotes another's message only passes it on."""
    originals: dict[str, list[CauseCandidate]] = {}
    for candidate in found:
        quoted = candidate.certainty is Certainty.FALLBACK and candidate.cause.type
        real = (candidate.certainty is Certainty.PRINTED or quoted) and not candidate.cause.wrapper
        if real and len(candidate.text) >= _LEAST_ECHO and len(originals) < _MAX_COMPARED:
            originals.setdefault(candidate.text, []).append(candidate)
    passed_on = set()
    for candidate in found:
        said = candidate.text
        for text in originals if candidate.cause.type != "AssertionError" else ():
            if said.find(text) > 0:
                candidate.cause = replace(candidate.cause, wrapper=True)
                passed_on.add(text)
    for text in passed_on:
        for original in originals[text]:
            original.fatal = True


@dataclass(slots=True)
class _Choice:
    candidate: CauseCandidate
    tests: dict[TestId, None] = field(default_factory=dict)
    reported_as: str | None = None
    tier: int = 1  # 0: it took down a process or the job; 2: no test is known to have met it


def select_causes(
    found: Findings, failing: tuple[Outcome, ...], rules: Rules, project: Project, *, pasted: bool
) -> tuple[Cause, ...]:
    """`pasted` says that a person chose these lines, so no trace in them is mere noise."""
    every = candidates(found, failing, rules, project)
    for candidate in every:
        candidate.fatal |= pasted and not candidate.tests and _is_specific(candidate)
    verdicts = [candidate for candidate in every if candidate.certainty is Certainty.VERDICT]
    printed = sorted((c for c in every if c.certainty is not Certainty.VERDICT), key=_merit)
    choices = _explain(verdicts, printed, pasted) if verdicts else _without_verdicts(printed)
    if any(not choice.candidate.cause.wrapper for choice in choices):
        choices = [c for c in choices if c.tests or not c.candidate.cause.wrapper]
    choices.sort(key=lambda c: (c.candidate.cause.wrapper, c.tier))
    return tuple(_cause(choice) for choice in _merge(choices)[:MAX_CAUSES])


def _merit(candidate: CauseCandidate) -> tuple[bool, bool, int, bool, int]:
    last_words = candidate.certainty is Certainty.LAST_WORDS
    wrapper = candidate.cause.wrapper
    return last_words, wrapper, -candidate.certainty, not candidate.fatal, candidate.line


def _is_specific(candidate: CauseCandidate) -> bool:
    """Whether it can stand as the error behind a wrapper."""
    cause = candidate.cause
    if cause.wrapper or candidate.certainty is Certainty.LAST_WORDS:
        return False
    return candidate.certainty is Certainty.PRINTED or bool(cause.type) or cause.category != "other"


def _explain(
    verdicts: list[CauseCandidate], printed: list[CauseCandidate], pasted: bool
) -> list[_Choice]:
    """Give each failed test its own error, or the one that its error is a symptom of."""
    specific = [candidate for candidate in printed if _is_specific(candidate)]
    output = _by_test(specific)
    loose = [candidate for candidate in specific if not candidate.tests]
    loose += [c for c in verdicts if not c.tests and not c.cause.wrapper]
    # An error that some test has as its own is not what hides behind another test's wrapper.
    owned = {c.headlines[0] for c in verdicts if c.tests}
    unowned = [candidate for candidate in loose if candidate.headlines[0] not in owned]
    behind: dict[
        object, CauseCandidate
    ] = {}  # a dead server fails later tests with the same wrapper
    shown = loose if pasted else []
    choices = []
    for test, own in _by_test(verdicts).items():
        for verdict in _most_specific(own):
            nearby = output.get(test) or (unowned if verdict.cause.wrapper else shown)
            root = _root_behind(verdict, nearby) if test else None
            if root is None and verdict.cause.wrapper:
                root = behind.get(verdict.headlines[0]) or (
                    None if test else next(iter(loose), None)
                )
            tests = {test: None} if test else {}
            if root is None:
                tier = 0 if verdict.cause.step else 1
                choices.append(_Choice(verdict, tests, verdict.reported_as, tier))
            else:
                behind[verdict.headlines[0]] = root
                hidden = verdict.cause.wrapper or not _repeats(verdict, root)
                choices.append(_Choice(root, tests, verdict.cause.type, tier=0 if hidden else 1))
    judged = {test for choice in choices for test in choice.tests}
    choices += [
        _Choice(own[0], {test: None}, own[0].reported_as)
        for test, own in output.items()
        if test and test not in judged
    ]
    stray = [c for c in loose if c.fatal and c.certainty is Certainty.PRINTED]
    return choices + [_Choice(c, {}, c.reported_as, tier=2) for c in _without_aftermath(stray)]


def _by_test(found: list[CauseCandidate]) -> dict[TestId | None, list[CauseCandidate]]:
    grouped = defaultdict(list)
    for candidate in found:
        for test in candidate.tests or [None]:
            grouped[test].append(candidate)
    return grouped


def _most_specific(own: list[CauseCandidate]) -> list[CauseCandidate]:
    """Of one test's errors, the full ones before the summary's, and wrappers last."""
    full = [candidate for candidate in own if not candidate.brief]
    for group in (full, own):
        if real := [candidate for candidate in group if not candidate.cause.wrapper]:
            return real if group is full or not full else full[:1]
    return (full or own)[:1]


def _root_behind(verdict: CauseCandidate, nearby: list[CauseCandidate]) -> CauseCandidate | None:
    cause = verdict.cause
    for candidate in nearby[:20]:
        if cause.wrapper:
            return candidate
        if verdict.brief and _repeats(verdict, candidate) and candidate.cause.frames:
            return candidate
        # An assertion, a timeout or a lost connection may follow from a crash elsewhere.
        symptom = cause.category in ("assertion", "timeout", "network", "connection")
        traced = candidate.certainty is Certainty.PRINTED
        if symptom and traced and candidate.fatal and not _repeats(verdict, candidate):
            return candidate
    return None


def _without_verdicts(printed: list[CauseCandidate]) -> list[_Choice]:
    if not printed:
        return []
    best = printed[0]
    if best.certainty is Certainty.FALLBACK and not (best.fatal or _is_specific(best)):
        best = next((c for c in printed if c.certainty is Certainty.PRINTED), best)
    if best.cause.wrapper or best.certainty is not Certainty.PRINTED:
        peers = [best]
    else:
        peers = _without_aftermath([c for c in printed if _merit(c)[:4] == _merit(best)[:4]])
    wrappers = [c for c in printed if c.cause.wrapper and c.cause.type and c is not best]
    hidden_by = max(wrappers, key=lambda c: c.line).cause.type if wrappers else None
    return [
        _Choice(c, dict(c.tests), c.reported_as or (hidden_by if c is best else None))
        for c in peers
    ]


def _without_aftermath(printed: list[CauseCandidate]) -> list[CauseCandidate]:
    """When one process dies, its peers time out or lose their connection."""
    real = [c for c in printed if c.cause.category not in ("timeout", "network", "connection")]
    return real or printed[:1]


def _repeats(short: CauseCandidate, full: CauseCandidate) -> bool:
    """Whether `short` is a one-line mention of `full`, or of an error that hid it."""
    kind, text = short.headlines[0]
    start = text.removesuffix("...").rstrip("#. ")
    return any(
        kind in (other_kind, None)
        and (
            other == text or (bool(start) and other.startswith(start)) or (bool(kind) and not start)
        )
        for other_kind, other in full.headlines
    )


def _merge(choices: list[_Choice]) -> list[_Choice]:
    merged: dict[object, _Choice] = {}
    for choice in choices:
        candidate = choice.candidate
        # An error that several processes print is one error, wherever each one met it.
        place = _place(candidate.cause) if candidate.certainty is Certainty.VERDICT else 0
        if (kept := merged.setdefault((candidate.headlines[0], place), choice)) is not choice:
            kept.tests.update(choice.tests)
            known = kept.candidate.headlines
            known += [line for line in candidate.headlines if line not in known and len(known) < 20]
    distinct: list[_Choice] = []
    for choice in list(merged.values())[: 4 * MAX_CAUSES]:
        twin = next((kept for kept in distinct if _same_error(kept, choice)), None)
        if twin is None:
            distinct.append(choice)
            continue
        twin.tests.update(choice.tests)
        if _detail(choice.candidate) > _detail(twin.candidate):
            twin.candidate, twin.reported_as = choice.candidate, choice.reported_as
    return distinct


def _place(cause: Cause) -> object:
    """Masked, most assertions read alike, so only their lines tell them apart."""
    site = cause.site
    lines = _lines(cause) if is_assertion(cause) else ()
    return site and (site.file, cause.path, site.function, lines)


def _lines(cause: Cause) -> tuple[int | None, ...]:
    return tuple(frame.line for frame in checking_frames(cause))


def _same_error(a: _Choice, b: _Choice) -> bool:
    short, full = sorted((a.candidate, b.candidate), key=_detail)
    if short.cause.frames:
        paths = {short.cause.path, full.cause.path} - {""}
        same_site = short.cause.site == full.cause.site and len(paths) < 2
        same_check = not is_assertion(short.cause) or _lines(short.cause) == _lines(full.cause)
        return short.headlines[0] == full.headlines[0] and same_site and same_check
    separate = a.tests and b.tests and short.cause.category == "assertion" and not short.text
    return not separate and _repeats(short, full)


def _detail(candidate: CauseCandidate) -> tuple[bool, int]:
    return bool(candidate.cause.frames), 0 if candidate.cause.frames else len(candidate.text)


def _cause(choice: _Choice) -> Cause:
    cause = choice.candidate.cause
    reported_as = choice.reported_as if choice.reported_as != cause.type else None
    return replace(cause, tests=tuple(choice.tests), reported_as=reported_as)
