"""One cause, as JSON or for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

import click

from bot.app.answers.model import Explanation, OnMain
from bot.cli.analysis import printable
from bot.features.issues.card import headline, releases_of, top_suspect
from bot.features.suspects.blame import Blame, NoSuspect
from bot.markdown import words
from bot.model import Cause, Repository
from bot.redaction import redact

# A few lines for each cause; the JSON has everything.
MAX_TESTS, MAX_REASONS, MAX_WIDTH = 5, 2, 300

_HEADINGS = {
    OnMain.NEW: ("New", "red"),
    OnMain.UNKNOWN: ("Cannot tell", "yellow"),
    OnMain.FAILING: ("Failing on main", "red"),
    OnMain.FIXED: ("Fixed on main", "green"),
    OnMain.FLAKY: ("Flaky", "yellow"),
}
_WHY_NONE = {
    NoSuspect.SAME_COMMIT: "it both passed and failed on one commit",
    NoSuspect.INFRASTRUCTURE: "the machine or the network seems to have failed",
    NoSuspect.OUTSIDE: "the cause seems to lie outside the repository",
}
_COMES_AND_GOES = "It has come and gone, so changes from before that are suspected too."


def in_order(causes: Iterable[Explanation]) -> list[Explanation]:
    return sorted(causes, key=lambda each: (each.soft, list(OnMain).index(each.verdict)))


def line(text: str) -> str:
    """On one line, so that other people's text cannot pass for another row."""
    whole = printable(" ".join(text.split()))
    return whole if len(whole) <= MAX_WIDTH else f"{whole[: MAX_WIDTH - 3]}..."


def explanation_json(found: Explanation, repository: Repository) -> dict[str, Any]:
    since, issue, blame = found.since, found.issue, found.blame or Blame()
    return {
        "verdict": found.verdict,
        "reason": found.reason,
        "shown_by": found.shown_by,
        "error": found.cause and _error_json(found.cause),
        "tests": [test.id for test in found.tests],
        "more_tests": found.more_tests,
        "jobs": [asdict(job) for job in found.jobs],
        "legs": found.legs,
        "soft": found.soft,
        "since": since
        and {
            "sha": since.sha,
            "at": since.at.isoformat(),
            "url": since.url,
            "at_least": since.at_least,
        },
        "issue": issue
        and {
            "number": issue.number,
            "title": issue.title,
            "url": f"{repository.html_url}/issues/{issue.number}",
            "state": "open" if issue.is_open else "closed",
        },
        "suspects": _suspects(blame, repository),
        "intermittent": _is_intermittent(found),
        "no_suspect": blame.no_suspect,
        "compare_url": _compare_url(blame, repository),
        "releases": [asdict(each) for each in releases_of(blame)],
    }


def explanation_text(found: Explanation, repository: Repository) -> str:
    heading, colour = _HEADINGS[found.verdict]
    cause = found.cause
    error = words.headline(cause) if cause else found.legs or "a private job"
    site = headline(cause).site if cause else None
    tests = [test.id for test in found.tests[:MAX_TESTS]]
    if (rest := len(found.tests) - MAX_TESTS) > 0 or found.more_tests:
        tests.append("and more" if found.more_tests else f"and {rest} more")
    legs = found.legs + ", allowed to fail" * found.soft
    rows = {
        "At": [site or ""],
        "Tests": tests,
        "Jobs": [legs, found.jobs[0].url],
        "Main": [found.reason],
        "Since": _since(found),
        "Issue": _issue(found),
        "Suspects": list(_suspect_lines(found.blame, repository)) if found.blame else [],
    }
    lines = (text for label, values in rows.items() for text in _rows(label, values))
    return "\n".join((f"{click.style(f'{heading}:', fg=colour, bold=True)} {line(error)}", *lines))


def _rows(label: str, values: Sequence[str]) -> Iterator[str]:
    for place, value in enumerate(filter(None, values)):
        yield f"  {'' if place else label:<9} {line(value)}"


def _error_json(cause: Cause) -> dict[str, Any]:
    return asdict(headline(cause)) | {"step": cause.step or None, "excerpt": cause.excerpt}


def _since(found: Explanation) -> list[str]:
    if (since := found.since) is None:
        return []
    earlier = ", or earlier: no pass just before it was seen" * since.at_least
    doubt = _COMES_AND_GOES * _is_intermittent(found)
    return [f"{since.sha[:7]}, {words.moment(since.at)}{earlier}", doubt]


def _is_intermittent(found: Explanation) -> bool:
    return bool(found.blame and found.blame.window and found.blame.window.uncertain)


def _issue(found: Explanation) -> list[str]:
    if issue := found.issue:
        return [f"#{issue.number}{'' if issue.is_open else ' (closed)'} {issue.title}"]
    return ["none" if found.issues_read else "not known"] * (found.verdict is OnMain.FAILING)


def _suspects(blame: Blame, repository: Repository) -> list[dict[str, Any]]:
    """The board's comes first: a pin, or a duplicate's culprit, outranks the ranking."""
    top = top_suspect(blame)
    if top is None:
        return []
    reasons = {each.sha: [reason.render() for reason in each.reasons] for each in blame.named}
    others = (e for e in blame.named if e.sha != top.sha and not (e.pull and e.pull == top.pull))
    return [
        {
            "pull": each.pull,
            "sha": each.sha,
            "title": redact(each.title.removesuffix(f" (#{each.pull})")),
            "url": f"{repository.html_url}/"
            + (f"pull/{each.pull}" if each.pull else f"commit/{each.sha}"),
            "confidence": str(each.confidence),
            "reasons": list(map(redact, reasons.get(each.sha or "", ()))),
        }
        for each in (top, *(() if blame.confirmed_twin else others))
    ]


def _suspect_lines(blame: Blame, repository: Repository) -> Iterator[str]:
    suspects = _suspects(blame, repository)
    for each in suspects:
        name = f"#{each['pull']}" if each["pull"] else each["sha"][:7]
        why = "; ".join(each["reasons"][:MAX_REASONS])
        yield f"{name} {each['title']} ({each['confidence']}){f': {why}' if why else ''}"
    for release in releases_of(blame):
        yield f"outside the repository: {release.name} {release.before} to {release.after}"
    if not suspects:
        url = _compare_url(blame, repository)
        count = words.plural(len(blame.candidates), "commit")
        because = _WHY_NONE.get(blame.no_suspect or NoSuspect.WEAK)
        none = f"none named among {count}: {url}" if url else "none"
        yield f"none: {because}" if because else none


def _compare_url(blame: Blame, repository: Repository) -> str | None:
    window = blame.window
    if not (window and window.good and blame.candidates):
        return None
    return f"{repository.html_url}/compare/{window.good[:12]}...{window.bad[:12]}"
