"""One account of a failure, from the issue's body, its comments and the logs that it links to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.history.model.fingerprint import error_of
from bot.history.model.job_names import matching_jobs
from bot.history.model.observations import Mark
from bot.history.model.recognition import overlap
from bot.history.model.sameness import compare_errors
from bot.history.model.series import Series
from bot.history.model.signature import first_line, signature
from bot.history.model.visibility import private_jobs
from bot.model import (
    AnalyticsLink,
    Cause,
    History,
    Link,
    LinkedLog,
    Report,
    Targets,
    TestId,
    same_path,
)

# Beyond this many, cases are tracked as their function, and functions as their file.
MAX_TRACKED = 100


@dataclass(frozen=True, slots=True)
class Evidence:
    report: Report
    targets: Targets
    source_url: str | None = None  # the log that gave the root cause, when the text did not
    withheld_tests: tuple[TestId, ...] = ()  # would be tracked, if their log could be quoted


def has_gaps(report: Report) -> bool:
    return not (report.tests and _shows_error(report.causes) and _log_links(report.links))


def fill_gaps(body: Report, comments: Sequence[Report]) -> Report:
    """The body decides; trusted comments add only the kinds of fact that it lacks."""
    causes = next((c.causes for c in (body, *comments) if _shows_error(c.causes)), body.causes)
    links = () if _log_links(body.links) else [link for c in comments for link in c.links]
    named = body.tests or body.jobs
    return replace(
        body,
        tests=body.tests or tuple(dict.fromkeys(test for c in comments for test in c.tests)),
        jobs=body.jobs if named else tuple(dict.fromkeys(j for c in comments for j in c.jobs)),
        causes=causes,
        links=tuple(dict.fromkeys((*body.links, *links))),
    )


def weigh(body: Report, text: Report, linked: Sequence[LinkedLog]) -> Evidence:
    """`text` is `body` with its gaps filled."""
    linked_jobs = [log.job.key for log in linked if log.job]
    named = {key for name in text.jobs for key in matching_jobs(name, linked_jobs)}
    logs = [log for log in linked if not named or log.job is None or log.job.key in named]
    if text.tests and len(logs) > 1:
        logs = [log for log in logs if log.report and _any_overlap(log.report.tests, text.tests)]
    reports = [log.report for log in logs if log.report]
    tests = text.tests or tuple(dict.fromkeys(test for each in reports for test in each.tests))
    causes, source_url = _causes(text, logs)
    whole, guessed = (
        _whole_jobs(body, text, tests, logs, bool(named)),
        text.jobs * text.jobs_guessed,
    )
    return Evidence(
        replace(text, tests=tests, causes=causes),
        Targets(_manageable(tests), whole, text.jobs, guessed_in=guessed),
        source_url,
        () if text.tests else _manageable([test for log in logs for test in log.withheld_tests]),
    )


def with_cause_from_main(
    evidence: Evidence, history: History, all_series: Iterable[Series]
) -> Evidence:
    """A report that names only a test or a job is about how that last failed."""
    failures = [
        seen for series in all_series for seen in series.observations if seen.mark is Mark.FAILED
    ]
    if _shows_error(evidence.report.causes) or not failures:
        return evidence
    newest = max(failures, key=lambda seen: seen.order)
    causes = [history.causes[key] for key in sorted(newest.signatures) if key in history.causes]
    if not causes or private_jobs([newest.run]):
        return evidence
    causes.sort(key=lambda cause: (cause.wrapper, cause.generic))
    report = replace(evidence.report, causes=tuple(causes))
    return replace(evidence, report=report, source_url=newest.run.job.url)


def _whole_jobs(
    body: Report, text: Report, tests: Sequence[TestId], logs: Sequence[LinkedLog], found: bool
) -> tuple[str, ...]:
    """A job that is all that the body names must pass, whichever of its tests failed this time."""
    linked = tuple(dict.fromkeys(log.job.key.name for log in logs if log.job))
    if body.tests or (tests and not body.jobs):
        return ()
    if linked and not found:
        return () if tests else linked  # what looked like a job's name was only a title
    return text.jobs


def _causes(text: Report, logs: Sequence[LinkedLog]) -> tuple[tuple[Cause, ...], str | None]:
    found = [(cause, log) for log in logs if log.report for cause in log.report.causes]
    if _shows_error(text.causes):
        in_logs = [cause for cause, _ in found]
        return tuple(_whole(own, in_logs) for own in text.causes), None
    if text.tests:
        found = [(c, log) for c, log in found if not c.tests or _any_overlap(c.tests, text.tests)]
    if not found:
        return text.causes, None
    found.sort(key=lambda pair: pair[0].wrapper)
    distinct: dict[str, Cause] = {}
    for cause, _ in found:
        distinct.setdefault(signature(cause), cause)
    source = found[0][1]
    return tuple(distinct.values()), source.job.url if source.job else source.link.url


def _whole(pasted: Cause, in_logs: Sequence[Cause]) -> Cause:
    """The linked log has what the reporter left out, if it shows the same error."""
    fitting = [cause for cause in in_logs if _is_part(pasted, cause)]
    return max(fitting, key=lambda cause: first_line(cause) == first_line(pasted), default=pasted)


def _is_part(pasted: Cause, whole: Cause) -> bool:
    x, y = error_of(pasted), error_of(whole)
    if (x.type, x.text) != (y.type, y.text) or not overlap(pasted.tests, whole.tests):
        return False
    if pasted.site is None:
        return True
    same_place = whole.site is not None and same_path(pasted.site.file, whole.site.file)
    match = compare_errors(x, y, same_test=True) if same_place and x.assertion else None
    return bool(match and (match.same or match.undecided))


def _manageable(tests: Sequence[TestId]) -> tuple[TestId, ...]:
    if len(tests) > MAX_TRACKED:
        tests = list(dict.fromkeys(map(whole_function, tests)))
    if len(tests) > MAX_TRACKED:
        tests = [TestId(t.file, t.file, runner=t.runner) if t.file else t for t in tests]
    return tuple(dict.fromkeys(tests))


def whole_function(test: TestId) -> TestId:
    if test.case is None or not test.name:
        return test
    stem = test.id[: max(0, test.id.rfind(test.case))].rstrip("[(/ ")
    return replace(test, id=stem if test.name in stem else test.name, case=None)


def _shows_error(causes: Iterable[Cause]) -> bool:
    return any(not cause.wrapper for cause in causes)


def _log_links(links: Iterable[Link]) -> bool:
    return any(not isinstance(link, AnalyticsLink) for link in links)


def _any_overlap(ours: Sequence[TestId], theirs: Sequence[TestId]) -> bool:
    return any(a.overlaps(b) for a in ours for b in theirs)
