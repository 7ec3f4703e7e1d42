"""Why a green run is no pass, and what would let the bot tell, or tell sooner."""

from bot.features.issues.render import phrases
from bot.features.issues.triage import Triage
from bot.history.model.observations import Observation, Unproven, results_for
from bot.history.model.places import failed_places
from bot.history.model.series import Series
from bot.markdown import escape
from bot.markdown.words import MAX_NAME, listing
from bot.model import Trigger
from bot.parsing.languages import RUNNERS
from bot.parsing.languages.language import Runner

UNPROVEN = {
    Unproven.LIMIT: "it goes past the limit of {limit}",
    Unproven.NO_FAILURE: "the test has not been seen to run there",
    Unproven.NOT_FOUND: "its definition could not be found or parsed in the source",
    Unproven.SOURCE: "the source does not show that it always runs",
    Unproven.DEFINITION: "its marks or parameters have changed since it failed",
    Unproven.COMMAND: "the step's command or variables have changed since it failed",
    Unproven.CONFIGURATION: "the runner's configuration has changed since it failed",
    Unproven.CHOICE: "the job picks its tests or their parameters anew each time",
    Unproven.TOTALS: "the totals do not show that the same tests ran",
}
_TRIGGERS = {Trigger.PUSH: "on a push", Trigger.SCHEDULE: "in a scheduled run"}


def why_unproven(seen: Observation | None) -> str:
    if seen is None or seen.unproven is None:
        return ""
    return f": {UNPROVEN[seen.unproven].format(limit=max(run.layout.limit for run in seen.shards))}"


def where_it_failed(series: Series, seen: Observation | None) -> str:
    """The part of the place that the latest run lacks, as far as it may be quoted."""
    failure = next((each for each in series.failures[::-1] if each.own), None)
    if failure is None or seen is None or not failure.run.build.disclosable:
        return ""
    trigger = failure.run.build.trigger
    if trigger is not seen.run.build.trigger and trigger in _TRIGGERS:
        return f", {_TRIGGERS[trigger]}"
    sites = (each.site for each in failed_places(series.test, failure, ())) if series.test else ()
    site = next(filter(None, sites), None)
    if site is None or not (site.place.environment or site.step.command):
        return ""
    kind = "environment" if site.place.environment else "step"
    name = site.place.environment or site.step.command.partition("\n")[0]
    return f", in the {kind} {escape.code(name, MAX_NAME)}"


def to_name_passes(series: Series, seen: Observation | None) -> str:
    if seen and seen.unproven is Unproven.LIMIT:
        return "A smaller job would show it."
    runner = _runner(series)
    if runner is None:
        return "Add `-rA` to pytest or `-v` to `go test`, or upload JUnit XML."
    if runner.name == "maven":
        return "Upload Surefire's JUnit XML as an artifact."
    flag = runner.to_name_passes
    return f"{flag}, or upload JUnit XML." if flag else "Upload JUnit XML as an artifact."


def to_run_afresh(series: Series) -> str:
    if (runner := _runner(series)) and runner.to_run_afresh:
        return f"{runner.to_run_afresh}."
    return (
        "Run it without the cache: `--force` for Turborepo, `--skip-nx-cache` for Nx, "
        "`--nocache_test_results` for Bazel."
    )


def to_rerun(triage: Triage) -> str:
    """For a job that main leaves out, or runs too seldom for a streak. It names no build."""
    verdict = triage.verdict
    waiting = [row for row in verdict.progress if not row.enough]
    blocked = [row for row in waiting if row.blocked_in]
    nightly = [row for row in waiting if row.series.failing_trigger is Trigger.SCHEDULE]
    said = []
    if blocked:
        jobs = list(dict.fromkeys(phrases.job_name(triage, r.series.job_name) for r in blocked))
        kind = "scheduled" if blocked[0].blocked_in is Trigger.SCHEDULE else "push"
        said.append(
            f"**Blocked on main:** the newest {kind} build did not run {listing(jobs, 3)}, "
            "as happens behind a block step or a condition. "
            f"{phrases.command(triage, 'rerun')} asks CI to run it there."
        )
        if any(row.blocked_in is Trigger.PUSH for row in nightly):
            said.append("It last failed in a scheduled build, so it has to pass in one.")
    if verdict.flakiness and (blocked or nightly):
        many = phrases.command(triage, "rerun N")
        said.append(f"For a quicker streak, {many} runs the job up to N times.")
    return " ".join(said)


def _runner(series: Series) -> Runner | None:
    if series.test is None:
        return None
    results = (r for seen in series.failures[::-1] for r in results_for(series.test, seen.run))
    return RUNNERS.get(next((r.test.runner for r in results), series.test.runner))
