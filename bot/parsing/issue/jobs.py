"""Finds the names of CI jobs in an issue's form, title and links."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from urllib.parse import unquote

from bot.model import ActionsLink, BuildkiteLink
from bot.parsing.issue.document import IssueBody, code_spans
from bot.parsing.issue.form import Field
from bot.parsing.issue.links import URL, find_links
from bot.parsing.issue.templates import Filed
from bot.parsing.issue.test_commands import is_command
from bot.parsing.issue.test_names import find_tests
from bot.parsing.issue.typed_errors import TYPED_ERROR

MAX_JOBS = 20
_MAX_NAME = 120

_TAGS = re.compile(r"(?i)(?:\s*+\[[^\[\]]{0,60}\]:?)++\s*+|(?:CI|Nightly) fail\w+(?::| -| in) +")
_CI_TAG = re.compile(r"(?i)\bci\b|fail|flak|nightly")
_HARDWARE = re.compile(r"[a-z]{1,8}\d{1,5}[a-z]?_\d{1,2}:? \S")  # a queue, as in "gpu100_2: Lint"
_SEPARATOR = re.compile(r"(?: ?: | [-–—] )(?![^(]*\))")
_PREDICATE = re.compile(
    r"(?i)(?:^| )(?:(?:job|step|group) )?(?:is|are|was|has|have|keeps?|still|fail\w*|flak\w*"
    r"|broke\w*|crash\w*|hang\w*|hits?|tim(?:es?|ed|ing) ?out|OOM\w*|regress\w*|red|cannot)\b"
)
_GOES_ON = re.compile(r" (?:is|are|was|has|have|keeps|fails|times|hangs|crashes)\b")
_JOB_WORD = re.compile(r"(?i)\b(?:tests?|builds?|lint\w*|evals?|e2e|benchmarks?|checks?|docs)\b")
_SLUG = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9.]+)+")
_MATRIX = re.compile(r"[\w./ -]{2,60} \([^()]+\)")
_TITLE_CASE = re.compile(r"[A-Z][a-z][A-Za-z]*(?: (?:- )?[A-Z0-9][\w-]*)*")
_ASIDES = re.compile(r"\([^()]*\)| (?:and|with|of|for|on|e2e)\b")
_NO_NAME = re.compile(
    r"(?i)(?:(?:the|a|all|any|this|ci|main|nightly|unit|multiple|several|many|some|random|tests?"
    r"|jobs?|builds?|logs?|run|assertion|errors?|view|see|full|unknown|\d+)\b[ #:/]*)*"
)
_NO_ANSWER = re.compile(r"(?i)unknown|no idea|not sure|all( of them)?|see .*|.*[.?]|(\S+ ){12}.*")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(([^()\s]{1,2000})\)")
_JENKINS = re.compile(r"://\S{1,300}?/job/([^/\s]{1,120})/(?:\d+|last\w*Build)\b")
_EMOJI = re.compile(r":[a-z][\w+-]{0,40}: ?")
_QUOTED = r"[`\"“]([^`\"”]{2,120})[`\"”]"
_CALLED_A_JOB = re.compile(
    rf"\b(?:[Jj]ob|step|test group) {_QUOTED}|{_QUOTED} (?:CI )?(?:job|step|test group)\b"
    r"|^(?!(?:The|This|A|CI) )([\w./-]+(?: \([^()]*\))?) job (?:is|fails|times)\b"
)


def find_jobs(
    title: str, document: IssueBody, filed: Filed, server_url: str
) -> tuple[tuple[str, ...], bool]:
    """The names from the surest place that gives any, and whether only their looks suggest them."""
    prose = [line.text for line in document.prose()]
    in_title, *in_prose = (list(map("".join, _CALLED_A_JOB.findall(x))) for x in (title, *prose))
    called = [name for names in (in_title, *in_prose) for name in names]
    # The bot cannot read a job on Jenkins, but has to know that the failure was there.
    on_jenkins = [unquote(name) for text in prose for name in _JENKINS.findall(text)]
    answered = _distinct(filed.jobs or _in_form(document))
    places = (
        answered,
        _in_test_field(document, title),
        in_title,
        _in_title(title),
        _in_links(prose, server_url),
        called,
        (x for text in prose for x in code_spans(text) if " Test" in x and _looks_like_job(x)),
        on_jenkins,
    )
    jobs = next(filter(None, map(_distinct, places)), ())
    return jobs, not (answered or called or on_jenkins or any(map(_HARDWARE.match, jobs)))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for name in islice(names, 10 * MAX_JOBS):
        name = " ".join(_EMOJI.sub("", name).strip(" `\"'*").split())
        if len(name) <= _MAX_NAME and re.search(r"[^\W\d]", name):
            found.setdefault(name.lower(), name)
    return tuple(found.values())[:MAX_JOBS]


def _answer(text: str) -> str:
    return URL.sub("", _MARKDOWN_LINK.sub(r"\1", text)).lstrip(" -").rstrip(" -:")


def _in_form(document: IssueBody) -> Iterator[str]:
    for text in (_answer(line.text) for line in document.answer(Field.JOBS)):
        for answer in code_spans(text) or re.split(r"[,;] (?![^(]{0,120}\))", text):
            # Some answer with a sentence, as in "e2e-linux fails half the time".
            name, *predicate = _GOES_ON.split(answer)
            is_name = _looks_like_job(name) if predicate else not _NO_ANSWER.fullmatch(name)
            if is_name and not is_command(name):
                yield name


def _in_test_field(document: IssueBody, title: str) -> Iterator[str]:
    """People answer "which test?" with a job, and also with a trace."""
    lines = list(document.answer(Field.TESTS))
    for line in lines if sum(line.output for line in lines) < 2 else ():
        text = _answer(line.text).strip("`")
        tests = (not m.doubtful or m.end - m.start == len(text) for m in find_tests(text))
        is_other = any(tests) or f"/{text}" in title or "`" in text or TYPED_ERROR.search(text)
        if not (is_other or is_command(text)) and _looks_like_job(text):
            yield text


def _in_links(prose: list[str], server_url: str) -> Iterator[str]:
    for label, url in (found for text in prose for found in _MARKDOWN_LINK.findall(text)):
        link = next(iter(find_links(url, server_url)), None)
        to_job = isinstance(link, ActionsLink | BuildkiteLink) and link.job_id
        to_step = isinstance(link, BuildkiteLink) and link.step_id
        if (to_job or to_step) and _looks_like_job(_EMOJI.sub("", label).strip("`")):
            yield label


def _in_title(title: str) -> list[str]:
    tags = _TAGS.match(title)
    is_about_ci = tags and _CI_TAG.search(tags[0])
    text = title[tags.end() if tags else 0 :].replace("`", "")
    ends = [mention.start for mention in find_tests(text) if not mention.doubtful]
    ends += [error.start() for error in TYPED_ERROR.finditer(text)]
    text = re.sub(r"(?: in| on| at)?[ ,:(–—-]*$", "", text[: min([300, *ends])])
    is_titled = is_about_ci and _TITLE_CASE.fullmatch(text) and not _NO_NAME.fullmatch(text)
    if _HARDWARE.match(text) or (is_titled and not _PREDICATE.search(text)):
        return [text]
    name, *predicate = _PREDICATE.split(_SEPARATOR.split(text)[0], maxsplit=1)
    is_proper = predicate and _JOB_WORD.search(name) and not re.search(r" [a-z]+ ", name)
    return [name] if (is_about_ci or is_proper) and _looks_like_job(name) else []


def _looks_like_job(name: str) -> bool:
    if not 1 < len(name) <= _MAX_NAME or _NO_NAME.fullmatch(name) or _PREDICATE.search(name):
        return False
    if _HARDWARE.match(name) or _SLUG.fullmatch(name) or name.endswith("%N"):
        return True
    words = _ASIDES.sub("", name).split()
    if not words or name.endswith((".", "?")):
        return False
    lower = sum(word.islower() for word in words)
    if _JOB_WORD.search(words[-1]) or _MATRIX.fullmatch(name):
        return lower <= 3
    return lower <= bool(_JOB_WORD.search(name)) and (len(words) > 1 or "(" in name)
