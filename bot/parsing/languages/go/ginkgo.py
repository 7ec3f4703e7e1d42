"""Ginkgo's failed specs, in versions 1 and 2. A spec's name is its titles, as one sentence."""

import re
from itertools import dropwhile, pairwise, takewhile

from bot.model import Frame, TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.text import Block, excerpt_of
from bot.parsing.languages.go.messages import gomega_message
from bot.parsing.languages.shapes import literal

TRIGGERS = (
    r"•(?:!|\.\.\.)? (?:Failure|Panic|Timeout|\[(?:FAILED|PANICKED|TIMEDOUT|INTERRUPTED))",
    r"^\s*\[(?:FAIL|Fail|PANICKED!|Panic!|Timeout\.\.\.|INTERRUPTED)\] ",
    r'"msg":"FAILED ',
    r"^\s*(?:SUCCESS|FAIL)! [-\d]",
)
REPORT = re.compile(
    r"•(?:!|\.\.\.)? (?:(?:Failure|Panic|Timeout)(?: in [\w ]+\(\w+\))? \[[\d.]+ seconds\]"
    r"|\[(?:FAILED|PANICKED!?|TIMEDOUT|INTERRUPTED)\](?: \[[\d.]+ seconds\])?)$"
)
ENDING = re.compile(r"(?P<verdict>SUCCESS|FAIL)! [-\d](?:.*\| (?P<flaked>\d{1,9}) Flaked)?")
LABEL = re.compile(r"\[(?:sig-[\w-]+|k8s\.io|\w*Conformance|Feature:\w+|It)\]")
# What Prow's and Jenkins' pages add to a name that is copied from them.
AROUND_A_NAME = re.compile(
    r"^(?:\w+ e2e suite[:.]|[\w -]+ Suite: (?:\S+: )?(?=\[It)|Extended\.) ?"
    r"|\[It\] | expand_(?:less|more)$"
)
_NODE = re.compile(
    r"\[(?:It|Measurement|(?:Just|Report)?(?:Before|After)(?:Each|All)|DeferCleanup[\w ()]*)\]"
    r"|^\[Top Level\]|^TOP-LEVEL\b"
)
_LISTED = re.compile(r"\[(?:FAIL|Fail|PANICKED!|Panic!|TIMEDOUT|Timeout\.\.\.|INTERRUPTED)\] (.+)")
_PROGRESS = re.compile(r'•?\{"msg":"FAILED (.+?)","(?:total|completed)"')  # Kubernetes' reporter
_LABELS = re.compile(r" \[([^\[\]]+)\]$")
_PLACE = re.compile(r"(?:(?:In )?\[[\w ()]+\] (?:at: )?)?(\S+\.go):(\d{1,9})(?: @ .*| \+0x\w+)?")
_REASON = re.compile(r"\[(?:FAILED|PANICKED|TIMEDOUT|INTERRUPTED)\] (?!in \[)(.*)")
_ENDS = ("------------------------------", "Summarizing ", "--- FAIL", "##[")


def spec_id(titles: str) -> TestId | None:
    """Ginkgo marks the node that failed, and appends the labels. Neither is part of the name."""
    words = " ".join(_NODE.sub("", titles).split())
    labels = _LABELS.search(words)
    if labels and (", " in labels[1] or labels[0].strip() in words[: labels.start()]):
        words = words[: labels.start()]
    return TestId(words, name=words, runner="ginkgo") if words else None


def command(test: TestId, file: str) -> list[str]:
    return ["ginkgo", "-r", "--focus", literal(test.name)] if test.name else []


def listed(words: str) -> TestId | None:
    """The spec on a line of the summary. Without a node's mark, it is another tool's line."""
    if found := _PROGRESS.match(words):
        return spec_id(found[1].replace('\\"', '"'))
    found = _LISTED.match(words)
    return spec_id(found[1]) if found and _NODE.search(found[1]) else None


class SpecReport(Block):
    """From a failure's bullet to the rule below it."""

    def take(self, text: str) -> bool:
        words = text.strip()
        return not (words.startswith(_ENDS) or REPORT.match(words)) and self.add(text)

    def read(self) -> tuple[TestId | None, LoggedError]:
        """A paste may have left the titles out."""
        lines = [text.strip() for text in self.lines[1:]]
        titles, end = _titles(lines)
        body = list(filter(None, lines[end:]))
        body = list(dropwhile(lambda words: not _REASON.match(words), body)) or body
        said = list(takewhile(lambda words: not _PLACE.fullmatch(words), body))
        place = _PLACE.fullmatch(body[len(said)]) if len(said) < len(body) else None
        if said and (reason := _REASON.match(said[0])):
            said[0] = reason[1]
        if said[:1] == ["Test Panicked"]:  # version 2 gives the value below the place
            said = said[1:] or body[2:3]
        frames = [Frame(place[1], int(place[2]))] if place else []
        error = LoggedError(None, gomega_message(said), frames, [], excerpt_of(body))
        error.line = self.line
        return spec_id(" ".join(titles)), error


def _titles(lines: list[str]) -> tuple[list[str], int]:
    """Each title stands above its place. Return them, and where the lines below them start."""
    titles, end = [], 0
    for above, words in pairwise(takewhile(bool, lines)):
        if not _PLACE.fullmatch(words) or words.startswith("In ["):
            if not _PLACE.fullmatch(above):
                break
        elif _PLACE.fullmatch(above):
            end += 1
        elif _REASON.match(above):
            break
        else:
            titles.append(above)
            end += 2
            if above.endswith("[It]"):
                break
    return titles, end
