"""The comment's section on bisecting, and the replies to the command."""

import re

from bot.features.bisect.opening import Bisectable, Refusal
from bot.features.bisect.search import Bisection, Ending, Search, Step
from bot.features.commands.definitions import Verb, usage
from bot.features.commands.render import why_not_started
from bot.features.suspects.blame import Blame, NoSuspect, Window, WindowCommit, WindowKind
from bot.features.suspects.render import MAX_TITLE, commit_link, pull_link
from bot.features.suspects.trials import FAILING, PASSING, Finding
from bot.markdown.escape import code, fence, link, text
from bot.model import Repository
from bot.parsing.reproduce import reproduce
from bot.rules import Rules

MAX_COMMITS, MAX_RESULTS = 20, 6

NOTHING_TO_CANCEL = "No bisect is running on this issue."
RUNNING = "A bisect is already running. The bot's comment shows how far it is."

_FINDINGS = {
    None: "running",
    Finding.GOOD: "passes",
    Finding.BAD: "fails",
    Finding.FLAKY: "both fails and passes",
    Finding.OTHER_CAUSE: "skipped: fails for another cause",
    Finding.INFRASTRUCTURE: "skipped: the machine failed",
    Finding.LOST: "skipped: the run did not appear",
    Finding.OTHER_COMMIT: "skipped: its log does not show this commit checked out",
    Finding.NO_VERDICT: "skipped: the job gave no result for the test",
    Finding.NO_BUILD: "skipped: no build of it has the job",
    Finding.NOT_STARTED: "skipped: the job could be neither unblocked nor retried "
    "(one that has passed needs `permit_on_passed`)",
    Finding.UNFINISHED: "skipped: the job did not finish in time",
    Finding.UNSAFE: "skipped: other jobs might have started too",
}
_ANSWERS = {
    Ending.WORLD: "the last good commit now {first} too, so something outside the repository has "
    "changed.",
    Ending.EARLIER: "it {first} on the commit before the range too, so the cause is earlier.",
    Ending.FLAKE: "it does not fail again. It {last} on the commit where it had failed, so it is "
    "a flake.",
    Ending.NOT_REPRODUCED: "it {last} on the newest commit of the range. Check that the bisect "
    "runs it as the failing job does.",
}
_NO_RANGE = (Ending.FLAKY, Ending.CONTRADICTED, Ending.PASSING, Ending.REWRITTEN)
_NOT_BEGUN = (Ending.FORBIDDEN, Ending.REFUSED, Ending.BUDGET, Ending.UNSAFE)
_PROGRESS = re.compile(r"(?m)^\*\*Bisecting\*\*.* stops it\.$")
_STOPPED, _CLOSED = "**Bisect stopped:**", "the issue was closed."
_DECLINED = {
    Refusal.CLOSED: "The issue is closed. Reopen it to bisect.",
    Refusal.INFRASTRUCTURE: "This looks like an infrastructure failure, which no commit causes.",
    Refusal.SAME_COMMIT: "It both passed and failed on the same commit, so no commit is to blame.",
    Refusal.STILL_READING: "The bot is still reading main's history. Ask again in a few minutes.",
    Refusal.NO_WINDOW: "There is no range of commits to bisect: no failure of this is known.",
}
_BY_HAND = {
    Refusal.NO_WORKFLOW: "To bisect on GitHub Actions, the bot needs a workflow that runs one job "
    "at one commit, named in the rules as `bisect.workflow`.",
    Refusal.NO_JOB: "No job on main is known for this failure.",
    Refusal.TOO_LONG: "The range has too many commits for the bot.",
    Refusal.TURNED_OFF: "The rules allow no runs for bisecting.",
}


def bisect_section(bisection: Bisection, blame: Blame, repository: Repository, rules: Rules) -> str:
    search = bisection.search
    if search is None:
        return ""
    if search.culprit:
        headline = _found(search, search.culprit, blame, repository, rules)
    elif search.ending in _ANSWERS:
        first = _result(search, search.commits[0], "fails", FAILING)
        last = _result(search, search.commits[-1], "passes", PASSING)
        headline = f"**Bisected** to no culprit: {_ANSWERS[search.ending]}"
        headline = headline.format(first=first, last=last)
    elif search.ending:
        headline = f"{_STOPPED} {_why_stopped(search, rules)}"
        if search.ending not in _NO_RANGE:
            headline += f" {_left(search, repository)}"
    else:
        headline = _progress(bisection, search, repository, rules)
    if bisection.one_of_several and search.subject.test:
        headline = f"Of {code(search.subject.test.id, MAX_TITLE * 2)} alone:\n{headline}"
    return "\n\n".join(filter(None, (headline, _steps(search, repository))))


def as_closed(comment: str) -> str:
    """A closed issue's comment is not written anew, but must not say that a bisect runs."""
    return _PROGRESS.sub(f"{_STOPPED} {_CLOSED}", comment)


def start_reply(search: Search, rules: Rules) -> tuple[bool, str]:
    """A bisect that could not even begin is a failed command."""
    if search.ending in _NOT_BEGUN:
        return False, f"Cannot bisect: {_why_stopped(search, rules)}"
    return True, ""


def refusal_reply(refusal: Refusal, issue: Bisectable) -> tuple[bool, str]:
    if refusal is Refusal.FLAKY:
        undo = usage(Verb.NOT_FLAKY, issue.rules.commands.prefix)
        why = "The test is flaky, so one pass would clear no commit, and the bot does not bisect."
        return False, f"{why} If it always fails, say {undo} and ask again."
    if refusal in _BY_HAND and issue.blame.window:
        return True, f"{_BY_HAND[refusal]} {_by_hand(issue.blame.window, issue)}"
    return False, _DECLINED[refusal]


def _by_hand(window: Window, issue: Bisectable) -> str:
    all_series = sorted(issue.results.series, key=lambda series: not series.failures)
    commands = reproduce((series.test for series in all_series if series.test), issue.paths)
    lines = (
        f"git bisect start --first-parent {window.bad} {window.good or 'GOOD'}",
        f"git bisect run {commands[0] if commands else 'COMMAND'}",
        "git bisect reset",
    )
    notes = {
        "For `COMMAND`, put what the job runs.": not commands,
        "For `GOOD`, put a commit that passes.": not window.good,
        "The older commit has not been seen to pass, so try it first.": bool(window.good)
        and window.kind is not WindowKind.RESULTS,
    }
    advice = " ".join(note for note, applies in notes.items() if applies)
    script = fence("\n".join(lines), "sh")
    return f"To bisect in a clone:\n\n{script}\n\n{advice}".rstrip()


def _found(
    search: Search, culprit: WindowCommit, blame: Blame, repository: Repository, rules: Rules
) -> str:
    name = commit_link(repository, culprit.sha)
    # GitHub may have told more about it since the search began.
    culprit = next((each for each in blame.candidates if each.sha == culprit.sha), culprit)
    if culprit.pull:
        name += f" of {pull_link(repository, culprit.pull)}"
    title = code(culprit.title.removesuffix(f" (#{culprit.pull})"), MAX_TITLE)
    fails = _result(search, culprit, "fails", FAILING)
    passes = _result(search, search.cleared[-1], "passes", PASSING)
    name = f"{name} {title}".rstrip()
    line = f"**Bisected** to {name}: it {fails} there and {passes} on the parent."
    if culprit.pull in blame.cleared:
        return f"{line} A person has cleared that pull request."
    if excuse := blame.excuse(culprit.sha):
        since = (
            "passed since with it still in"
            if excuse is NoSuspect.PASSED_SINCE
            else "failed without it"
        )
        return f"{line} Main has {since}, so it is no longer blamed."
    if not search.is_proven:
        return f"{line} For proof, say {usage(Verb.BISECT, rules.commands.prefix)} again."
    return line


def _result(search: Search, commit: WindowCommit, word: str, findings: tuple[Finding, ...]) -> str:
    step = search.latest(commit.sha, findings)
    return link(word, step.url if step else None)


def _why_stopped(search: Search, rules: Rules) -> str:
    if search.ending is Ending.UNSAFE and search.releases:
        return why_not_started(search.releases)
    allowed, objection = (
        rules.bisect.runs_per_issue,
        search.detail and f" ({code(search.detail, 300)})",
    )
    return {
        Ending.NARROWED: "the other commits could not be tested.",
        Ending.FLAKY: "the test is flaky, so its passes prove nothing.",
        Ending.CONTRADICTED: "later results contradict what it found.",
        Ending.BUDGET: f"this issue has used its runs (`bisect.runs_per_issue` is {allowed}).",
        Ending.CANCELLED: f"cancelled by {text(search.detail)}.",
        Ending.CLOSED: _CLOSED,
        Ending.ABANDONED: "the issue was closed, or stopped tracking the test.",
        Ending.REWRITTEN: "main no longer has the commit that failed.",
        Ending.PASSING: "main passes again.",
        Ending.FORBIDDEN: f"the bot lacks the permission {code(search.detail)}.",
        Ending.REFUSED: f"the job could not be started{objection}.",
        Ending.LOST: "the runs that it asked for did not appear. Unless GitHub is in trouble, "
        "the `run-name` of `bisect.workflow` is at fault: it must hold its input `probe`.",
        Ending.OTHER_COMMIT: "the logs of its runs do not show `actions/checkout` checking out the "
        "commit that was given as `sha`. See whether `bisect.workflow` fails before that step.",
    }[search.ending or Ending.NARROWED]


def _progress(bisection: Bisection, search: Search, repository: Repository, rules: Rules) -> str:
    why = f"asked by {text(search.by)}" if search.by else "as the failure has repeated"
    parts = [f"**Bisecting**, {why}.", _left(search, repository)]
    if bisection.paused:
        limit = f"`bisect.runs_per_day` is {rules.bisect.runs_per_day}"
        parts.append(f"Paused until the repository has runs to spare again ({limit}).")
    elif bisection.unreachable:
        parts.append("The CI service cannot be reached; the bot keeps trying.")
    elif step := search.awaited:
        parts.append(f"{link('Running', step.url)} on {commit_link(repository, step.sha)}.")
    return " ".join([*parts, f"{usage(Verb.BISECT_CANCEL, rules.commands.prefix)} stops it."])


def _left(search: Search, repository: Repository) -> str:
    if not (left := search.left):
        return ""
    good, bad = search.cleared[-1].sha, left[-1].sha
    count = "1 commit" if len(left) == 1 else f"{len(left)} commits"
    line = f"Left: {link(count, f'{repository.html_url}/compare/{good}...{bad}')}"
    pulls = {each.pull for each in left}
    if len(left) > 1 and len(pulls) == 1 and (pull := pulls.pop()):
        line += f", all of {pull_link(repository, pull)}"
    return f"{line}."


def _steps(search: Search, repository: Repository) -> str:
    """A row for each commit, oldest first, with all its runs."""
    results: dict[str, list[str]] = {commit.sha: [] for commit in search.commits}
    for step in search.steps:
        if step.finding or not search.ending:
            results[step.sha].append(_told(step))
    tried = {sha: its[-MAX_RESULTS:] for sha, its in results.items() if its}
    latest = list(dict.fromkeys(step.sha for step in search.steps[::-1]))[:MAX_COMMITS]
    rows = "\n".join(
        f"- {commit_link(repository, sha)} {', '.join(its)}"
        for sha, its in tried.items()
        if sha in latest
    )
    summary = "<summary>Results, oldest commit first</summary>"
    return rows and f"<details>{summary}\n\n{rows}\n\n</details>"


def _told(step: Step) -> str:
    old = step.finding is Finding.GOOD and not step.fresh
    return link("passed before the failure began" if old else _FINDINGS[step.finding], step.url)
