"""The fold that stands in for the test's page where there is no server."""

from collections import defaultdict

from bot.features.issues.folds import Fold, folds_of
from bot.features.issues.render import phrases
from bot.features.issues.render.results import SYMBOLS, furthest_first
from bot.features.issues.triage import Triage
from bot.features.suspects.render import commit_link
from bot.history.model.observations import Mark, Observation
from bot.history.model.visibility import visible_mark
from bot.markdown import escape, words

MAX_COMMITS, MAX_COLUMNS, MAX_RUNS = 25, 3, 3  # the last of one commit in one cell


def history_section(triage: Triage) -> str:
    if not triage.folds_history:
        return ""
    folds = [fold for fold in furthest_first(folds_of(triage)) if fold.recent][:MAX_COLUMNS]
    results = [_by_commit(fold) for fold in folds]
    commits = {position: its[0] for each in results for position, its in each.items()}
    shown = sorted(commits, reverse=True)[:MAX_COMMITS]
    if not shown:
        return ""
    columns = {
        "Commit": [commit_link(triage.repository, commits[p].run.build.sha) for p in shown],
        "Ran at": [words.moment(commits[position].at) for position in shown],
    }
    for fold, its in zip(folds, results, strict=True):
        columns[_heading(triage, fold)] = [_cell(its.get(position, [])) for position in shown]
    summary = "<details><summary>History on main, newest first</summary>"
    return "\n\n".join((summary, words.table(columns), "</details>"))


def _by_commit(fold: Fold) -> dict[int, list[Observation]]:
    """Further back than the fold's recent results, its first row stands for it."""
    found = defaultdict(list)
    ended = (s for s in fold.legs[0].observations if s.mark not in (Mark.RUNNING, Mark.UNKNOWN))
    earlier = (seen for seen in ended if seen.position < fold.recent[0].position)
    for seen in (*earlier, *fold.recent):
        found[seen.position].append(seen)
    return found


def _heading(triage: Triage, fold: Fold) -> str:
    test, jobs = fold.lead.test, phrases.jobs(triage, fold.legs)
    return f"{escape.code(test.id, words.MAX_NAME)} in {jobs}" if test else jobs


def _cell(results: list[Observation]) -> str:
    return " ".join(
        escape.link(SYMBOLS[visible_mark(seen)][0], seen.run.job.url)
        for seen in results[-MAX_RUNS:]
    )
