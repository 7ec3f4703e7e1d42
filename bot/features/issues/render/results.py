"""The table of tests, with their recent results on main. `recalled.py` reads it back."""

from collections.abc import Iterator, Sequence

from bot.features.issues.folds import Fold, folds_of
from bot.features.issues.render import phrases
from bot.features.issues.render.links import TEST_ENGINE, links_of, reported_pages
from bot.features.issues.triage import Triage
from bot.features.suspects.render import commit_link
from bot.history.model.observations import Mark
from bot.history.model.onset import Onset
from bot.history.model.visibility import visible_mark
from bot.markdown import escape, words

MAX_ROWS, MAX_RESULTS = 15, 8
ROUTINE_HOURS = 6
RESULTS_HEADING, LINKS_HEADING = "On main, newest last", "Links"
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


def results_section(triage: Triage, max_rows: int = MAX_ROWS) -> str:
    folds, onset = folds_of(triage), phrases.onset(triage)
    shown, rest = furthest_first(folds)[:max_rows], len(folds) - max_rows
    marks = {visible_mark(seen) for fold in shown for seen in fold.recent[-MAX_RESULTS:]}
    pages = reported_pages(triage)
    parts = (
        _since(triage, onset) if onset else "",
        words.table(_columns(triage, shown)),
        f"… and {rest} more." if rest > 0 else "",
        " · ".join(f"{s} {text}" for mark, (s, text) in SYMBOLS.items() if text and mark in marks),
        _as_of(folds, onset),
        f"The report links {TEST_ENGINE}: {' · '.join(pages)}" if pages else "",
    )
    return "\n\n".join(filter(None, parts))


def furthest_first(folds: Sequence[Fold]) -> list[Fold]:
    """So a table that is cut short still shows what keeps the issue open."""
    return sorted(
        folds, key=lambda fold: (fold.lead.progress.enough, bool(fold.lead.progress.passes))
    )


def _since(triage: Triage, onset: Onset) -> str:
    """The commit dates the failure. It need not be the cause, so it does not follow "since"."""
    commit = commit_link(triage.repository, onset.first.run.build.sha)
    lead = "Failing since" if onset.after_a_pass else "Failing since at least"
    return f"**{lead}** {words.moment(onset.first.at)}, when CI ran on {commit}."


def _columns(triage: Triage, folds: Sequence[Fold]) -> dict[str, list[str]]:
    passes = [f"{len(fold.lead.progress.passes)} of {fold.lead.progress.needed}" for fold in folds]
    return {
        "Test": [_test(triage, fold) for fold in folds],
        "Job": [_job(triage, fold) for fold in folds],
        RESULTS_HEADING: [_strip(fold) for fold in folds],
        "Passes": passes if len(set(passes)) > 1 else [""] * len(folds),
        LINKS_HEADING: list(_links(triage, folds)),
    }


def _as_of(folds: Sequence[Fold], onset: Onset | None) -> str:
    """This keeps the comment true while an edit waits."""
    results = (seen for fold in folds for seen in fold.recent)
    newest = max(results, key=lambda seen: seen.order, default=None)
    if newest is None:
        return ""
    commit = escape.code(newest.run.build.sha[:7])
    if onset and onset.first.position == newest.position:
        commit = "that commit"
    return (
        f"Results are as of {commit}. This comment is updated when they change, "
        f"and every {ROUTINE_HOURS} hours while they repeat."
    )


def _test(triage: Triage, fold: Fold) -> str:
    row = fold.lead
    if row.test is None:
        return ""
    name = escape.code(row.test.id, words.MAX_NAME)
    if row.cases > 1:
        name += f" ({row.cases} cases)"
    tracked = row.progress.series.test
    if tracked and (file := triage.history.renamed.get(tracked)):
        name += f" (now in {escape.code(file, words.MAX_NAME)})"
    return name + phrases.more_tests(fold)


def _job(triage: Triage, fold: Fold) -> str:
    if fold.lead.progress.series.job_name:
        return phrases.jobs(triage, fold.legs)
    return words.listing([escape.code(job, words.MAX_NAME) for job in triage.targets.seen_in], 2)


def _strip(fold: Fold) -> str:
    recent = fold.recent[-MAX_RESULTS:]
    return " ".join(
        escape.link(SYMBOLS[visible_mark(seen)][0], seen.run.job.url) for seen in recent
    )


def _links(triage: Triage, folds: Sequence[Fold]) -> Iterator[str]:
    """A page that several rows share is linked in the first."""
    linked: set[str] = set()
    for fold in folds:
        links = {url: label for url, label in links_of(triage, fold).items() if url not in linked}
        linked.update(links)
        yield " · ".join(escape.link(label, url) for url, label in links.items())
