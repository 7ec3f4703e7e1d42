"""What became of the names that the report only proposed."""

from bot.features.issues.render import phrases
from bot.features.issues.triage import Triage
from bot.markdown import escape, words

MAX_NAMES = 3


def names_section(triage: Triage) -> str:
    """The status tells of ambiguous ones, as they keep the issue open."""
    names, tracked = triage.evidence.names, triage.targets.tests
    completed = [
        f"{_code(name.written.id)} as {_code(test.id)}"
        for name in names
        if (test := name.test) and test in tracked and test.id != name.written.id
    ]
    ids = {test.id for test in tracked}
    unknown = [_code(n.written.id) for n in names if n.unknown and n.written.id not in ids]
    said = [f"Read {words.listing(completed, MAX_NAMES)}."] * bool(completed)
    if unknown:
        said.append(
            f"Set aside {words.listing(unknown, MAX_NAMES)}: neither main's results nor its files "
            "have such a test."
        )
    if unknown and not triage.overrides.tracked_tests:
        said.append(f"To wait for one all the same, use {phrases.command(triage, 'track TEST')}.")
    return " ".join(said)


def _code(name: str) -> str:
    return escape.code(name, words.MAX_NAME)
