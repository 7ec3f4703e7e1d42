"""What an issue's comment says of its fixes."""

import re
from collections.abc import Sequence

from bot.features.fixes.decide import Fix, Trial
from bot.markdown import escape

TRIALS = {
    Trial.DELETES: "⚠️ **It deletes or renames the test,** which is not a pass.",
    Trial.SKIPS: "⚠️ **It skips the test,** which is not a pass.",
    Trial.FAILS: "The {subject} still {fails} there.",
    Trial.ABSENT: "⚠️ The test {did not run} there.",
    Trial.RETRIED: "⚠️ The {subject} {failed} there, and passed only on a retry.",
    Trial.RUNNING: "Its jobs are running.",
    Trial.NOT_RUN: "The {subject} has no result there.",
    Trial.GREEN: "The job is {green} there, but its log does not name the test.",
    Trial.PASSES: "The {subject} {passes} there.",
}
_SECTION = re.compile(r"^\*\*Fix:\*\* .*(?:\n\*\*Fix:\*\* .*)*", re.MULTILINE)


def fixes_section(fixes: Sequence[Fix], *, of_tests: bool) -> str:
    return "\n".join(_line(fix, "test" if of_tests else "job") for fix in fixes)


def fixed_by(fixes: Sequence[Fix], last_failure: int | None) -> str:
    """A merged change after which main still failed was not the fix."""
    merged = (fix for fix in fixes if fix.merged)
    held = [f"#{f.pull}" for f in merged if not f.position or f.position > (last_failure or 0)]
    return f"Fixed by {' and '.join(held)}." if held else ""


def names_a_fix(comment: str) -> bool:
    return bool(_SECTION.search(comment))


def with_closing_fix(comment: str, pull: int, on_main: str) -> str:
    """A closed issue's comment is not written anew, but goes on following the fix that it shows."""
    line = f"**Fix:** #{pull} is merged. {on_main}"
    return _SECTION.sub(lambda _: line, comment, count=1)


def _line(fix: Fix, subject: str) -> str:
    def fill(slot: re.Match[str]) -> str:
        return subject if slot[1] == "subject" else escape.link(slot[1], fix.url)

    result = re.sub(r"\{([a-z ]+)\}", fill, TRIALS[fix.trial])
    state = "merged" if fix.merged else "open"
    return f"**Fix:** #{fix.pull} is {state}. {result}"
