"""What `ci-sheriff run` prints, and its job summary."""

from collections.abc import Iterator, Sequence

from bot.app.serverless.single_pass import Outcome, Shortage
from bot.features.issues.card import Headline
from bot.markdown import escape, words
from bot.web.pages import wording
from bot.web.pages.board import Board
from bot.web.pages.unreported import FailureView
from bot.web.pages.views import IssueView, SinceView, SuspectView

MAX_WRITES = 100
# It works without these, and says on the issue where it could not.
OPTIONAL = frozenset({"actions: write", "checks: read", "metadata: read"})
_SHORT_OF = {
    Shortage.QUOTA: "Stopped early: a rate limit is close, and others need the rest of it.",
    Shortage.TIME: "Stopped early: the time is up.",
}


def has_failed(outcome: Outcome) -> bool:
    return bool(outcome.errors or outcome.missing - OPTIONAL)


def outcome_lines(outcome: Outcome) -> Iterator[str]:
    would = "would " * outcome.dry_run
    yield from (f"#{n}: {would}{what}" if n else f"{would}{what}" for n, what in outcome.writes)
    yield from outcome.rules_problems
    yield from _troubles(outcome)
    yield from _permission_lines(outcome)
    yield _conclusion(outcome)


def job_summary(outcome: Outcome, board: Board | None, server_url: str) -> str:
    home = f"{server_url}/{board.repository}" if board else ""
    writes = [
        f"{_issue_link(home, number)}: {escape.text(what, 200)}"
        if number
        else escape.text(what, 200)
        for number, what in outcome.writes
    ]
    lead, *lines = list(_permission_lines(outcome)) or [""]
    parts = [
        "## ci-sheriff",
        escape.text(_conclusion(outcome)),
        words.bullets(
            [escape.text(each, 500) for each in (*outcome.rules_problems, *_troubles(outcome))], 20
        ),
        lead and f"{lead}\n\n{escape.fence(chr(10).join(lines), 'yaml')}",
        _section("It would" if outcome.dry_run else "This pass", words.bullets(writes, MAX_WRITES)),
        *(_lists(board, home, outcome.skimmed) if board else ()),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _troubles(outcome: Outcome) -> list[str]:
    return [f"Failed while {doing}: {error}" for doing, error in outcome.errors.items()]


def _permission_lines(outcome: Outcome) -> Iterator[str]:
    """Sorted, so that writing outranks reading."""
    levels = dict(each.split(": ") for each in sorted(outcome.missing))
    if levels.pop("metadata", None) and not levels:
        yield "GitHub would not say who may give commands, so they were refused."
    if levels:
        yield "The token lacks a permission. Add this to the workflow, or grant it to the token:"
        yield "permissions:"
        yield from (f"  {name.replace('_', '-')}: {level}" for name, level in levels.items())


def _conclusion(outcome: Outcome) -> str:
    count = words.plural(len(outcome.writes), "change")
    done = f"Made {count} as {outcome.account}." if outcome.writes else "Nothing was changed."
    if outcome.dry_run:
        done = f"A dry run: it would make {count}, and wrote nothing."
    if outcome.short_of:
        return f"{done} {_SHORT_OF[outcome.short_of]} The next pass goes on from here."
    if has_failed(outcome):
        return f"{done} The next pass tries the rest again."
    return done if outcome.writes or outcome.dry_run else "Nothing was due."


def _lists(board: Board, home: str, skimmed: bool) -> Iterator[str]:
    branch = escape.code(board.branch)
    if board.failing:
        jobs = words.listing([escape.code(name, words.MAX_NAME) for name in board.failing], 10)
        yield f"**Failing on {branch}:** {jobs}"
    elif board.newest_build:
        yield f"No job is known to fail on {branch}."
    issues = [issue for group in board.groups for issue in group.issues]
    yield _section("Open issues", _issues(issues), board.open_issues - len(issues))
    more = board.unreported_count - len(board.unreported)
    yield _section("Failing without an issue", _failures(board.unreported), more)
    flakes = board.flaky_tests
    columns = {
        "Test": [escape.code(flake.test.id, words.MAX_NAME) for flake in flakes],
        "Job": [escape.code(flake.job, words.MAX_NAME) for flake in flakes],
        "Failed": [
            words.plural(f.failures, "time") if skimmed else f"{f.failures} of {f.builds}"
            for f in flakes
        ],
        "Issue": [_issue_link(home, flake.issue) if flake.issue else "" for flake in flakes],
    }
    yield _section("Flaky tests", words.table(columns), board.flaky_test_count - len(flakes))
    yield _section("Closed lately", _issues(board.closed), board.closed_count - len(board.closed))


def _section(heading: str, text: str, more: int = 0) -> str:
    return text and f"### {heading}\n\n{text}" + f"\n\n… and {more} more." * (more > 0)


def _issues(issues: Sequence[IssueView]) -> str:
    return words.table(
        {
            "Issue": [
                f"{escape.link(f'#{i.number}', i.url)} {escape.text(i.title, 120)}" for i in issues
            ],
            "State": [wording.STATES[issue.badge] for issue in issues],
            "Error": [_error(issue.cause) for issue in issues],
            "Since": [_since(issue.since) for issue in issues],
            "Suspect": [_suspect(issue.suspect) for issue in issues],
        }
    )


def _failures(failures: Sequence[FailureView]) -> str:
    def tests(failure: FailureView) -> str:
        named = ", ".join(escape.code(test.id, words.MAX_NAME) for test in failure.tests[:2])
        return named + f" and {failure.test_count - 2} more" * (failure.test_count > 2)

    def jobs(failure: FailureView) -> str:
        name = ", ".join(failure.job_names[:3]) or failure.jobs[0].name
        label = escape.code(name, words.MAX_NAME) if name else "a private job"
        return escape.link(label, failure.jobs[0].url)

    return words.table(
        {
            "Tests": list(map(tests, failures)),
            "Jobs": list(map(jobs, failures)),
            "Error": [_error(each.cause) or wording.LOGS[each.log] for each in failures],
            "Since": [_since(each.first_failure) for each in failures],
            "Suspect": [_suspect(each.suspect) for each in failures],
            "Report": [escape.link("File an issue", each.new_issue_url) for each in failures],
        }
    )


def _error(cause: Headline | None) -> str:
    if cause is None:
        return ""
    return escape.code(": ".join(filter(None, (cause.type, words.first_sentence(cause.message)))))


def _since(since: SinceView | None) -> str:
    if since is None:
        return ""
    return "at least " * since.at_least + escape.link(since.sha[:7], since.url)


def _suspect(suspect: SuspectView | None) -> str:
    if suspect is None:
        return ""
    name = f"#{suspect.pull}" if suspect.pull else (suspect.sha or "")[:7]
    return f"{escape.link(name, suspect.url)}, {suspect.confidence}"


def _issue_link(home: str, number: int) -> str:
    return escape.link(f"#{number}", f"{home}/issues/{number}")
