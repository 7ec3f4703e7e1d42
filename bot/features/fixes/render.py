"""What an issue's comment says of its fixes."""

import re
from collections.abc import Sequence

from bot.features.fixes.decide import Fix, Trial
from bot.markdown import escape
from bot.model import Targets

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
# The worst result among them is shown.
TRIALS_OF_SEVERAL = TRIALS | {
    Trial.DELETES: "⚠️ **It deletes or renames one of the tests,** which is not a pass.",
    Trial.SKIPS: "⚠️ **It skips one of the tests,** which is not a pass.",
    Trial.FAILS: "At least one of the {subject} still {fails} there.",
    Trial.ABSENT: "⚠️ At least one of the tests {did not run} there.",
    Trial.RETRIED: "⚠️ One of the {subject} {failed} there, and passed only on a retry.",
    Trial.NOT_RUN: "At least one of the {subject} has no result there.",
    Trial.GREEN: "The job is {green} there, but its log does not name every test.",
    Trial.PASSES: "The {subject} {pass} there.",
}
_OPEN = re.compile(r"^(\*\*Fix:\*\* #\d+) is open\..*", re.MULTILINE)
_SECTION = re.compile(r"^\*\*Fix:\*\* .*(?:\n\*\*Fix:\*\* .*)*", re.MULTILINE)


def fixes_section(fixes: Sequence[Fix], targets: Targets) -> str:
    return "\n".join(_line(fix, targets) for fix in fixes)


def subject_of(targets: Targets) -> tuple[str, bool]:
    """The noun for what has to pass, and whether it is a plural."""
    noun, several = "test" if targets.tests else "job", len(targets.tests or targets.jobs) > 1
    return noun + "s" * several, several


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


def without_open_fixes(text: str) -> str:
    """They are no longer followed once the issue is closed."""
    return _OPEN.sub(r"\1 was proposed.", text)


def verified_fix(comment: str) -> str:
    found = _SECTION.search(comment)
    return found[0] if found and "**Verified on main:**" in found[0] else ""


def _line(fix: Fix, targets: Targets) -> str:
    subject, several = subject_of(targets)

    def fill(slot: re.Match[str]) -> str:
        return subject if slot[1] == "subject" else escape.link(slot[1], fix.url)

    result = re.sub(r"\{([a-z ]+)\}", fill, (TRIALS_OF_SEVERAL if several else TRIALS)[fix.trial])
    state = "merged" if fix.merged else "open"
    return f"**Fix:** #{fix.pull} is {state}. {result}"
