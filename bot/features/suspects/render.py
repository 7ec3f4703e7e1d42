"""The comment's section on which change broke the test."""

import re

from bot.features.suspects.blame import Blame, NoSuspect, Suspect, Window, WindowKind
from bot.markdown.escape import code, link, text
from bot.model import Repository
from bot.rules import Rules

MAX_TITLE = 100
MAX_NAME = 80
MAX_REASONS = 3
MAX_LISTED = 10
_GITHUB = "https://github.com/"
_LOGIN = re.compile(r"[\w-]+", re.ASCII)  # a person's; an App's ends in [bot]

_WINDOWS = {
    WindowKind.RESULTS: ("between the", "last pass and first failure"),
    WindowKind.FIRST_FAILURE: ("up to the", "earliest failure seen on main"),
    WindowKind.NAMED: ("up to the", "first failure that the report names"),
    WindowKind.RECENT: ("that landed", "before the report"),
}
_NO_SUSPECT = {
    NoSuspect.WEAK: "The evidence is too weak to single one out.",
    NoSuspect.INFRASTRUCTURE: (
        "This looks like an infrastructure failure, not a change in the code."
    ),
    NoSuspect.NEVER_PASSED: "It did not pass in the runs on main that were read.",
    NoSuspect.TOO_LONG: "They are too many to rank.",
    NoSuspect.UNREAD: "Their changes have not all been read yet.",
}


def suspects_section(blame: Blame, repository: Repository, rules: Rules) -> str:
    """Leaves no backlink on any pull request, and mentions nobody unless the rules ask."""
    parts = [_ranking(blame, repository), _mention(blame, rules), *_opinions(blame, repository)]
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
        doubt = " The test is flaky, so this range reaches further back and is uncertain."
    if not blame.named:
        return (
            f"**No suspect** among {span}. {_NO_SUSPECT[blame.no_suspect or NoSuspect.WEAK]}{doubt}"
        )
    rows = [f"{n}. {_suspect(each, repository)}" for n, each in enumerate(blame.named, 1)]
    return "\n".join([f"**Suspects**, of {span}{f'.{doubt}' if doubt else ':'}", *rows])


def _mention(blame: Blame, rules: Rules) -> str:
    author = blame.named[0].author if blame.named else None
    if rules.suspects.mention_culprit and author and _LOGIN.fullmatch(author):
        return f"@{author}, this is your change."
    return ""


def _span(window: Window, count: int, repository: Repository) -> str:
    page = f"compare/{window.good}...{window.bad}" if window.good else f"commits/{window.bad}"
    lead, label = _WINDOWS[window.kind]
    if window.uncertain and window.kind is WindowKind.RESULTS:
        lead, label = "up to the", "first failure"
    commits = "1 commit" if count == 1 else f"{count} commits"
    return f"{commits} {lead} {link(label, f'{repository.html_url}/{page}')}"


def _suspect(suspect: Suspect, repository: Repository) -> str:
    name = commit_link(repository, suspect.sha)
    if suspect.pull:
        name = pull_link(repository, suspect.pull)
    title = code(suspect.title.removesuffix(f" (#{suspect.pull})"), MAX_TITLE)
    why = "; ".join(
        reason.render(lambda name: code(name, MAX_NAME)) for reason in suspect.reasons[:MAX_REASONS]
    )
    line = f"{name} {title}".rstrip() + f": **{suspect.confidence}**."
    return f"{line} {why[0].upper()}{why[1:]}." if why else line


def _opinions(blame: Blame, repository: Repository) -> list[str]:
    pinned = [
        pull_link(repository, pin.pull) + (f" (by {text(pin.by)})" if pin.by else "")
        for pin in blame.pinned
    ]
    blamed = [pull_link(repository, number) for number in blame.blamed_pulls]
    blamed += [commit_link(repository, sha) for sha in blame.blamed_commits]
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
