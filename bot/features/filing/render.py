"""The issues that the bot files. It reads them back like any other, by their headings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.features.filing.grouping import OUTAGE
from bot.features.filing.snapshot import Snapshot
from bot.features.issues import form
from bot.features.issues.evidence import manageable, whole_function
from bot.history.model.legs import name_legs
from bot.history.model.signature import error_type
from bot.history.model.unreported import Failure
from bot.markdown import escape, words
from bot.model import Repository, TestId
from bot.parsing.issue.jobs import MAX_JOBS
from bot.parsing.reproduce import reproduce
from bot.writes.markers import FILED, WAITING, issue_marker

MAX_KEYS = 50  # of one failure
MAX_TITLE, MAX_COMMAND = 120, 1000
MAX_COMMANDS, MAX_LISTED, MAX_WAITING = 5, 60, 1000


@dataclass(frozen=True, slots=True)
class Room:
    """How much of each part a report may hold."""

    tests: int = 100
    jobs: int = MAX_JOBS
    logs: int = 8
    error: int = 6000  # characters


def title(failure: Failure, snapshot: Snapshot) -> str:
    return plain_title(failure, snapshot.repository, snapshot.jobs)


def plain_title(failure: Failure, repository: Repository, jobs: Sequence[str] = ()) -> str:
    main = repository.default_branch
    if OUTAGE in failure.keys:
        return _as_title(f"The CI infrastructure is failing on {main}")
    functions = list(dict.fromkeys(map(whole_function, failure.tests)))
    if len(functions) > 1:
        count = f"{'Over ' * failure.more_tests}{len(failure.tests)} tests"
        subject, verb = count, "are flaky" if failure.flaky else "fail"
    else:
        name = (functions[0].name or functions[0].id) if functions else None
        name = f'"{name}"' if name and " " in name else name
        subject = name or name_legs(failure.job_names, jobs) or "A job"
        verb = "is flaky" if failure.flaky else "fails"
    kinds = {error_type(finding.cause) for _, finding in failure.parts if finding.cause}
    kind = kinds.pop() if len(kinds) == 1 else ""
    ending = f" {verb} on {main}" + (f" with {kind[:40]}" if kind else "")
    return _as_title(_cut(subject, max(40, MAX_TITLE - len(ending))) + ending)


def body(failure: Failure, snapshot: Snapshot) -> str:
    errors = {finding.error for _, finding in failure.parts}
    parts = (
        f"{issue_marker(FILED, failure.keys[:MAX_KEYS])}\n{_since(failure, snapshot.repository)}",
        "The errors differ. One is shown here, and the logs have the others." * (len(errors) > 1),
        report(failure, Room()),
        form.section("Steps to reproduce", _reproduction(failure, snapshot.paths)),
    )
    return "\n\n".join(filter(None, parts))


def report(failure: Failure, room: Room) -> str:
    """An outage is about jobs, whichever tests it happened to hit."""
    tests = () if OUTAGE in failure.keys else _fitted(failure.tests, room.tests)
    jobs = failure.job_names[: room.jobs]
    sections = {
        form.TESTS: "\n".join(map(form.test_line, tests)),
        "Failing jobs": "\n".join(f"- {escape.code(job, words.MAX_NAME)}" for job in jobs),
        form.ERROR: form.error_block(failure.cause, room.error)
        if failure.cause and room.error
        else "",
        "Logs": "\n".join(f"- {escape.link(*log)}" for log in _logs(failure)[: room.logs]),
    }
    return "\n\n".join(filter(None, (form.section(*each) for each in sections.items())))


def waiting_title(snapshot: Snapshot) -> str:
    return _as_title(
        f"More failures on {snapshot.repository.default_branch} than can be filed today"
    )


def waiting_list(waiting: Sequence[Failure], snapshot: Snapshot) -> str:
    marker = issue_marker(WAITING, (failure.keys[0] for failure in waiting[:MAX_WAITING]))
    if not waiting:
        return f"{marker}\nAll that was listed here has an issue of its own, or no longer fails."
    most = words.plural(snapshot.rules.filing.per_day, "issue")
    return (
        f"{marker}\nThe rules allow {most} in 24 hours (`filing.per_day`). Each of these gets its "
        "own when there is room, if it still fails. Close this issue to have none of them filed."
        f"\n\n{words.bullets([_line(each, snapshot) for each in waiting], MAX_LISTED)}"
    )


def _line(failure: Failure, snapshot: Snapshot) -> str:
    tests = words.listing([escape.code(test.id, 120) for test in failure.tests], 2)
    jobs = escape.code(name_legs(failure.job_names, snapshot.jobs), 120)
    error = f": {words.error(failure.cause, 120)}" if failure.cause else ""
    first = failure.streak.first
    since = escape.link(first.sha[:7], first.url)
    return f"{f'{tests} in ' * bool(tests)}{jobs}{error}, since {since}"


def _since(failure: Failure, repository: Repository) -> str:
    streak, main = failure.streak, escape.code(repository.default_branch)
    first = streak.first
    commit = escape.link(first.sha[:7], f"{repository.html_url}/commit/{first.sha}")
    start = f"{commit} ({words.moment(first.finished_at)})"
    runs = words.plural(failure.runs(), "run")
    if failure.flaky:
        return f"This is flaky on {main}: {runs} have failed, the first on {start}."
    earliest = "" if streak.after_pass else ", or earlier"
    return f"This has been failing on {main} since {start}{earliest}, in {runs} so far."


def _fitted(tests: Sequence[TestId], room: int) -> Sequence[TestId]:
    """Cases may stand as their function, and functions as their file. Else the log names them."""
    fewer = manageable(tests, room)
    return fewer if len(fewer) <= room else ()


def _logs(failure: Failure) -> list[tuple[str, str]]:
    """The latest and the first, then those that show other tests."""
    urls = {failure.jobs[0].url: "The latest failure"}
    urls.setdefault(failure.streak.first.url, "The first failure")
    shown = set(failure.parts[0][1].tests)
    for job, finding in failure.parts:
        if not shown.issuperset(finding.tests):
            shown.update(finding.tests)
            urls.setdefault(job.url, escape.code(job.key.name, words.MAX_NAME))
    return [(label, url) for url, label in urls.items()]


def _reproduction(failure: Failure, paths: Mapping[str, str]) -> str:
    """One case of each function is enough to see the failure."""
    if OUTAGE in failure.keys:
        return ""
    tests = {whole_function(test): test for test in reversed(failure.tests)}
    commands = reproduce(reversed(tests.values()), paths)[:MAX_COMMANDS]
    if not commands and (step := (failure.cause and failure.cause.step) or failure.jobs[0].command):
        commands = [step]
    commands = [each for each in commands if len(each) <= MAX_COMMAND and escape.survives(each)]
    checkout = f"git checkout {failure.jobs[0].sha}"
    return escape.fence("\n".join((checkout, *commands)), "sh") if commands else ""


def _as_title(text: str) -> str:
    """A title is no Markdown, but GitHub finds mentions and references in it."""
    return re.sub(r"([@#])(?=\w)", "\\1\u2060", " ".join(escape.plain(text).split()))[:250]


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
