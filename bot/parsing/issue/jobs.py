"""Finds the names of CI jobs in an issue's form, title and links."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from urllib.parse import unquote

from bot.model import ActionsLink, BuildkiteLink
from bot.parsing.issue.document import BodyLine, IssueBody, code_spans
from bot.parsing.issue.errors import TYPED_ERROR
from bot.parsing.issue.form import Field, field_of
from bot.parsing.issue.links import URL, find_links
from bot.parsing.issue.test_commands import find_commands
from bot.parsing.issue.test_names import find_tests
from bot.parsing.issue.wording import Claim, claim_of

MAX_JOBS = 20
_MAX_NAME = 120
_MAX_WORDS = 12

_TAGS = re.compile(
    r"(?:\s*+\[[^\[\]]{0,60}\]:?)++\s*+|(?:CI|Nightly) fail(?:ure|ed)s?(?::| -| in) +", re.I
)
_CI_TAG = re.compile(r"(?i)\bci\b|fail|flak|nightly")
_HARDWARE = re.compile(r"[a-z]{1,8}\d{1,5}[a-z]?_\d{1,2}:? ")  # an agent queue, as in "gpu100_2:"
_SEPARATOR = re.compile(r" ?: | [-–—] ")
_PREDICATE = re.compile(
    r" (?:(?:job|step|group|workflow) )?(?:is|are|was|has|have|keeps?|still|fail\w*|flak\w*"
    r"|broke\w*|crash\w*|hang\w*|hits?|tim(?:es?|ed|ing) ?out|OOM\w*|regress\w*|red)\b",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r" (?:is|are|was|has|have|keeps|fails|times|hangs|crashes)\b")
_JOB_WORD = re.compile(
    r"(?i)\b(?:tests?|builds?|lint\w*|evals?|e2e|benchmarks?|checks?|docs|suite|pre-commit|mypy)\b"
)
_SLUG = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9.]+)+(?: \([^()]*\))?")
_MATRIX = re.compile(r"[\w./ -]{2,60} \([^()]+\)")
_TITLE_CASE = re.compile(r"[A-Z][a-z][A-Za-z]*(?: [A-Z0-9][\w-]*)*(?: -(?: [A-Z0-9][\w-]*)+)?")
_SMALL_WORDS = frozenset({"and", "with", "of", "for", "on", "e2e", "+", "&", "/", "-", "·"})
_NO_NAME = re.compile(
    r"(?i)(?:(?:the|a|all|any|this|that|same|ci|main|nightly|unit|failing|failed|flac?ky|broken|red"
    r"|multiple|several|many|some|various|random|tests?|jobs?|builds?|steps?|logs?|links?|here|run"
    r"|assertion|errors?"
    r"|failures?|example|view|see|output|details|buildkite|github|actions|full|raw|\d+)\b[ #:/]*)*"
)
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(([^()\s]{1,2000})\)")
_JENKINS = re.compile(r"/job/([^/]{1,120})/(?:\d+|last\w*Build)(?:/|$)")
_TABLE_RULE = re.compile(r"\|[ :]*+-[-|: ]*")
_PASSED_CELL = re.compile(
    r"(?i)\W*(?:pass(?:e[sd]|ing)?|success|succeeded|ok|green|skipped|white_check_mark|[✅✓✔🟢])\W*"
)
_EMOJI = re.compile(r":[a-z][\w+-]{0,40}: ?")
_QUOTED = r"[`\"“]([^`\"”]{2,120})[`\"”]"
_CALLED_A_JOB = re.compile(
    rf"\b(?:[Jj]ob|step|test group) {_QUOTED}|{_QUOTED} (?:CI )?(?:job|step|test group)\b"
)
_IN_PROSE = re.compile(r"\b(?:[A-Z][\w-]* ){1,6}Tests? \([^()]{1,30}\)")


def find_jobs(title: str, document: IssueBody, server_url: str) -> tuple[str, ...]:
    """The names from the surest place that gives any."""
    places = (
        _in_form(document),
        _in_test_field(document, title),
        _in_title(title),
        _in_tables(list(document.prose())),
        _in_links(document, server_url),
        _in_prose(document),
        _on_jenkins(document),
    )
    return next(filter(None, map(_distinct, places)), ())


def are_guessed(jobs: tuple[str, ...], title: str, document: IssueBody) -> bool:
    """Whether only their looks make them jobs, and nobody called them so."""
    called = (a or b for text in (title, document.visible) for a, b in _CALLED_A_JOB.findall(text))
    sure = (_in_form(document), _in_tables(list(document.prose())), _on_jenkins(document), called)
    return bool(jobs) and not (any(map(_HARDWARE.match, jobs)) or any(map(_distinct, sure)))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for name in islice(names, 10 * MAX_JOBS):
        name = " ".join(_EMOJI.sub("", name).strip(" `\"'*").split())
        if len(name) <= _MAX_NAME and re.search(r"[^\W\d]", name):
            found.setdefault(name.lower(), name)
    return tuple(found.values())[:MAX_JOBS]


def _answer(line: BodyLine) -> str:
    return URL.sub("", _MARKDOWN_LINK.sub(r"\1", line.text)).lstrip(" -").rstrip(" -:")


def _in_form(document: IssueBody) -> Iterator[str]:
    answers = [line for line in document.lines if line.field is Field.JOBS]
    yield from _in_tables(answers)
    for line in answers:
        if not line.text.startswith("|") and not _is_command(text := _answer(line)):
            names = code_spans(text) or re.split(r"[,;] (?![^(]{0,120}\))", text)
            yield from filter(_could_be_name, map(_subject, names))


def _subject(answer: str) -> str:
    """Some answer with a sentence, as in "e2e-linux fails half the time"."""
    name, *predicate = _PREDICATE.split(answer, maxsplit=1)
    if not predicate or not _GOES_ON.match(answer[len(name) :]):
        return answer
    return name if _looks_like_job(name := name.strip()) else ""


def _in_tables(lines: list[BodyLine]) -> Iterator[str]:
    """The column that is headed "Job", or the like."""
    headers = {line.text for line, below in pairwise(lines) if _TABLE_RULE.fullmatch(below.text)}
    column: int | None = None
    for above, line in pairwise([BodyLine(""), *lines]):
        if not line.text.startswith("|"):
            column = None
        elif _TABLE_RULE.fullmatch(line.text):
            # A header that reads like a form's question has become the heading.
            header = _cells(above.text if above.text.startswith("|") else line.heading)
            column = next((i for i, x in enumerate(header) if field_of(x) is Field.JOBS), None)
        elif column is not None and line.text not in headers:
            cells = _cells(line.text)
            names = [] if _shows_a_pass(cells) else cells[column : column + 1]
            yield from (name for name in names if _could_be_name(name) and not _is_command(name))


def _shows_a_pass(cells: list[str]) -> bool:
    return any(map(_PASSED_CELL.fullmatch, cells)) and Claim.FAILS not in map(claim_of, cells)


def _cells(row: str) -> list[str]:
    return [_answer(BodyLine(cell.strip())) for cell in row.strip("|").split("|")]


def _could_be_name(text: str) -> bool:
    is_no_answer = re.fullmatch(
        r"(?i)unknown|n/a|none|tbd|no idea|not sure|all(?: of them)?|see .*|.*[.?]", text
    )
    return len(text.split()) <= _MAX_WORDS and not is_no_answer


def _in_test_field(document: IssueBody, title: str) -> Iterator[str]:
    for line in document.lines:
        is_answer = line.field is Field.TESTS and "summary" not in line.heading.lower()
        if is_answer and (line.fenced or not line.output):
            text = _answer(line).strip("`")
            is_test = _names_a_test(text) or f"/{text}" in title  # as in "suite/test-name"
            is_sentence = "`" in text
            if not (is_test or is_sentence or _is_command(text)) and _looks_like_job(text):
                yield text


def _in_links(document: IssueBody, server_url: str) -> Iterator[str]:
    for line in document.prose():
        for label, url in _MARKDOWN_LINK.findall(line.text):
            link = next(iter(find_links(url, server_url)), None)
            to_job = isinstance(link, ActionsLink | BuildkiteLink) and link.job_id
            to_job = to_job or (isinstance(link, BuildkiteLink) and link.step_id)
            if to_job and _looks_like_job(_EMOJI.sub("", label).strip("`")):
                yield label


def _on_jenkins(document: IssueBody) -> Iterator[str]:
    """The bot cannot read such a job, but has to know that the failure was there."""
    for line in document.prose():
        yield from (
            unquote(name) for url in URL.findall(line.text) for name in _JENKINS.findall(url)
        )


def _in_prose(document: IssueBody) -> Iterator[str]:
    for line in document.prose():
        if line.field is not Field.ENVIRONMENT:
            yield from (a or b for a, b in _CALLED_A_JOB.findall(line.text))
            spans = (s for s in code_spans(line.text) if _MATRIX.fullmatch(s) or " Test" in s)
            yield from filter(_looks_like_job, spans)
            yield from (n.removeprefix("The ") for n in _IN_PROSE.findall(line.text))


def _in_title(title: str) -> list[str]:
    tags = _TAGS.match(title)
    text = title[tags.end() if tags else 0 :].strip()
    if called := _CALLED_A_JOB.search(text):
        return [called[1] or called[2]]
    text = _before_tests(text.replace("`", ""))
    if hardware := _HARDWARE.match(text):
        return [text] if text[hardware.end() :].strip() else []
    is_about_ci = tags and _CI_TAG.search(tags[0])
    is_titled = _TITLE_CASE.fullmatch(text) and not _NO_NAME.fullmatch(text)
    if is_about_ci and is_titled and not _PREDICATE.search(f" {text}"):
        return [text]
    name, *predicate = _PREDICATE.split(_leading_part(text), maxsplit=1)
    if predicate and re.match(r"[\w./-]+(?: \([^()]*\))? job\b", text):
        return [] if _NO_NAME.fullmatch(name) and name.lower() not in ("test", "build") else [name]
    is_proper = predicate and _JOB_WORD.search(name) and not re.search(r" [a-z]+ ", name)
    return [name] if (is_about_ci or is_proper) and _looks_like_job(name) else []


def _before_tests(text: str) -> str:
    tests = (m.start for m in find_tests(text) if not m.doubtful)
    errors = (error.start() for error in TYPED_ERROR.finditer(text))
    end = min((next(tests, len(text)), next(errors, len(text))))
    return re.sub(r"(?: in| on| at)?[ ,:(–—-]*$", "", text[:end][:300])


def _leading_part(text: str) -> str:
    """Up to the first colon or dash that is not in brackets."""
    for separator in _SEPARATOR.finditer(text):
        inside_brackets = text.count("(", 0, separator.start()) > text.count(
            ")", 0, separator.start()
        )
        if not inside_brackets:
            return text[: separator.start()]
    return text


def _looks_like_job(name: str) -> bool:
    if not 1 < len(name) <= _MAX_NAME or _NO_NAME.fullmatch(name) or _PREDICATE.search(f" {name}"):
        return False
    if _HARDWARE.match(name) or _SLUG.fullmatch(name) or name.endswith("%N"):
        return True
    words = [w for w in re.sub(r"\([^()]*\)", "", name).split() if w not in _SMALL_WORDS]
    if not words or name.endswith((".", "?")) or re.match(r"(?:Failed|Cannot|Unable)\b", name):
        return False
    lower = sum(word.islower() for word in words)
    if _JOB_WORD.search(words[-1]) or _MATRIX.fullmatch(name):
        return lower <= 3
    return lower <= (1 if _JOB_WORD.search(name) else 0) and (len(words) > 1 or "(" in name)


def _is_command(text: str) -> bool:
    shell = re.match(r"(?:bash|sh|python3?|cd|export|make|npm|\./|\$|\w+=)\b|.*&&", text)
    return bool(shell) or any(find_commands(text))


def _names_a_test(text: str) -> bool:
    return any(
        not mention.doubtful or mention.end - mention.start == len(text)
        for mention in find_tests(text)
    )
