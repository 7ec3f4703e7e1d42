"""The passes that a closing note cites."""

from collections.abc import Sequence

from bot.features.issues.folds import Fold, fold
from bot.features.issues.render import phrases
from bot.features.issues.rows import Row, rows_of
from bot.features.issues.triage import Triage
from bot.markdown import escape, words

MAX_CITED, MAX_SUBJECTS = 10, 5


def evidence_lines(triage: Triage) -> list[str]:
    """One line for all that passed on the same commits."""
    alike: dict[tuple[int, ...], list[Fold]] = {}
    for each in fold(rows_of(triage.verdict), _commits):
        alike.setdefault(_commits(each.lead), []).append(each)
    return [_line(triage, folds) for folds in alike.values()]


def _commits(row: Row) -> tuple[int, ...]:
    return tuple(seen.position for seen in row.progress.passes)


def _line(triage: Triage, folds: Sequence[Fold]) -> str:
    passes = folds[0].lead.progress.passes
    line = f"Passed on {words.listing(phrases.run_links(passes), MAX_CITED)}"
    failures = (seen for each in folds for seen in each.failures)
    if last := max(failures, key=lambda seen: seen.order, default=None):
        if last.position in _commits(folds[0].lead):
            line += f", after last failing in {escape.link('an earlier run', last.run.job.url)}"
        else:
            line += f", after last failing on {phrases.run_link(last)}"
    return f"{line}: {words.listing([_subject(triage, each) for each in folds], MAX_SUBJECTS)}"


def _subject(triage: Triage, each: Fold) -> str:
    cases = each.lead.cases - 1
    others = f" and {words.plural(cases, 'other case')}" if cases else ""
    return phrases.subject(triage, *each.legs, others=phrases.more_tests(each) or others)
