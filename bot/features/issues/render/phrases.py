"""How the parts of a comment name runs, tests, jobs and commands."""

from collections.abc import Sequence

from bot.features.issues.folds import Fold
from bot.features.issues.triage import Triage
from bot.history.model.legs import MAX_NAMED, group_legs
from bot.history.model.observations import Observation
from bot.history.model.onset import Onset, onset_of
from bot.history.model.series import Series
from bot.history.model.siblings import siblings_of
from bot.history.model.visibility import private_jobs
from bot.markdown import escape
from bot.markdown.words import MAX_NAME, listing

_PRIVATE = "a private job"


def run_link(seen: Observation) -> str:
    return escape.link(seen.run.build.sha[:7], seen.run.job.url or seen.run.build.url)


def run_links(results: Sequence[Observation]) -> list[str]:
    """Each commit once, though a schedule may have run it many times."""
    by_commit: dict[str, list[Observation]] = {}
    for seen in results:
        by_commit.setdefault(seen.run.build.sha, []).append(seen)
    return [
        run_link(its[-1]) + (f" in {len(its)} runs" if len(its) > 1 else "")
        for its in by_commit.values()
    ]


def onset(triage: Triage) -> Onset | None:
    return onset_of(each.series for each in triage.verdict.progress)


def command(triage: Triage, words: str) -> str:
    return escape.code(f"{triage.rules.commands.prefix} {words}")


def job_name(triage: Triage, name: str | None) -> str:
    if name is None:
        return ""
    label = triage.job_label(name)
    return escape.code(label, MAX_NAME) if label else _PRIVATE


def job_names(triage: Triage, legs: Sequence[Series]) -> list[str]:
    private = _private_names(triage)
    return [
        job_name(triage, name) if name in private else escape.code(name, MAX_NAME)
        for series in legs
        if (name := series.job_name)
    ]


def jobs(triage: Triage, legs: Sequence[Series]) -> str:
    """The jobs of one test's series, by matrix."""
    if len(legs) == 1:
        return job_name(triage, legs[0].job_name)
    names = {series.job_name for series in legs if series.job_name}
    private = _private_names(triage)
    if not names.isdisjoint(private):
        named = [name for name in job_names(triage, legs) if name != _PRIVATE]
        hidden = len(legs) - len(named)
        unnamed = [_PRIVATE if hidden == 1 else f"{hidden} private jobs"] * bool(hidden)
        return listing([*dict.fromkeys(named), *unnamed], MAX_NAMED)
    siblings = siblings_of(triage.history, legs)
    pipelines = {series.job and series.job.pipeline for series in legs}
    tracked = {
        series.job_name
        for each in triage.verdict.progress
        if (series := each.series).job_name and series.test == legs[0].test
        if (series.job and series.job.pipeline) in pipelines
    }
    named = []
    for group in group_legs(names, {*siblings.jobs, *filter(None, tracked)} - private):
        only = group.others <= siblings.passed and group.others.isdisjoint(tracked)
        extent = escape.text(group.extent(only=only), MAX_NAME)
        named.append(escape.code(group.name, MAX_NAME) + (extent and f" ({extent})"))
    return listing(named, MAX_NAMED)


def more_tests(fold: Fold) -> str:
    return f" and {len(fold.by_test) - 1} more tests" if len(fold.by_test) > 1 else ""


def subject(triage: Triage, *legs: Series, others: str = "") -> str:
    """What must pass, to stand in a sentence. `others` follows the test's name."""
    where = jobs(triage, legs)
    if legs[0].test is None:
        return where
    test = escape.code(legs[0].test.id, MAX_NAME) + others
    return f"{test} in {where}" if where else test


def _private_names(triage: Triage) -> set[str]:
    return {key.name for key in private_jobs(triage.history.runs, triage.linked)}
