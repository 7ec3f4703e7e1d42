"""One `<testcase>`, and how it ended."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.model import Outcome, TestId

Attributes = Mapping[str, str]
FAILURES = ("failure", "error")
_RETRIES = frozenset(("flakyfailure", "flakyerror", "rerun"))
_FAILED_RETRIES = frozenset(("rerunfailure", "rerunerror"))
PARTS = frozenset((*FAILURES, *_RETRIES, *_FAILED_RETRIES, "skipped", "system-out", "system-err"))
_STATUSES = {
    **dict.fromkeys(("fail", "failed", "failure", "error", "errored"), Outcome.FAILED),
    **dict.fromkeys(("", "run", "completed", "ok", "pass", "passed", "success"), Outcome.PASSED),
}


@dataclass(slots=True)
class Part:
    """A child of a test case, such as `<failure>` or `<system-out>`."""

    tag: str
    type: str
    message: str
    text: str = ""


@dataclass(slots=True)
class JUnitCase:
    name: str
    attributes: Attributes
    suites: tuple[Attributes, ...]  # outermost first; the root too
    parts: list[Part] = field(default_factory=list)

    @property
    def classname(self) -> str:
        return self.attributes.get("classname", "").strip()

    @property
    def suite(self) -> Attributes:
        return self.suites[-1] if self.suites else {}

    @property
    def tool(self) -> str:
        """Many runners name the root element after themselves."""
        return self.suites[0].get("name", "").lower() if self.suites else ""

    @property
    def file(self) -> str:
        return self.attributes.get("file") or self.suite.get("file") or ""

    def first(self, *tags: str) -> Part | None:
        return next((part for part in self.parts if part.tag in tags), None)


def outcome_of(case: JUnitCase, test: TestId) -> Outcome:
    tags = {part.tag for part in case.parts}
    # A status that is not known to mean a pass, such as "notrun" or "disabled", is none.
    statuses = {
        _STATUSES.get(case.attributes.get(key, "").lower(), Outcome.SKIPPED)
        for key in ("status", "result")
    }
    if tags.intersection(FAILURES) or tags & _FAILED_RETRIES or Outcome.FAILED in statuses:
        return Outcome.FAILED if test.name else Outcome.UNCOLLECTED
    if skipped := case.first("skipped"):
        return Outcome.XFAILED if "xfail" in skipped.type.lower() else Outcome.SKIPPED
    if Outcome.SKIPPED in statuses:
        return Outcome.SKIPPED
    output = case.first("system-out")
    # Playwright marks a retry only by where the attachments of the failed attempt went.
    retried = test.runner == "playwright" and output and "error-context.md" in output.text
    if tags & _RETRIES or retried:
        return Outcome.FLAKY
    # pytest leaves an empty element for the test that it was running when it was interrupted.
    return Outcome.PASSED if case.name else Outcome.UNFINISHED
