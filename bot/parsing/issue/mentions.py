"""Every test that an issue mentions, with where it stands and what is said of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from bot.model import TestId
from bot.parsing.issue.document import MAX_LINE, BodyLine
from bot.parsing.issue.test_commands import find_commands
from bot.parsing.issue.test_lists import MAX_MENTIONS
from bot.parsing.issue.test_names import find_tests
from bot.parsing.issue.wording import Claim, claim_about, claim_of
from bot.parsing.languages import language_of, make_test

# In output only a verdict next to the name counts: "error" is in every other line of a log.
_VERDICT_BEFORE = re.compile(r"(?:\bFAIL(?:ED|URE)?|^ERROR|\bFailure:|[✕✖✗✘×])(?:[:\]]| -)? +$")
_VERDICT_AFTER = re.compile(r"[ .:]*+[\[(]?(?:FAIL(?:ED)?|TIMEOUT|FLAKY|= \S+ s = [EF])\b")


@dataclass(frozen=True, slots=True)
class Said:
    test: TestId
    line: BodyLine
    claim: Claim = Claim.NOTHING
    doubtful: bool = False  # the shape is a test's only where a test is expected
    command: bool = False
    alone: bool = False  # its line holds nothing else, or is a list item about it
    verdict: bool = False  # a program printed that it failed

    @property
    def is_put_forward(self) -> bool:
        fails = self.claim is Claim.FAILS
        return (fails and self.alone) if self.line.output else (fails or self.alone)


def read_mentions(lines: Iterable[BodyLine]) -> Iterator[Said]:
    lead_in = Claim.NOTHING
    for line in _joined(lines):
        found = list(_in_line(line, lead_in))
        yield from found
        if line.output:
            # A heading of the output's own, such as "3 tests skipped:", ends the writer's.
            if not found and (line.text.endswith(":") or "warnings summary" in line.text):
                lead_in = Claim.FAILS if claim_of(line.text) is Claim.FAILS else Claim.PASSES
        elif not (found and (line.listed or found[0].alone)):
            is_lead_in = line.text.endswith(":") or not (found or line.heading)
            lead_in = claim_of(line.text.rsplit(". ", 1)[-1]) if is_lead_in else Claim.NOTHING


def _joined(lines: Iterable[BodyLine]) -> Iterator[BodyLine]:
    """Join a command's continuation lines."""
    pending = ""
    for line in lines:
        if line.text.endswith((" \\", "&&")) and len(pending) < MAX_LINE:
            pending += line.text.removesuffix("\\") + " "
        else:
            yield replace(line, text=pending + line.text) if pending else line
            pending = ""


def _in_line(line: BodyLine, lead_in: Claim) -> Iterator[Said]:
    commands = list(find_commands(line.text))
    text = _blanked(line.text, [(command.start, command.end) for command in commands])
    mentions = list(islice(find_tests(text), MAX_MENTIONS))
    words = _blanked(text, [(mention.start, mention.end) for mention in mentions])
    alone = not re.search(r"[^\W\d_]{2}", words.replace(" and ", ""))

    def claim(start: int, end: int) -> Claim:
        own = claim_about(words, start, end)
        return lead_in if own is Claim.NOTHING and (alone or line.listed) else own

    if len(commands) == 1:  # of several, most will have passed
        said = claim(commands[0].start, commands[0].end)
        yield from (Said(test, line, said, command=True) for test in commands[0].tests)
    file = None  # in `test_x.py::test_a, test_b`, it is written once for both
    for each in mentions:
        test, file = each.test, each.test.file or file
        if file and alone and not (test.file or test.runner):
            test = make_test(language_of(file).name, file, None, test.name, test.case)
        # `TestHelper.start(port)` is code under discussion.
        is_call = text.startswith("(", each.end) and not text.startswith("()", each.end)
        before = text[max(0, each.start - 40) : each.start]
        judged = _VERDICT_BEFORE.search(before) or _VERDICT_AFTER.match(text, each.end)
        yield Said(
            test,
            line,
            claim(each.start, each.end),
            doubtful=each.doubtful or is_call,
            alone=alone or (line.listed and before in ("", "`")),
            verdict=bool(line.output and judged and each.test.name and not each.doubtful),
        )


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "_" * (end - start)
    return "".join(characters)
