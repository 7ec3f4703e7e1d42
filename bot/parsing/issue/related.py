"""The issues that a writer says show the same failure, or a similar one."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.model import Project
from bot.parsing.issue.document import IssueBody

MAX_RELATED = 10
_MAX_PHRASES = 20  # on one line
_LOOK_BACK = 80

_THING = r"(?:issue|failure|error|problem|bug|flake|one|thing|report|symptom|(?:root )?cause)s?"
_PHRASE = re.compile(
    rf"""\b(?:
        (?:similar|identical)(?:\ {_THING})?\ (?:to|as|with)
      | similar(?:\ {_THING})?(?=:)
      | similar\ {_THING}(?:\ in)?
      | same(?:\ {_THING})?\ as
      | (?:duplicates?|dupe?s?)(?:\ {_THING})?(?:\ (?:of|with|to))?
      | duplicated\ (?:by|in|of|with)
    )(?:\ (?:that|the\ one))?(?:\ in)?(?:\ issues?)?\b:?\ *""",
    re.IGNORECASE | re.VERBOSE,
)
_REFERENCE = re.compile(
    r"""[(<*_]{0,2}(?:
        (?P<server>https?://[\w.:-]{1,200})/(?P<linked>[\w.-]{1,100}/[\w.-]{1,100})/issues/
      | (?P<named>[\w.-]{1,100}/[\w.-]{1,100})?\#
      | GH-
    )(?P<number>[1-9]\d{0,8})(?!\w|\.\d)(?:/?[\#?][\w=&-]{1,100}|/)?[)>*_]{0,2}""",
    re.IGNORECASE | re.VERBOSE,
)
_JOINT = re.compile(r"(?i) *[,/&]? *(?:(?:and/or|and|or) )?(?:also )?")
_LINK = re.compile(r"\[[^\[\]]{0,200}\]\((http[^\s()]{1,500})\)")
_CITED = re.compile(r"`++[^`]*+`++|\"[^\"]{0,300}\"|“[^“”]{0,300}”")
_CLAUSE_END = re.compile(r"(?i)[.,;!?] |\b(?:but|though|rather(?! than))\b")
_DENIAL = re.compile(
    r"(?i)\b(?:not|no|never|nothing|neither|nor|non|hardly|doubt|cannot|rather than"
    r"|(?:is|was|are|do|does|did|ca|could|would|should)n'?t)\b"
)
_HEDGE = re.compile(r"(?i)\b(?:not sure|not certain|no doubt|don'?t know)\b")
_ABOUT_ANOTHER = re.compile(r"(?i)#\d+ (?:(?:is|was|looks|seems|like|to|be|an?|the|also|very) )*$")
_WITHDRAWN = re.compile(
    r"(?i)[,? ]*(?:no\b[,.!]|no$|(?:but|though) (?:it|this|that)(?:'s| is| was)"
    r"(?: not| ?n't)(?: *[,.!]|$))"
)
# As in "duplicate of #1, and #2 fixes it".
_STARTS_A_CLAUSE = re.compile(r"(?i) (?:is|was|has|will|should|may|might|fix(?:es|ed)|broke)\b")


def find_related(title: str, document: IssueBody, project: Project) -> tuple[int, ...]:
    ours = (int(each["number"]) for each in _called_alike(title, document) if _is_in(each, project))
    return tuple(dict.fromkeys(ours))[:MAX_RELATED]


def _called_alike(title: str, document: IssueBody) -> Iterator[re.Match[str]]:
    own = (line.text for line in document.prose() if not line.quoted and line.ticked is not False)
    list_follows = False
    for line in (title, *own):
        text = _LINK.sub(r"\1", _CITED.sub("…", line)).replace("\u2019", "'")
        if list_follows and (listed := list(_references(text, 0))):
            yield from listed
            continue
        list_follows = False
        for phrase in islice(_PHRASE.finditer(text), _MAX_PHRASES):
            if _is_claimed(text[max(0, phrase.start() - _LOOK_BACK) : phrase.start()]):
                found = list(_references(text, phrase.end()))
                list_follows = phrase.end() == len(text)
                if found and not _WITHDRAWN.match(text, found[-1].end()):
                    yield from found


def _is_claimed(before: str) -> bool:
    clause = _CLAUSE_END.split(before)[-1]
    denied = _DENIAL.search(_HEDGE.sub("", clause))
    return not (denied or _ABOUT_ANOTHER.search(clause))


def _references(text: str, start: int) -> Iterator[re.Match[str]]:
    found = _REFERENCE.match(text, start)
    while found:
        yield found
        joint = _JOINT.match(text, found.end())
        found = _REFERENCE.match(text, joint.end()) if joint else None
        if found and _STARTS_A_CLAUSE.match(text, found.end()):
            return


def _is_in(reference: re.Match[str], project: Project) -> bool:
    """Offline the repository is not known, so only a bare number counts."""
    server, repository = reference["server"], reference["linked"] or reference["named"]
    if server and _host(server) != _host(project.server_url):
        return False
    return not repository or repository.lower() == (project.full_name or "").lower()


def _host(url: str) -> str:
    return url.lower().partition("://")[2].removeprefix("www.").rstrip("/")
