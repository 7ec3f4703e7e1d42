"""Tells what a heading or label of an issue form asks for."""

import re
from enum import Enum, auto


class Field(Enum):
    TESTS = auto()
    JOBS = auto()
    ERROR = auto()
    ENVIRONMENT = auto()  # versions and machines, which name neither a failure nor its cause
    OTHER = auto()
    UNKNOWN = auto()


_BAD = r"(?:failing|failed|flaky|flaking|broken|affected|unstable|red)"
_JOB = r"(?:(?:ci|buildkite|github|actions|workflow|test) )?(?:job|step|group|check|lane)s?"
_FIELDS = (
    (
        Field.TESTS,
        rf"(?:(?:names?|list) of (?:the )?|which |the |link to (?:the )?(?={_BAD}))?"
        rf"(?:{_BAD} )?tests?(?: cases?)?"
        r"(?: (?:names?|nodes?|ids?|files?|node ids?|titles?|paths?|methods?|summary))?"
        rf"(?: (?:is |are |that )?{_BAD})?(?: (?:in|on) github)?",
    ),
    (
        Field.JOBS,
        rf"(?:names? of (?:the )?|which )?(?:{_BAD} )?{_JOB}(?: names?)?(?: (?:is |are )?{_BAD})?",
    ),
    (Field.ERROR, r"(?:error|failure|exception) (?:messages?|reason)|assertion"),
    (
        Field.ENVIRONMENT,
        r"(?:your )?(?:current )?environment|(?:your )?(?:\w+ ){0,2}versions?(?: tested on)?"
        r"|platforms?|system info(?:rmation)?|cc(?: list)?|before submitting a new issue",
    ),
    (
        Field.OTHER,
        r"basic information|describe the (?:\w+ ){0,2}\w+|history(?: of (?:\w+ ){0,2}\w+)?"
        r"|description|what happened|steps to reproduce|(?:relevant )?(?:logs?|log output|builds)"
        r"|additional (?:context|information)|anything else|(?:expected|actual) behaviou?r",
    ),
)
_PATTERNS = tuple((field, re.compile(pattern)) for field, pattern in _FIELDS)
_MAX_HEADING = 60


def field_of(heading: str) -> Field:
    if len(heading) > _MAX_HEADING:
        return Field.UNKNOWN
    plain = re.sub(r":\w+:|\(s\)", "", heading.lower())
    words = " ".join(re.findall(r"[a-z0-9]+", plain))
    return next((field for field, pattern in _PATTERNS if pattern.fullmatch(words)), Field.UNKNOWN)
