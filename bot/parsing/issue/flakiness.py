"""Whether a reporter says that the failure comes and goes, and how often."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.parsing.issue.document import BodyLine, IssueBody
from bot.parsing.issue.form import Field, field_of
from bot.parsing.issue.links import URL
from bot.parsing.issue.wording import Claim, claim_about

_WORD = r"flak(?:y|ey|es?|ing|iness)|intermittent(?:ly)?"
_SOMETIMES = (
    r"sometimes|occasionally|randomly|sporadic(?:ally)?|at random|non-?deterministic(?:ally)?"
    r"|(?:every )?now and (?:then|again)|from time to time|once in a while|on and off"
)
_FAILS = r"(?:fail(?:s|ed|ing|ures?)?|hangs?|crash(?:es)?|times? out)"
_FLAKY = re.compile(
    rf"(?i)(?<![\w./@-])(?:{_WORD}|(?:{_SOMETIMES}) (?:it )?{_FAILS}"
    rf"|{_FAILS} (?:only )?(?:{_SOMETIMES}))(?!\w|\.\w|/\w+[./])"
)
_DENIED_BEFORE = re.compile(
    r"(?i)(?:\b(?:not|no|non|never|nor|neither|without|rather than|instead of|unlike|unlikely"
    r"|doubt|ruled? out|ruling out|used to|thought)|n['\u2019]t)"
    r"(?: (?:a|an|the|any|it|it's|this|that|is|was|be|been|to|as|of|like|just|really|merely|simply"
    r"|look|seem|appear|think|believe|sign|signs|due|caused|by|longer|known|usual|fail|test)\b)* $"
)
_DENIED_AFTER = re.compile(
    r"(?i)(?: tests?| failures?)?(?:[\s*]*[:?][\s*]*(?:no|false|nope)\b(?! idea)"
    r"| (?:is|was|has been) ruled out)"
)
_QUESTION = re.compile(r"(?i)\W*(?:is|are|does|do|which|how)\b[^.?]*\?\W*")
_YES = re.compile(r"(?i)\W*yes\b")
_LABEL = re.compile(rf"(?i)(?<![a-z])(?<!not.)(?<!non.)(?<!no.)(?:{_WORD})(?![a-z\d])")

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "other third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_VALUES = {word: value for value, word in enumerate(_NUMBERS, 1)}
_VALUES |= {word: value for value, word in enumerate(_ORDINALS, 2)}
_VALUES |= {"once": 1, "twice": 2, "second": 2, "half": 2, "quarter": 4}
_VALUES |= {"twenty": 20, "thirty": 30, "fifty": 50, "hundred": 100}
_COUNT = rf"(?:\d{{1,5}}(?:st|nd|rd|th)?|{'|'.join(_VALUES)})"
_RUNS = r"(?:(?:ci|nightly|test) )?(?:runs?|times?|builds?|attempts?|tries|nightlies|executions)"
_RATE = re.compile(
    rf"(?i)(?<![\w./#-])(?:(?P<percent>\d{{1,3}}(?:\.\d+)?) ?(?:%|percent)"
    rf"|(?P<part>{_COUNT})(?P<runs> {_RUNS})?(?: (?:in|out of|of) (?:every |the last |an? )?| ?/ ?)"
    rf"(?P<whole>{_COUNT})|(?:every|an?|one) (?P<nth>{_COUNT})|(?P<half>half))(?![\w/])"
    rf"(?P<of>(?: of)?(?: the| all)? {_RUNS}\b| (?:failure|flake) rate)?"
)
_RATE_ENDS = re.compile(r"\s*(?:[.,;:)]|$)")
_NAMED_RATE = re.compile(r"(?i)\b(?:failure|fail|flake) rate\b[^.\d]{0,20}$")
_HAPPENS = re.compile(r"(?i)\b(?:happen|occur|reproduc|seen?\b|rate\b)|^\W*(?:about|roughly) ")
# "It failed in 3 of the last 5 runs" is also how a new and lasting failure begins.
_RECENT = re.compile(r"(?i)\bthe last\b")


def read_flakiness(title: str, document: IssueBody) -> tuple[bool, float | None]:
    """Whether it is called flaky, and the share of runs that are said to fail."""
    said = [title, *_sentences(document)]
    claims = [_is_affirmed(text, word) for text in said for word in _FLAKY.finditer(text)]
    if claims and not any(claims):
        return False, None
    rate = next((rate for text in said for rate in _rates(text, any(claims))), None)
    return any(claims) or rate is not None, rate


def is_flaky_label(name: str) -> bool:
    """Projects have their own: `flaky-test`, `kind/flake`, `A-intermittent`."""
    return bool(_LABEL.search(name))


def _sentences(document: IssueBody) -> Iterator[str]:
    """Not the form's own words, which are there whatever the reporter thinks."""
    for line, below in pairwise((*document.lines, BodyLine(""))):
        if line.ticked:
            yield line.text
        elif line.ticked is None and not (line.output or line.field is Field.ENVIRONMENT):
            is_question = _QUESTION.fullmatch(line.text) and not _YES.match(below.text)
            if field_of(line.text) is Field.UNKNOWN and not is_question:
                yield re.sub(r"`[^`]*`", "`", URL.sub("", line.text)).replace("*", "")


def _is_affirmed(text: str, word: re.Match[str]) -> bool:
    before = text[max(0, word.start() - 80) : word.start()]
    return not (_DENIED_BEFORE.search(before) or _DENIED_AFTER.match(text, word.end()))


def _rates(text: str, called_flaky: bool) -> Iterator[float]:
    for found in _RATE.finditer(text):
        before = text[max(0, found.start() - 40) : found.start()]
        of_runs = found["runs"] or found["of"] or _NAMED_RATE.search(before)
        bare = _FLAKY.search(before) and _RATE_ENDS.match(text, found.end())
        if not (of_runs or (bare and (found["percent"] or found["part"]))):
            continue
        claim, share = claim_about(text, *found.span()), _share(found)
        if not 0 < share < 1 or (_RECENT.search(found[0]) and not called_flaky):
            continue
        if claim is Claim.PASSES:
            yield round(1 - share, 6)
        elif claim is Claim.FAILS or called_flaky or _HAPPENS.search(before + found[0]):
            yield share


def _share(found: re.Match[str]) -> float:
    if found["percent"]:
        return float(found["percent"]) / 100
    whole = _value(found["whole"] or found["nth"] or found["half"])
    return _value(found["part"] or "one") / whole if whole else 0


def _value(count: str) -> int:
    return _VALUES.get(count.lower()) or int(re.sub(r"\D", "", count) or 0)
