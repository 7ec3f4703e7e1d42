"""The comment's section on which change broke the test."""

import re
from collections.abc import Sequence

from bot.features.suspects.blame import (
    Blame,
    Confidence,
    ConfirmedElsewhere,
    NoSuspect,
    Suspect,
    Window,
    WindowCommit,
    WindowKind,
)
from bot.features.suspects.drift.render import drift_section
from bot.markdown.escape import code, link, text
from bot.model import Repository
from bot.rules import Rules

MAX_TITLE = 100
MAX_NAME = 80
MAX_REASONS = 3
MAX_LISTED, MAX_ELSEWHERE = 10, 3
_GITHUB = "https://github.com/"
_LOGIN = re.compile(r"[\w-]+", re.ASCII)  # a person's; an App's ends in [bot]

_WINDOWS = {
    WindowKind.RESULTS: ("between the", "last pass and first failure"),
    WindowKind.FIRST_FAILURE: ("up to the", "earliest failure seen on main"),
    WindowKind.NAMED: ("up to the", "first failure that the report names"),
    WindowKind.RECENT: ("that landed", "before the report"),
}
_NO_SUSPECT = {
    NoSuspect.WEAK: "No change stands out as the cause.",
    NoSuspect.INFRASTRUCTURE: (
        "This looks like an infrastructure failure, not a change in the code."
    ),
    NoSuspect.NEVER_PASSED: "It did not pass in that job's runs on main that were read.",
    NoSuspect.PASSED_SINCE: "It has passed since, with that change still in.",
    NoSuspect.FAILS_WITHOUT: "It still fails with that change reverted.",
    NoSuspect.NOTHING_KNOWN: "No failing test or error is known to compare them with.",
    NoSuspect.OUTSIDE: "The cause seems to lie outside the repository.",
    NoSuspect.EARLIER: "It fails before them too.",
    NoSuspect.FLAKE: "It did not fail again on the same commit.",
    NoSuspect.TOO_LONG: "They are too many to rank.",
    NoSuspect.UNREAD: "Their changes have not all been read yet.",
}


def suspects_section(blame: Blame, repository: Repository, rules: Rules) -> str:
    """Leaves no backlink on any pull request, and mentions nobody unless the rules ask."""
    own = {each.sha for each in blame.culprit}
    others = [each for each in blame.elsewhere if each.change.sha not in own][:MAX_ELSEWHERE]
    parts = [] if blame.confirmed_twin else [_ranking(blame, repository), _advice(blame, rules)]
    settled = (own or blame.confirmed_twin) and not any(d.named for d in blame.drift.differences)
    parts.append("" if settled else drift_section(blame.drift))
    parts += _elsewhere(others, repository)
    parts += _opinions(blame, repository)
    return "\n\n".join(filter(None, parts))


def pull_link(repository: Repository, number: int) -> str:
    """A link that does not show up in the pull request's timeline."""
    if repository.html_url.startswith(_GITHUB):
        url = repository.html_url.replace(_GITHUB, "https://redirect.github.com/", 1)
        return link(f"PR {number}", f"{url}/pull/{number}")
    # Other servers have no such host, so the link is to a search that finds the pull request.
    return link(f"PR {number}", f"{repository.html_url}/pulls?q=is%3Apr+{number}")


def commit_link(repository: Repository, sha: str) -> str:
    return link(code(sha[:7]), f"{repository.html_url}/commit/{sha}")


def _change_name(change: Suspect | WindowCommit, repository: Repository) -> str:
    name = (
        pull_link(repository, change.pull) if change.pull else commit_link(repository, change.sha)
    )
    return f"{name} {code(change.title.removesuffix(f' (#{change.pull})'), MAX_TITLE)}".rstrip()


def _ranking(blame: Blame, repository: Repository) -> str:
    if blame.window is None:
        return ""
    if blame.no_suspect is NoSuspect.SAME_COMMIT:
        commit = commit_link(repository, blame.window.bad)
        return (
            f"**No suspect:** it both passed and failed on the same commit, {commit}. "
            "Look at what changed outside the repository, such as unpinned dependencies."
        )
    span = _span(blame.window, len(blame.candidates), repository)
    doubt = ""
    if blame.window.uncertain:
        doubt = " A flaky test can pass by luck, so the cause may be older than these commits."
    if not blame.named:
        return (
            f"**No suspect** among {span}. {_NO_SUSPECT[blame.no_suspect or NoSuspect.WEAK]}{doubt}"
        )
    rows = [
        f"{n}. {_suspect(each, repository)}{_thread_says(blame, each)}"
        for n, each in enumerate(blame.named, 1)
    ]
    heading = "Culprit" if blame.culprit else "Suspects"
    return "\n".join([f"**{heading}**, of {span}{f'.{doubt}' if doubt else ':'}", *rows])


def _advice(blame: Blame, rules: Rules) -> str:
    """What to do about the change that is named."""
    label = blame.named[0].confidence if blame.named else None
    if label is Confidence.FIRST:
        return (
            "That is no proof: it may be a flake, or something outside the repository may have "
            "changed. Proof takes a second failure, and a green re-run of "
            f"{link('the last pass', blame.last_pass)}."
        )
    if label is not Confidence.CONFIRMED:
        return ""
    last, lines = blame.culprit[-1], []
    if rules.suspects.mention_culprit and last.author and _LOGIN.fullmatch(last.author):
        lines.append(f"@{last.author}, this is your change.")
    undo = [(each.sha, each.is_merge) for each in reversed(blame.culprit)]
    if fate := next(filter(None, (blame.fates.get(sha) for sha, _ in undo)), None):
        undo = [fate.landed_again] if fate.landed_again else []
    if undo:
        shas = " ".join(sha[:12] for sha, _ in undo)
        lines.append(f"To undo it: `git revert {'-m 1 ' * undo[0][1]}{shas}`")
    return " ".join(lines)


def _elsewhere(found: Sequence[ConfirmedElsewhere], repository: Repository) -> list[str]:
    issues: dict[str, list[str]] = {}
    for each in found:
        kind = "a duplicate" if each.duplicate else "a related issue"
        issues.setdefault(_change_name(each.change, repository), []).append(
            f"#{each.issue}, {kind}"
        )
    return [f"{name} is **confirmed** on {', and on '.join(its)}." for name, its in issues.items()]


def _span(window: Window, count: int, repository: Repository) -> str:
    page = f"compare/{window.good}...{window.bad}" if window.good else f"commits/{window.bad}"
    lead, label = _WINDOWS[window.kind]
    if window.uncertain and window.kind is WindowKind.RESULTS:
        lead, label = "up to the", "first failure"
    commits = "1 commit" if count == 1 else f"{count} commits"
    return f"{commits} {lead} {link(label, f'{repository.html_url}/{page}')}"


def _suspect(suspect: Suspect, repository: Repository) -> str:
    why = "; ".join(
        reason.render(lambda name: code(name, MAX_NAME)) for reason in suspect.reasons[:MAX_REASONS]
    )
    line = f"{_change_name(suspect, repository)}: **{suspect.confidence}**."
    return f"{line} {why[0].upper()}{why[1:]}." if why else line


def _thread_says(blame: Blame, suspect: Suspect) -> str:
    if pin := next((each for each in blame.pinned if each.pull == suspect.pull), None):
        return f" Pinned by {text(pin.by)}." if pin.by else " Pinned."
    pulls, commits = _blamed(blame)
    blamed = suspect.pull in pulls or any(map(suspect.sha.startswith, commits))
    return " Blamed in this thread." if blamed else ""


def _blamed(blame: Blame) -> tuple[list[int], list[str]]:
    """Pull requests, and the commits that none of them is known to hold."""
    pulls, commits = list(blame.blamed_pulls), {}
    for sha in blame.blamed_commits:
        if pull := next((c.pull for c in blame.candidates if c.sha.startswith(sha)), None):
            pulls.append(pull)
        else:
            commits[sha[:7]] = sha
    return list(dict.fromkeys(pulls)), list(commits.values())


def _opinions(blame: Blame, repository: Repository) -> list[str]:
    """Of changes that are not ranked. A ranked one's line says what people think of it."""
    ranked = blame.named if blame.window and not blame.confirmed_twin else ()
    listed = {each.pull for each in ranked}
    pinned = [
        pull_link(repository, pin.pull) + (f" (by {text(pin.by)})" if pin.by else "")
        for pin in blame.pinned
        if pin.pull not in listed
    ]
    listed |= {*blame.cleared, *(pin.pull for pin in blame.pinned)}
    pulls, commits = _blamed(blame)
    blamed = [pull_link(repository, number) for number in pulls if number not in listed]
    blamed += [
        commit_link(repository, sha)
        for sha in commits
        if not any(each.sha.startswith(sha) for each in ranked)
    ]
    cleared = [pull_link(repository, number) for number in blame.cleared]
    lists = {
        "Pinned as suspects": pinned,
        "Blamed in this thread, without proof": blamed,
        "Cleared by people": cleared,
    }
    return [f"{heading}: {_listed(items)}." for heading, items in lists.items() if items]


def _listed(items: list[str]) -> str:
    more = f" and {len(items) - MAX_LISTED} more" if len(items) > MAX_LISTED else ""
    return ", ".join(items[:MAX_LISTED]) + more
