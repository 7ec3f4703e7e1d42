"""Takes the results of runs into a search: main's own, people's re-runs, and its probes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.features.bisect.search import Search, Step
from bot.features.suspects.trials import Finding, Trial, is_pending, trials
from bot.history.model.observations import finish_time
from bot.history.model.series import Results
from bot.model import History, Run


def with_results(
    search: Search, results: Results, history: History, probes: Iterable[Run] = ()
) -> Search:
    """`probes` are runs of the awaited one that the history does not hold."""
    subject, shas = search.subject, {each.sha for each in search.commits}
    own = (s for s in results.series if (s.test, s.job) == (subject.test, subject.job))
    failures = [seen for series in own for seen in series.failures if subject.is_shown_by(seen)]
    runs = [run for run in (*history.runs, *probes) if run.job.key == subject.job]
    found = trials(subject, failures[-1] if failures else None, runs)
    steps, awaited = [step for step in search.steps if step.finding], search.awaited
    places = {step.url: place for place, step in enumerate(steps)}
    busy = awaited and any(_answers(run, awaited) and is_pending(subject, run) for run in runs)
    found.sort(key=lambda each: finish_time(each.run))
    for trial in (each for each in found if each.run.build.sha in shas):
        if (place := places.get(trial.run.job.url)) is not None:
            steps[place] = _told(steps[place], trial, search)
        elif not (awaited and _answers(trial.run, awaited)):
            steps.append(_told(Step(trial.run.build.sha), trial, search))
        elif not busy:
            steps.append(_told(awaited, trial, search))
            awaited = None
    end = max((run.position for run in history.runs if run.build.sha in shas), default=None)
    later = (each for each in found if each.run.build.sha not in shas)
    repeats = sum(
        end is not None and each.run.position > end and each.finding is Finding.BAD
        for each in later
    )
    return replace(
        search, steps=(*_like_for_like(steps), *filter(None, [awaited])), repeats=repeats
    )


def _answers(run: Run, step: Step) -> bool:
    return run.build.ref == step.build and run.job.id not in step.earlier


def _told(step: Step, trial: Trial, search: Search) -> Step:
    run, usual = trial.run, search.subject.trigger
    apart = run.bisecting and usual is not None and run.build.trigger is not usual
    told = Step(step.sha, trial.finding, run.job.url, trial.fresh, apart, step.probe)
    return replace(told, passed_in=step.passed_in, failed_in=step.failed_in)


def _like_for_like(steps: Sequence[Step]) -> Iterator[Step]:
    """A probe has not passed if it left out the job or step in which other probes fail."""
    failing = {place for step in steps if step.finding is Finding.BAD for place in step.failed_in}
    for step in steps:
        aside = failing and step.passed_in and failing.isdisjoint(step.passed_in)
        idle = aside and step.finding is Finding.GOOD
        yield replace(step, finding=Finding.NO_VERDICT) if idle else step
