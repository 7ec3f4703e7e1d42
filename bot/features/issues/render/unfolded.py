"""The tests and jobs that the table of results does not name. `recalled.py` reads them back."""

from bot.features.issues.folds import Fold, folds_of
from bot.features.issues.render import phrases
from bot.features.issues.render.links import TEST_ENGINE, TEST_HISTORY, pages_of
from bot.features.issues.render.results import MAX_ROWS, furthest_first
from bot.features.issues.rows import Row
from bot.features.issues.triage import Triage
from bot.markdown import escape, words

TESTS, JOBS = "Tests", "Must pass in"
MAX_BYTES = 30_000  # half of a comment


def unfolded_table(triage: Triage) -> str:
    folds = furthest_first(folds_of(triage))
    folds = [fold for place, fold in enumerate(folds) if place >= MAX_ROWS or len(fold.rows) > 1]
    # The names keep the issue from closing early, so the links go first.
    for linked in (True, False):
        rows = [(_tests(triage, fold, linked), _jobs(triage, fold, linked)) for fold in folds]
        if len(fitting := _fitting(rows)) == len(rows):
            break
    table = words.table({TESTS: [row[0] for row in fitting], JOBS: [row[1] for row in fitting]})
    rest = f"… and {len(rows) - len(fitting)} more." if len(fitting) < len(rows) else ""
    return "\n\n".join(filter(None, (table, rest)))


def _fitting(rows: list[tuple[str, str]]) -> list[tuple[str, str]]:
    room, fitting = MAX_BYTES, []
    for row in rows:
        if (size := len(" | ".join(row).encode(errors="replace"))) <= room:
            room -= size
            fitting.append(row)
    return fitting


def _tests(triage: Triage, fold: Fold, linked: bool) -> str:
    return ", ".join(
        escape.link(
            escape.code(row.test.id, words.MAX_NAME), _page(triage, row) if linked else None
        )
        for row, *_ in fold.by_test
        if row.test
    )


def _page(triage: Triage, row: Row) -> str | None:
    pages = pages_of(triage, row).items()
    return next((url for url, label in pages if label in (TEST_ENGINE, TEST_HISTORY)), None)


def _jobs(triage: Triage, fold: Fold, linked: bool) -> str:
    rows = [row for row in fold.by_test[0] if row.progress.series.job_name]
    names = phrases.job_names(triage, [row.progress.series for row in rows])
    logs = [row.failures[-1].run.job.url if linked and row.failures else None for row in rows]
    return ", ".join(dict.fromkeys(map(escape.link, names, logs)))
