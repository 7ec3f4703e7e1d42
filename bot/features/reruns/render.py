"""The replies to `rerun N`, and the status's line on the series."""

from dataclasses import replace

from bot.features.bisect.snapshot import Spent
from bot.features.commands.definitions import Verb, usage
from bot.features.commands.render import why_not_started
from bot.features.commands.rerun_series import Ending, RerunSeries
from bot.features.reruns.snapshot import Futility, Need, Rerunnable
from bot.history.model.visibility import private_jobs, quotable
from bot.markdown import escape
from bot.markdown.words import MAX_NAME, listing, plural
from bot.model import History
from bot.rules import Rules

NOTHING_TO_CANCEL = "No reruns are under way."
_STOPPED = {
    Ending.DONE: "it has run that often since the command.",
    Ending.ENOUGH: "it has passed often enough.",
    Ending.FAILED: "it has failed on main since the command, which restarts the count.",
    Ending.CLOSED: "the issue was closed.",
    Ending.CANCELLED: "{name} cancelled them.",
    Ending.JOB_CANCELLED: "a run was cancelled.",
    Ending.NO_JOB: "no build of main is known in which to run the job.",
    Ending.NO_RESULTS: "two in a row did not start, or showed no pass.",
    Ending.TIMED_OUT: "a build took too long to finish or to be read.",
    Ending.BUDGET: "the rules' `bisect.runs_per_issue` or `runs_per_day` leaves no run for this "
    "issue.",
    Ending.FORBIDDEN: "the bot lacks the {name} permission.",
    Ending.REFUSED: "CI refused to start the job{why}.",
    Ending.NO_RETRY: "Buildkite retries a job that has passed only if its step has "
    "`retry.manual.permit_on_passed`.",
}
_FUTILE = {
    Futility.NO_FIX: "Passes on {commit} do not count, as it lacks the fix.",
    Futility.FAILED_THERE: "It has failed on {commit}, so passes there show that it is flaky, not "
    "that it is fixed: they make no streak.",
    Futility.BEFORE_REPORT: "Passes on {commit} do not count, as it is older than the report.",
    Futility.NOT_FLAKY: "It does not count as flaky, so runs on {commit} make one pass at most.",
}


def series_line(series: RerunSeries | None, history: History) -> str:
    """It stays true on a closed issue, whose comment is not written anew."""
    if series is None:
        return ""
    count = f"{len(series.attempts)} of up to {series.limit} started"
    line = f"**Reruns:** {count}, as {escape.code(series.by, 60)} asked."
    if series.ending in (None, Ending.DONE):
        return line
    return f"{line} Stopped: {_why_stopped(series, history)}"


def begun(series: RerunSeries, wanted: int, issue: Rerunnable, spent: Spent) -> str:
    """`wanted` is how many runs it would take without a budget."""
    needs, budget = issue.needs, issue.rules.bisect
    jobs = listing(list(dict.fromkeys(map(_name, needs))), 3)
    said = [f"Starting up to {plural(series.limit, 'run')} of {jobs}, one after another."]
    if wanted > series.times:
        said.append(f"That is at most {series.times} for each job or shard.")
    if series.limit < wanted:
        said.append(
            f"It is fewer than {wanted} because `bisect.runs_per_issue` is "
            f"{budget.runs_per_issue}, and this issue has used {len(spent.probes)}."
        )
    if (today := max(0, budget.runs_per_day - len(spent.today))) < series.limit:
        said.append(f"`bisect.runs_per_day` allows {today} of them now, and the rest will wait.")
    futile = [
        _FUTILE[need.futility].format(commit=escape.code(need.shards[0].build.sha[:7]))
        for need in needs
        if need.futility
    ]
    said += list(dict.fromkeys(futile))[:3]
    if not futile and (lacking := max(need.passes for need in needs)) < series.times:
        more = plural(lacking, "more pass", "more passes")
        said.append(f"They end sooner with {more}, as no more are needed.")
    said.append(f"A failure stops them, as does {_cancel(issue.rules)}.")
    return " ".join(said)


def not_begun(series: RerunSeries, issue: Rerunnable) -> str:
    return f"Nothing was started: {_why_stopped(series, issue.history)}"


def already_running(series: RerunSeries, rules: Rules) -> str:
    count = f"{len(series.attempts)} of up to {series.limit}"
    return f"Reruns are under way: {count} have started. To ask anew, first say {_cancel(rules)}."


def _name(need: Need) -> str:
    run = need.shards[0]
    name = escape.code(run.job.key.name, MAX_NAME) if quotable([run]) else "a private job"
    return escape.link(name, run.build.url)


def _cancel(rules: Rules) -> str:
    return usage(Verb.RERUN_CANCEL, rules.commands.prefix)


def _why_stopped(series: RerunSeries, history: History) -> str:
    """A pipeline may have turned private since its names were stored."""
    private = bool(private_jobs(history.runs))
    if releases := series.releases:
        return why_not_started(replace(releases, names=()) if private else releases)
    assert series.ending
    why = "" if private else f": {escape.text(series.detail, 200).rstrip('.')}"
    return _STOPPED[series.ending].format(name=escape.code(series.detail, 60), why=why)
