"""Tells whether a sentence says that a test fails or that it passes."""

import re
from enum import Enum, auto


class Claim(Enum):
    FAILS = auto()
    PASSES = auto()  # or is named only for comparison, or as the place of a fix
    NOTHING = auto()


_CLAUSE_END = re.compile(
    r"[.!?;](?: |$)|,? (?:but|while|whereas|although|though|however|yet|except|only|unlike)\b"
    r"|, and\b",
    re.IGNORECASE,
)
_FAILS = re.compile(
    r"\b(?:fail|flak|broke|break|crash|hang|hung|stall|error|unstable|regress|segfault|panic"
    r"|tim(?:e|es|ed|ing)[ -]?out|red\b|oom\b|raise|throw|dies?\b|stuck|abort"
    r"|ha(?:s|ve) (?:\w+ ){0,3}(?:issue|problem))|❌|✗",
    re.IGNORECASE,
)
_PASSES = re.compile(
    r"\b(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?|successful(?:ly)?|green|fine|ok|okay|works?"
    r"|unaffected|skipped|xfail(?:ed)?|xpass|(?:was|were|got) fixed|covers)\b|✅|✓",
    re.IGNORECASE,
)
_NOT = r"(?:\bnot|n't|\bnever|\bno longer|\bstopped|\bused to|\bshould|\bno|\bneither|\bnone)"
_NOT_PASSING = re.compile(rf"{_NOT} (?:\w+ ){{0,2}}(?:pass|succe|green|work)", re.IGNORECASE)
_NOT_FAILING = re.compile(
    r"(?:\bnot|n't|\bnever|\bno longer) (?:\w+ ){0,1}(?:fail|affected|broken|flak|crash|hang)\w*",
    re.IGNORECASE,
)
# A test that passes only under a condition is the one that the issue is about.
_CONDITION = re.compile(
    r"\b(?:local(?:ly)?|alone|isolation|on its own|by itself|retr(?:y|ied)|re-?run|my machine|when"
    r"|if|before|until|sometimes|usually|previously|with (?:the|this) (?:fix|patch)|revert\w*)\b",
    re.IGNORECASE,
)
_COMPARISON = re.compile(
    r"(?:similar to|same as|as in|like|compared? (?:to|with)|see also|cf\.?|instead of|rather than"
    r"|(?:runs?|ran|running) (?:right |just )?(?:after|before)|, not)(?: the| test)? `?$",
    re.IGNORECASE,
)
# A clause further from its test than this is about something else.
_REACH = 200


def claim_about(text: str, start: int, end: int) -> Claim:
    """What the clause around `text[start:end]` says. Other names in it must be blanked out."""
    before = text[max(0, start - _REACH) : start]
    if _COMPARISON.search(before):
        return Claim.PASSES
    before = _CLAUSE_END.split(before)[-1]
    after = _CLAUSE_END.split(text[end : end + _REACH])[0]
    # In "a fails and b passes", the verb that follows a name is its own.
    for part in re.split(r",| and ", after):
        if (claim := claim_of(part)) is not Claim.NOTHING:
            conditional = claim is Claim.PASSES and _CONDITION.search(before + after)
            return Claim.NOTHING if conditional else claim
    return claim_of(before)


def claim_of(clause: str) -> Claim:
    clause = _NOT_FAILING.sub(" passes ", clause)
    if _NOT_PASSING.search(clause) or _FAILS.search(clause):
        return Claim.FAILS
    if _PASSES.search(clause) and not _CONDITION.search(clause):
        return Claim.PASSES
    return Claim.NOTHING
