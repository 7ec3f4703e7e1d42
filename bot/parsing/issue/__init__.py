"""Reads an issue or a comment: whatever a person wrote, pasted or linked."""

import re
from dataclasses import replace

from bot.model import AnalyticsLink, Cause, Project, Report, TestId
from bot.parsing.cleaning import clean_text
from bot.parsing.formats.job.complaints import is_plainly_an_error
from bot.parsing.issue.copies import text_digest
from bot.parsing.issue.document import MAX_LINE, IssueBody, read_document
from bot.parsing.issue.errors import find_causes
from bot.parsing.issue.failing_tests import failing_tests, tests_in
from bot.parsing.issue.flakiness import read_flakiness
from bot.parsing.issue.form import Field, field_of
from bot.parsing.issue.jobs import find_jobs
from bot.parsing.issue.links import URL, find_links
from bot.parsing.issue.references import find_blame
from bot.parsing.issue.related import find_related
from bot.parsing.issue.templates import read_template
from bot.parsing.logs import parse_text
from bot.parsing.secrets import without_secrets
from bot.redaction import head, redact_test
from bot.rules import Rules

__all__ = ["parse_issue", "parse_test_name"]

_MAX_TITLE = 1_000  # GitHub allows 256
_MAX_DESCRIPTION = 2_000
_HANDLE = re.compile(r"(?<!\w)@[\w/-]+")


def parse_issue(title: str, body: str | None, rules: Rules, project: Project) -> Report:
    """A comment is an issue with an empty title."""
    title = " ".join(clean_text(title[:_MAX_TITLE]).split())
    document = read_document(body or "")
    sentences = (line.text for line in document.prose() if not is_plainly_an_error(line.text))
    log = parse_text(document.log, rules, project, document.cases, sentences)
    filed = read_template(title, document)
    causes = find_causes(title, document, log.causes, filed, rules)
    links = find_links(f"{title}\n{document.visible}", project.server_url)
    links_a_log = any(not isinstance(link, AnalyticsLink) for link in links)
    tests = failing_tests(title, document, log, filed, links_a_log=links_a_log)
    named = {test.name for test in tests}  # a title may be just that
    jobs, guessed = find_jobs(title, document, filed, project.server_url)
    jobs = tuple(job for job in jobs if job not in named)
    blame = find_blame(title, document, links, project)
    flaky, flaky_rate = read_flakiness(title, document)
    report = replace(
        log,
        title=title,
        tests=tests,
        jobs=jobs or log.jobs,
        jobs_guessed=guessed and bool(jobs),
        causes=tuple(_with_tests(cause, tests, alone=len(causes) == 1) for cause in causes),
        links=links,
        flaky=flaky,
        flaky_rate=flaky_rate,
        blamed_pulls=blame.pulls,
        blamed_commits=blame.commits,
        failing_since=blame.since,
        text_digest=text_digest(title, document.visible, has_findings=any((tests, jobs, causes))),
        related=find_related(title, document, project),
        description=_description(document),
    )
    return without_secrets(report)


def parse_test_name(text: str) -> tuple[TestId, ...]:
    """The tests that a person typed or pasted as such; none if the text names no test."""
    return tuple(map(redact_test, tests_in(" ".join(clean_text(text[:MAX_LINE]).split()))))


def _with_tests(cause: Cause, tests: tuple[TestId, ...], alone: bool) -> Cause:
    """Spell a cause's tests as the report does. A lone cause stands for all of them."""
    if alone:
        return replace(cause, tests=tests)
    own = set(cause.tests)
    respelled = list(own.difference(tests))[:100]
    return replace(
        cause, tests=tuple(t for t in tests if t in own or any(map(t.overlaps, respelled)))
    )


def _description(document: IssueBody) -> str:
    said = (line.text for line in document.prose() if line.ticked is None)
    words = (_HANDLE.sub("", URL.sub("", x)).strip() for x in said if field_of(x) is Field.UNKNOWN)
    return head("\n".join(filter(None, words)), _MAX_DESCRIPTION)
