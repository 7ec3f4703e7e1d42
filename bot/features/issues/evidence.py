"""One account of a failure, from the issue's body, its comments and the logs that it links to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.features.issues.proposals import as_resolved
from bot.history.model.fingerprint import error_of, with_additions
from bot.history.model.job_names import matching_jobs
from bot.history.model.names import Resolution
from bot.history.model.observations import Mark
from bot.history.model.recognition import overlap
from bot.history.model.same_error import compare_errors, same_text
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
from bot.model.source import Source
from bot.parsing.issue.related import MAX_RELATED

# Beyond this many, cases are tracked as their function, and functions as their file.
MAX_TRACKED = 100


@dataclass(frozen=True, slots=True)
class Evidence:
    report: Report
    targets: Targets
    source_url: str | None = None  # the log that gave the root cause, when the text did not
    withheld_tests: tuple[TestId, ...] = ()  # would be tracked, if their log could be quoted
    names: tuple[Resolution, ...] = ()  # of the tests that the report only proposed

    @property
    def set_aside(self) -> tuple[TestId, ...]:
        """Not tracked, but main may yet show what they are."""
        return tuple(name.written for name in self.names if name.test is None)


def may_add_to(body: Report, comment: Report) -> bool:
    """Only then is it worth asking whether its writer is trusted."""
    proposes = any(test.source < Source.OUTPUT for test in body.tests)
    return bool(comment.tests and proposes) or fill_gaps(body, [comment]) != body


def fill_gaps(body: Report, comments: Sequence[Report], names: Sequence[Resolution] = ()) -> Report:
    """The body decides. Trusted comments add what it lacks, or has only from a worse source."""
    by_name = {name.written: name for name in names}
    undecided = _candidates(name for name in names if name.written in body.tests)
    body, *comments = (as_resolved(each, by_name) for each in (body, *comments))
    tests = body.tests
    if not (tests or undecided):
        best = max((test.source for c in comments for test in c.tests), default=Source.PROSE)
        said = (test for c in comments for test in c.tests)
        tests = tuple(dict.fromkeys(t for t in said if t.source >= min(best, Source.OUTPUT)))
    causes = body.causes
    for comment in comments:
        if _beats(comment.causes, causes, (*tests, *undecided)):
            causes = comment.causes
    links = () if _log_links(body.links) else [link for c in comments for link in c.links]
    named = body.tests or body.jobs
    related = dict.fromkeys(number for each in (body, *comments) for number in each.related)
    text = replace(
        body,
        tests=tests,
        jobs=body.jobs if named else tuple(dict.fromkeys(j for c in comments for j in c.jobs)),
        causes=causes,
        links=tuple(dict.fromkeys((*body.links, *links))),
    )
    if text != body:
        added = text.tests, text.jobs, [*map(signature, causes)], text.links
        text = replace(text, text_digest=with_additions(body.text_digest, *added))
    return replace(text, related=tuple(related)[:MAX_RELATED])


def weigh(
    body: Report, text: Report, linked: Sequence[LinkedLog], names: Sequence[Resolution] = ()
) -> Evidence:
    """`text` is `body` with its gaps filled."""
    linked_jobs = [log.job.key for log in linked if log.job]
    named = {key for name in text.jobs for key in matching_jobs(name, linked_jobs)}
    logs = [log for log in linked if not named or log.job is None or log.job.key in named]
    # Whatever else failed in a log does not settle which of several tests is meant.
    meant = (*text.tests, *_candidates(names))
    if meant and len(logs) > 1:
        logs = [log for log in logs if log.report and _any_overlap(log.report.tests, meant)]
    logged = (test for log in logs if log.report for test in log.report.tests)
    tests = text.tests if meant else tuple(dict.fromkeys(logged))
    causes, source_url = _causes(replace(text, tests=meant), logs)
    # A green job says nothing of a test that could not be found.
    lost = not tests and any(name.test is None for name in names)
    whole = () if lost else _whole_jobs(body, text, tests, logs, bool(named))
    withheld = () if meant or lost else [test for log in logs for test in log.withheld_tests]
    return Evidence(
        replace(text, tests=tests, causes=causes),
        Targets(manageable(tests), whole, text.jobs, guessed_in=text.jobs * text.jobs_guessed),
        source_url,
        manageable(withheld),
        tuple(names),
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
    text_digest = with_additions(evidence.report.text_digest, *map(signature, causes))
    report = replace(evidence.report, causes=tuple(causes), text_digest=text_digest)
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
        own = tuple(_whole(each, in_logs) for each in text.causes)
        found = [(cause, log) for cause, log in found if cause.tests or not text.tests]
        if not _beats([cause for cause, _ in found], own, text.tests):
            return own, None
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


def _beats(theirs: Sequence[Cause], ours: Sequence[Cause], tests: Sequence[TestId]) -> bool:
    """An error in a sentence or a field yields to a better source, if that is about its tests."""
    about_them = [cause for cause in theirs if overlap(cause.tests, tests)]
    if not _shows_error(ours):
        return _shows_error(about_them)
    source = max(cause.source for cause in ours if not cause.wrapper)
    better = (cause for cause in about_them if cause.source > source)
    return source < Source.OUTPUT and _shows_error(better)


def _candidates(names: Iterable[Resolution]) -> list[TestId]:
    return [test for name in names if name.ambiguous for test in name.fits]


def _whole(pasted: Cause, in_logs: Sequence[Cause]) -> Cause:
    """The linked log has what the reporter left out, if it shows the same error."""
    fitting = [cause for cause in in_logs if _is_part(pasted, cause)]
    return max(fitting, key=lambda cause: first_line(cause) == first_line(pasted), default=pasted)


def _is_part(pasted: Cause, whole: Cause) -> bool:
    x, y = error_of(pasted), error_of(whole)
    if x.type != y.type or not (same_text(x, y) and overlap(pasted.tests, whole.tests)):
        return False
    if pasted.site is None:
        return True
    same_place = whole.site is not None and same_path(pasted.site.file, whole.site.file)
    match = compare_errors(x, y, same_test=True) if same_place and x.assertion else None
    return bool(match and (match.same or match.undecided))


def manageable(tests: Sequence[TestId], most: int = MAX_TRACKED) -> tuple[TestId, ...]:
    if len(tests) > most:
        tests = list(dict.fromkeys(map(whole_function, tests)))
    if len(tests) > most:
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
