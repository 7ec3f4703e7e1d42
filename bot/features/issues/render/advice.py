"""Why a green run is no pass, and what would let the bot tell."""

from bot.history.model.observations import Observation, Unproven, results_for
from bot.history.model.places import failed_places
from bot.history.model.series import Series
from bot.markdown import escape
from bot.markdown.words import MAX_NAME
from bot.model import Trigger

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
_NAME_PASSES = {
    "pytest": "Add `-rA` or `-v` to pytest",
    "unittest": "Add `-v` to unittest",
    "go": "Add `-v` to `go test`",
    "cargo": "Run `cargo test` without `-q`",
    "nextest": "Add `--status-level pass` to nextest",
    "jest": "Add `--verbose` to Jest",
    "vitest": "Add `--reporter verbose` to Vitest",
    "mocha": "Add `--reporter spec` to Mocha",
    "playwright": "Add `--reporter list` to Playwright",
    "gradle": 'Add `testLogging { events("passed", "skipped", "failed") }` to the test task',
}
_TRIGGERS = {Trigger.PUSH: "on a push", Trigger.SCHEDULE: "in a scheduled run"}
_RUN_AFRESH = {
    "go": "Add `-count=1` to `go test`.",
    "gradle": "Add `--rerun` after the test task.",
}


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
    flag = _NAME_PASSES.get(_runner(series), "Add `-rA` to pytest or `-v` to `go test`")
    if _runner(series) == "maven":
        return "Upload Surefire's JUnit XML as an artifact."
    return f"{flag}, or upload JUnit XML."


def to_run_afresh(series: Series) -> str:
    return _RUN_AFRESH.get(
        _runner(series),
        "Run it without the cache: `--force` for Turborepo, `--skip-nx-cache` for Nx, "
        "`--nocache_test_results` for Bazel.",
    )


def _runner(series: Series) -> str:
    if series.test is None:
        return ""
    results = (r for seen in series.failures[::-1] for r in results_for(series.test, seen.run))
    return next((r.test.runner for r in results), series.test.runner) or ""
