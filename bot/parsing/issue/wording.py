"""Tells whether a sentence says that a test fails or that it passes."""

import re
from enum import Enum, auto


class Claim(Enum):
    FAILS = auto()
    PASSES = auto()  # or is skipped, or named only for comparison
    NOTHING = auto()


_CLAUSE_END = re.compile(
    r"(?i)[.!?;](?: |$)|,? (?:but|while|whereas|(?:al)?though|unlike)\b|, and\b"
)
_FAILS = re.compile(
    r"(?i)\b(?:fail|flak|broke|break|crash|hang|error|unstable|unreliable|intermittent|panic|red\b"
    r"|tim(?:e[sd]?|ing)[ -]?out)|❌|✗"
)
_PASSES = re.compile(
    r"(?i)\b(?:pass(?:es|ed|ing)?|succe\w+|green|fine|ok|works?|(?:un|not )affected|skipped"
    r"|slowest|xfail(?:ed)?|(?:was|were) fixed)\b|✅|✓| s = S?$"  # Minitest's `.` and `S`
)
_NOT = re.compile(r"(?i)(?:\bnot|n't|\bnever|\bno longer|\bused to) (?:\w+ )?$")
# A test that passes only under a condition is the one that the issue is about.
_CONDITION = re.compile(r"(?i)\b(?:local(?:ly)?|alone|isolation|retr(?:y|ied)|re-?run|when|if)\b")
_COMPARISON = re.compile(
    r"(?i)(?:similar to|same as|like|see also|after|before)(?: the| test)? `?$"
)
_REACH = 200  # a clause further from its test than this is about something else


def claim_about(text: str, start: int, end: int) -> Claim:
    """What the clause around `text[start:end]` says. Other names in it must be blanked out."""
    before = _CLAUSE_END.split(text[max(0, start - _REACH) : start])[-1]
    if _COMPARISON.search(before):
        return Claim.PASSES
    after = _CLAUSE_END.split(text[end : end + _REACH])[0]
    # In "a fails and b passes", the verb that follows a name is its own.
    claims = map(claim_of, (*re.split(r",| and ", after), before))
    claim = next((claim for claim in claims if claim is not Claim.NOTHING), Claim.NOTHING)
    return Claim.FAILS if claim is Claim.PASSES and _CONDITION.search(before + after) else claim


def claim_of(clause: str) -> Claim:
    word = _FAILS.search(clause) or _PASSES.search(clause)
    if not word:
        return Claim.NOTHING
    denied = bool(_NOT.search(clause[: word.start()][-40:]))
    return Claim.FAILS if (word.re is _FAILS) != denied else Claim.PASSES
