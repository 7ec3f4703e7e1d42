"""The changes that a reporter blames in so many words, and never takes back."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.model import ActionsLink, BuildkiteLink, Link, Project
from bot.parsing.issue.document import IssueBody
from bot.parsing.issue.links import URL, path_on
from bot.parsing.issue.markup import STRUCK

MAX_BLAMED = 10
_REACH = 160  # words further from a reference than this are about something else

Change = int | str  # a pull request or a commit


@dataclass(frozen=True, slots=True)
class BlamedChanges:
    pulls: tuple[int, ...] = ()
    commits: tuple[str, ...] = ()
    since: Change | None = None


_REFERENCE = re.compile(
    rf"\[[^\[\]]{{0,200}}\]\((?P<target>[^()\s]{{1,2000}})\)|(?P<url>{URL.pattern}(?<![.,;:?]))"
    r"|(?P<build>\b(?:builds?|runs?|jobs?|nightly|issues?):? #\d+|#\d+ \((?:\w+ )?(?:build|run)\))"
    r"|(?<![\w/&.-])(?P<repository>[\w.-]{1,100}/[\w.-]{1,100})?(?:#|GH-)(?P<number>\d{1,9})\b"
    r"|\b(?:PR|pull request) ?#?(?P<pull>\d{1,9})\b"
    r"|(?<![\w/.#=-])(?=[a-f]*\d)(?=\d*[a-f])(?P<sha>[0-9a-f]{7,40})(?![\w/-])",
    re.IGNORECASE,
)
_PAGE = re.compile(r"/([^/]+/[^/]+)/(?:pull/(?P<pull>\d{1,9})|commit/(?P<sha>[0-9a-f]{7,40}))\b")

# The phrases are matched on a clause in which "§" stands for a change, and "¤" for a build or link.
_CLAUSE_END = re.compile(r"(?<=[.!?;]) |, (?!§|or §|and §)| (?=but |and (?!§)|(?:and )?§ fix)")
_FILLER = r"is|was|the|this|commit|change|PR|merging|we merged(?: in)?|or|and"
_THEN = rf"(?: the [\w .-]{{1,40}} PR)?(?:[ :`(),§¤]|\b(?:{_FILLER})\b)*+$"
_BLAMES = re.compile(
    r"(?i)\b(?:(?:caused|broken|introduced) (?:by|in)|broke (?:with|in)|regress\w+ (?:from|in|by)"
    r"|bisect\w* (?:\w+ ){0,2}(?:to|at)|culprits?|(?:the|root) cause|suspect(?:s|ed)?|first bad"
    rf"|due to|a result of|started failing with|(?:failing|failures?|broke) after){_THEN}"
)
_IS_BLAMED = re.compile(
    r"(?i)[`)]*(?: \([^()]*\))? (?:(?:is what|has|likely|probably) )?(?:broke|breaks"
    r"|introduced(?!.* tests?\b)|caused(?! (?:me|us) )|is the (?:likely )?(?:culprit|cause))\b"
)
_SINCE = re.compile(rf"(?i)\b(?:fail\w+|red|broken|flake?y)(?: [\w-]+){{0,2}} since{_THEN}")
_SINCE_FIRST = re.compile(  # "Since §, x is flaky" is read as "x is flaky since §"
    r"(?i)(?:^|(?<=\. ))(?:ever )?since (?:PR )?§(?:,| (?:was merged|landed),?) ((?:the )?[^ §]+) "
    r"(?:(?:is|are|ha\w+ been|became|started) (?:very |now )?"
    r"(?:flake?y|failing|broken|red|unreliable|unstable)|fails)\b(?! less| fast| early| with an? )"
)
_FIRST_SEEN = re.compile(rf"(?i)\bfirst (?:seen|failed|failure)(?: (?:in|on|at))?{_THEN}")
_DOUBT = re.compile(
    r"(?i)\b(?:not?|none|nothing|never|neither|unlikely|doubt\w*|unsure|unclear|thought|assumed"
    r"|maybe|might|may|could|perhaps|possibly|whether|if|still|will|should|skipped|disabled)\b"
    r"|n['\u2019]t|\?"
)
# These need not repeat the number, so they take back all that was blamed before them.
_WITHDRAWAL = re.compile(
    r"(?i)\b(?:ruled? (?:\w+ )?out|unrelated|never ?mind|nope|scratch that|red herring|innocent"
    r"|false alarm|(?:was|am|were) (?:wrong|mistaken)|my (?:bad|mistake)|turn(?:s|ed) out|predates"
    r"|(?:edit|update|correction) ?\d?:|(?:fail|happen)\w* (?:before|without) (?:it|that))"
    r"|(?:\bnot|n['\u2019]t)(?: be| so)?(?: (?:it|that|sure|related|the (?:cause|culprit))\b|\W*$)"
    r"|\brevert.{0,80}(?:\bno|n['\u2019]t|still)|\bstill.{0,80}revert"
)


def find_blame(
    title: str, document: IssueBody, links: Sequence[Link], project: Project
) -> BlamedChanges:
    def identify(reference: re.Match[str]) -> Change | None:
        return _identify(reference, links, project)

    struck = " ".join(found[0] for found in STRUCK.finditer(document.visible))
    doubted = set(map(identify, _REFERENCE.finditer(struck)))
    blamed: list[Change] = []
    since: list[Change] = []
    for clause, changes in _clauses(title, document, identify):
        if withdraws := _WITHDRAWAL.search(clause):
            blamed, since = [], []
        if withdraws or _DOUBT.search(clause):
            doubted.update(changes)
        for mark, change in islice(zip(re.finditer("§", clause), changes, strict=True), MAX_BLAMED):
            before = clause[: mark.start()][-_REACH:]
            is_start = _SINCE.search(before)
            if is_start or _FIRST_SEEN.search(before):
                since.append(change)
            # A commit that it has failed "since" is only where it first ran.
            is_named = _BLAMES.search(before) or _IS_BLAMED.match(clause, mark.end())
            if is_named or (is_start and isinstance(change, int)):
                blamed.append(change)
    kept = [change for change in dict.fromkeys(blamed) if change not in doubted]
    return BlamedChanges(
        pulls=tuple(change for change in kept if isinstance(change, int))[:MAX_BLAMED],
        commits=tuple(change for change in kept if isinstance(change, str))[:MAX_BLAMED],
        since=next((change for change in since if change not in doubted), None),
    )


def _clauses(
    title: str, document: IssueBody, identify: Callable[[re.Match[str]], Change | None]
) -> Iterator[tuple[str, list[Change]]]:
    lead_in = ""
    for line in (title, *(line.text for line in document.prose())):
        text = re.sub("[§¤]", "", line)
        changes = filter(None, map(identify, _REFERENCE.finditer(text)))
        text = _REFERENCE.sub(lambda reference: "§" if identify(reference) else "¤", text)
        # A change that opens a line belongs to the heading or label above it.
        whole = f"{lead_in} {text}" if text.startswith("§") else text
        for clause in _CLAUSE_END.split(_SINCE_FIRST.sub(r"\1 failing since §", whole)):
            yield clause, list(islice(changes, clause.count("§")))
        if not text.startswith("§"):
            lead_in = "" if "§" in text else text[-_REACH:]


def _identify(match: re.Match[str], links: Sequence[Link], project: Project) -> Change | None:
    if url := match["target"] or match["url"]:
        page = _PAGE.match(path_on(project.server_url, url) or "")
        if not page or not _is_ours(page[1], links, project):
            return None
        return int(page["pull"]) if page["pull"] else page["sha"]
    if not match["number"]:
        return int(match["pull"]) if match["pull"] else match["sha"] and match["sha"].lower()
    number, repository = int(match["number"]), match["repository"]
    if repository:
        return number if repository.lower() == (project.full_name or "").lower() else None
    is_build = any(isinstance(link, BuildkiteLink) and link.number == number for link in links)
    return None if is_build else number


def _is_ours(repository: str, links: Sequence[Link], project: Project) -> bool:
    """Offline, the linked builds are all that tells this project from one that it depends on."""
    if project.full_name:
        return repository.lower() == project.full_name.lower()
    hints = [x.repository.lower().split("/")[1] for x in links if isinstance(x, ActionsLink)]
    hints += [x.organization for x in links if isinstance(x, BuildkiteLink)]
    return not hints or any(hint in repository.lower() for hint in hints)
