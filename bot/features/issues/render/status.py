"""How far the issue is from closing, or exactly why it cannot close."""

from dataclasses import replace

from bot.features.issues.evidence import whole_function
from bot.features.issues.folds import fold_obstacles
from bot.features.issues.render import advice, phrases
from bot.features.issues.rows import furthest_behind, rows_of
from bot.features.issues.triage import Triage
from bot.features.issues.verdict.result import Obstacle, Progress, State, Why
from bot.features.reruns.render import series_line
from bot.history.model.flakiness import Flakiness
from bot.history.model.observations import Mark
from bot.history.model.visibility import private_jobs, visible_mark
from bot.markdown import escape, words

MAX_REASONS, MAX_CITED = 6, 3
# While one of these holds, no number of passes closes the issue.
STOPS = frozenset(
    {
        Why.NOTHING_TRACKED,
        Why.AMBIGUOUS,
        Why.WHICH_TEST,
        Why.DELETED,
        Why.JOB_UNSEEN,
        Why.NOT_ON_MAIN,
        Why.WITHHELD_TESTS,
        Why.HELD,
        Why.REOPENED,
        Why.CLOSING_OFF,
        Why.RULES_BROKEN,
    }
)
WHY_A_STREAK = {
    Flakiness.DECLARED: "counts as flaky because it is marked as flaky",
    Flakiness.RETRY: "counts as flaky because it passed on a retry",
    Flakiness.RECURRED: "counts as flaky because it failed, passed and failed again with one cause",
    Flakiness.ENVIRONMENT: "comes and goes with the machines or with many other tests",
}
RELAPSED = "counts as flaky because it failed again after closing"
REASONS = {
    Why.NOTHING_TRACKED: "No failing test or job is named. Add the test to the report, link the "
    "failed job, or comment {track}.",
    Why.AMBIGUOUS: "{test} fits several files{places}. Say which test it is with {track}, and "
    "drop the short name with {untrack}.",
    Why.WHICH_TEST: "{test} fits several tests ({fits}). Say which it is with {track}.",
    Why.DELETED: "{test} was deleted from main, so it cannot pass. Close this issue if that was "
    "intended, or name its successor with {track}.",
    Why.JOB_GONE: "The job {job} is gone from the pipeline. Stop waiting for it with "
    "{untrack_job}.",
    Why.JOB_UNSEEN: "The report names the job {job}, which has not been seen on main, and passes "
    "in other jobs say nothing of it. Stop waiting for it with {untrack_job}.",
    Why.NOT_RUN_LATELY: "Main has built for {days} days without running {subject}.",
    Why.NOT_ON_MAIN: "It is not failing on main: the linked failure was on another branch.",
    Why.HELD: "It is on hold{holder}. Comment {unhold} to let it close.",
    Why.REOPENED: "A person reopened it, so passes count again only after a new failure on main.",
    Why.FIX_NOT_MERGED: "The fix, PR {fix}, is not on main yet. Only commits with it count.",
    Why.CLOSING_OFF: "Closing is turned off in the rules.",
    Why.RULES_BROKEN: "The rules file has never been valid, so nothing closes until it is mended.",
    Why.NEVER_SEEN: "No result on main has been seen for {subject} yet.",
    Why.UNNAMED_PASSES: "The job is green, but its log does not show that {subject} "
    "passed{unproven}. {name_passes}",
    Why.SKIPPED: "The latest run skipped or xfailed {subject}, which is not a pass.",
    Why.ABSENT: "The latest log lists what ran, and {subject} is not among it.",
    Why.ELSEWHERE: "The latest run did not run {subject} where it failed{place}. Passes "
    "elsewhere do not count: if that place is gone for good, close this issue.",
    Why.REPLAYED: "The latest pass of {subject} was replayed from a cache, which does not count. "
    "{run_afresh}",
    Why.INVERTED: "Since it failed, {subject} has been marked as expected to fail, so its tick is "
    "not a pass.",
    Why.RETRIED: "The latest run retries failed tests, and does not show that {subject} passed at "
    "its first try. Turn retries off, or have the log name the tests that it retries.",
    Why.STEP_SKIPPED: "The job {job} is green, but the step that failed was skipped, cut or "
    "told to ignore its failure.",
    Why.STEP_FAILS: "The job {job} is green, but the step that failed still fails.",
    Why.CRASHED: "The latest run crashed or could not collect {subject}, which restarts the count.",
    Why.WITHHELD: "The latest run shows no pass of {subject}. Its pipeline is private, so only "
    "its log says why.",
    Why.WITHHELD_TESTS: "The tests that failed in the linked private log have not passed often "
    "enough. To wait for something else, name it with {track}.",
    Why.LOG_UNREAD: "A job that runs {test} has failed, and its log has not been read yet.",
    Why.LOG_LOST: "A job that runs {test} has failed, and its log has expired or cannot be read. "
    "That restarts the count.",
    Why.DOUBTFUL: "The latest run of {subject} may have failed, which restarts the count. It "
    "cannot be read, or was either cancelled or out of time: the App's `checks: read` tells which.",
    Why.INCOMPLETE: "Some CI results have not been read yet. Nothing closes until they are.",
    Why.STORM: "Many issues were closed within the hour, so this one waits its turn.",
}


def status_section(triage: Triage) -> str:
    reruns = series_line(triage.reruns, triage.history)
    return "\n\n".join(filter(None, (_standing(triage), advice.to_rerun(triage), reruns)))


def _standing(triage: Triage) -> str:
    verdict = triage.verdict
    obstacles = _informative(triage)
    reasons = list(dict.fromkeys(_reason(triage, *legs) for legs in fold_obstacles(obstacles)))
    stopped = any(each.why in STOPS for each in verdict.obstacles)
    lead = ["**Stays open.**"] if stopped else []
    if verdict.progress:
        lead += _progress(triage, furthest_behind(verdict.progress), stopped)
    if unseen := _nothing_seen(triage, obstacles):
        return " ".join((*lead, unseen))
    if len(reasons) == 1 and stopped:
        return " ".join((lead[0], *reasons, *lead[1:]))
    return "\n".join(filter(None, (" ".join(lead), words.bullets(reasons, MAX_REASONS))))


def _informative(triage: Triage) -> list[Obstacle]:
    """What stops it for good comes first, and says more than that a test has not been seen."""
    obstacles = sorted(triage.verdict.obstacles, key=lambda each: each.why not in STOPS)
    explained = any(each.why in (Why.AMBIGUOUS, Why.NOT_ON_MAIN) for each in obstacles)
    obstacles = [each for each in obstacles if not (explained and each.why is Why.NEVER_SEEN)]
    alike: dict[object, list[Obstacle]] = {}
    for each in obstacles:
        series = each.series
        key = series and (series.test and whole_function(series.test), series.job_name)
        alike.setdefault((each.why, key), []).append(each)
    return [_for_all_cases(group) for group in alike.values()]


def _for_all_cases(group: list[Obstacle]) -> Obstacle:
    first = group[0]
    if len(group) == 1 or first.series is None or first.series.test is None:
        return first
    return replace(first, series=replace(first.series, test=whole_function(first.series.test)))


def _nothing_seen(triage: Triage, obstacles: list[Obstacle]) -> str | None:
    """One sentence, where the table has already named them all."""
    rows = rows_of(triage.verdict)
    if len(obstacles) != len(rows) or any(each.why is not Why.NEVER_SEEN for each in obstacles):
        return None
    unseen = f"No result on main has been seen for {'it' if len(rows) == 1 else 'them'} yet."
    series = rows[0].progress.series
    if series.test and triage.history.last_build_at:
        return f"{unseen} Its log may name no passes. {advice.to_name_passes(series, None)}"
    return unseen


def _progress(triage: Triage, row: Progress, stopped: bool) -> list[str]:
    verdict = triage.verdict
    needed = words.plural(row.needed, "pass", "passes")
    each = " of each" if len(rows_of(verdict)) > 1 else ""
    cited = ", ".join(phrases.run_links(row.passes)[-MAX_CITED:])
    count = f"{len(row.passes)} so far ({cited})" if row.passes else "none so far"
    if stopped:
        said = [f"Passes on main: {len(row.passes)} of {row.needed} ({cited})."] * bool(cited)
    elif verdict.state is State.PASSING:
        passes = words.plural(len(row.passes), "pass", "passes")
        said = [f"**Passing on main:** {passes}{each} ({cited})."]
    else:
        said = [f"**Closes after {needed}{each} on main:** {count}."]
        if row.quiet_at and all(other.enough or other.quiet_at for other in verdict.progress):
            at = max(other.quiet_at for other in verdict.progress if other.quiet_at)
            said.append(f"It also closes if nothing newer has run by {words.moment(at)}.")
        if row.since_report:
            said.append(SINCE_REPORT)
    if any(
        visible_mark(seen) is Mark.INFERRED for other in verdict.progress for seen in other.passes
    ):
        said.append(INFERRED)
    if verdict.flakiness:
        because = WHY_A_STREAK[verdict.shown or verdict.flakiness]
        if triage.relapsed and verdict.flakiness is Flakiness.DECLARED:
            because = RELAPSED
        said.append(f"It {because}, so it needs a long streak.")
    return said


SINCE_REPORT = (
    "The bot has not seen it failing on main at the time of the report, so it counts only passes "
    "on commits that landed later."
)
INFERRED = (
    "The log names no passing tests, so a pass was inferred: the test's file or suite ran "
    "green, and nothing that selects the test has changed."
)


def _reason(triage: Triage, obstacle: Obstacle, *alike: Obstacle) -> str:
    series, overrides = obstacle.series, triage.overrides
    places = [escape.code(place, words.MAX_NAME) for place in obstacle.places]
    label = triage.job_label(series.job_name) if series and series.job_name else None
    legs = [each.series for each in alike if each.series]
    subject = phrases.subject(triage, series, *legs) if series else ""
    return REASONS[obstacle.why].format(
        subject=subject,
        test=escape.code(series.test.id, words.MAX_NAME) if series and series.test else subject,
        job=phrases.job_name(triage, series.job_name) if series else "",
        places="" if private_jobs(triage.history.runs) else f" ({words.listing(places, 3)})",
        fits=words.listing(places, 3),
        unproven=advice.why_unproven(obstacle.seen),
        place=advice.where_it_failed(series, obstacle.seen) if series else "",
        name_passes=advice.to_name_passes(series, obstacle.seen) if series else "",
        run_afresh=advice.to_run_afresh(series) if series else "",
        days=triage.rules.close.not_running_days,
        fix=overrides.fixed_by.value if overrides.fixed_by else "",
        holder="" if overrides.hold else " by a workflow in the rules",
        track=phrases.command(triage, "track TEST"),
        untrack=phrases.command(triage, "untrack TEST"),
        untrack_job=phrases.command(triage, f"untrack job {label or 'NAME'}"),
        unhold=phrases.command(triage, "unhold"),
    )
