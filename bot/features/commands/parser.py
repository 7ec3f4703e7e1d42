"""Reads the commands in a comment."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

from bot.features.commands.definitions import DEFINITIONS, Access, Argument, Verb, usage
from bot.history.model.flakiness import MOST_PASSES
from bot.model import Repository, TestId
from bot.parsing.issue import parse_test_name
from bot.parsing.languages.js.stacks import js_id
from bot.redaction import redact_name, redact_test

MAX_COMMANDS = 25  # in one comment; each may cost a request
_MAX_NAME = 500

_NUMBER = r"(?P<number>[1-9][0-9]{0,8})"
_SHORT = re.compile(rf"(?:(?P<repo>[\w.-]+/[\w.-]+)#|#|gh-)?{_NUMBER}", re.IGNORECASE)
_URL = re.compile(
    r"https?://(?:www\.|redirect\.)?(?P<host>[^/\s]+)/(?P<repo>[\w.-]+/[\w.-]+)/(?:issues|pull)/"
    rf"{_NUMBER}(?:[/?#]\S*)?",
    re.IGNORECASE,
)
_TIMES = re.compile(r"([0-9]{1,9})(?:\s*(?:x|times?))?[.!]*", re.IGNORECASE)
# What people type who know other bots, where spelling alone would point the wrong way.
_MEANT = {
    "dup": "duplicate",
    "dupe": "duplicate",
    "retry": "rerun",
    "retest": "rerun",
    "keep-open": "hold",
    "remove-hold": "unhold",
    "unflaky": "not-flaky",
    "unsuspect": "not-suspect",
    "unduplicate": "not-duplicate",
}
_MAX_COMMENT = 65_536  # GitHub's own limit
_BLOCKS = MarkdownIt("commonmark").disable("inline")
_OPENER = re.compile(r"\\.|`+|<!--|<(pre|code|blockquote)(?=[\s>])", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_HIDDEN = "\0"


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    number: int = 0
    tests: tuple[TestId, ...] = ()
    job: str = ""

    @property
    def access(self) -> Access:
        return DEFINITIONS[self.verb].access


@dataclass(frozen=True, slots=True)
class Mistake:
    advice: str  # Markdown, with nothing of the writer's in it
    access: Access = Access.AUTHOR  # who is worth an answer


def parse_commands(body: str, prefix: str, repository: Repository) -> list[Command | Mistake]:
    lines = command_lines(body, prefix)
    parsed = [_parse(line, prefix, repository) for line in lines[:MAX_COMMANDS]]
    if len(lines) > MAX_COMMANDS:
        parsed.append(Mistake(f"Only the first {MAX_COMMANDS} commands of a comment run."))
    return parsed


def _parse(line: str, prefix: str, repository: Repository) -> Command | Mistake:
    verb, rest = _split_verb(line or Verb.HELP)
    if verb is None:
        return _unknown(line, prefix)
    definition, value = DEFINITIONS[verb], _unwrap(rest)
    if len(value) > _MAX_NAME and not definition.takes_remark:
        return _misused(verb, prefix)
    if verb is Verb.HOLD and _spelling(value).strip(".!") in ("cancel", "none", "remove"):
        return Mistake(
            f"Nothing changed. Did you mean {usage(Verb.UNHOLD, prefix)}?", Access.TRIAGE
        )
    if verb is Verb.RERUN_TIMES or (verb is Verb.RERUN and value.strip(".!")):
        return _rerun_times(value if verb is Verb.RERUN else "", prefix)
    match definition.argument:
        case Argument.NONE if definition.takes_remark or not value.strip(".!"):
            return Command(verb)
        case Argument.JOB if value:
            return Command(verb, job=redact_name(" ".join(value.split())))
        case Argument.TEST if tests := parse_test_name(value):
            return Command(verb, tests=tests)
        case Argument.TEST if value and (value != rest or verb is Verb.UNTRACK):
            return Command(verb, tests=(_as_written(value),))
        case Argument.NUMBER if found := _reference(rest):
            if _is_elsewhere(found, repository):
                advice = f"{usage(verb, prefix)} works only within this repository."
                return Mistake(advice, definition.access)
            return Command(verb, number=int(found["number"]))
    return _misused(verb, prefix)


def _rerun_times(value: str, prefix: str) -> Command | Mistake:
    found = _TIMES.fullmatch(value)
    if found and 1 <= int(found[1]) <= MOST_PASSES:
        return Command(Verb.RERUN_TIMES, number=int(found[1]))
    misused = _misused(Verb.RERUN, prefix)
    return replace(misused, advice=f"{misused.advice} N is a whole number from 1 to {MOST_PASSES}.")


def tests_named(name: str) -> tuple[TestId, ...]:
    """As `track` reads a name in backticks."""
    return parse_test_name(name) or (_as_written(name),)


def _split_verb(line: str) -> tuple[Verb | None, str]:
    """The longest verb that starts the line. "not flaky" is as good as "not-flaky"."""
    for count in (3, 2, 1):
        words = line.split(maxsplit=count)
        spoken = _spelling(" ".join(word.strip("`") for word in words[:count]).rstrip(".!:"))
        for verb in Verb:
            if spoken == _spelling(verb):
                return verb, "".join(words[count:])
    return None, line


def _spelling(words: str) -> str:
    return re.sub("[-_]", " ", words.lower())


def _unwrap(value: str) -> str:
    value = value.strip()
    if wrapped := re.fullmatch(r"(`{1,3}|[\"'])(.*)\1\.?", value):
        return wrapped[2].strip()
    return value


def _as_written(name: str) -> TestId:
    """Jest, Mocha and CTest allow any words. Unquoted, they could as well be a slip."""
    titles = re.split(r" [\u203a>] ", " ".join(name.split()))
    return redact_test(replace(js_id("jest", None, titles), runner=None))


def _reference(rest: str) -> re.Match[str] | None:
    value = _unwrap(re.sub(r"(?i)^(?:of|pr|issue)\s+", "", rest).rstrip(".!,"))
    if linked := re.fullmatch(r"<(\S+)>|\[[^\]]*\]\((\S+)\)", value):
        value = linked[1] or linked[2]
    return _SHORT.fullmatch(value) or _URL.fullmatch(value)


def _is_elsewhere(found: re.Match[str], repository: Repository) -> bool:
    host = found.groupdict().get("host")
    if host and host.lower() != urlsplit(repository.html_url).netloc.lower():
        return True
    return bool(found["repo"]) and found["repo"].lower() != repository.full_name.lower()


def _unknown(line: str, prefix: str) -> Mistake:
    word = re.sub(r"^not?\s+(?:a\s+)?", "not-", line.lower()).split()[0][:40]
    near = get_close_matches(_MEANT.get(word, word), [v.value for v in Verb if " " not in v], n=1)
    if near:
        return Mistake(f"That is not a command. Did you mean {usage(Verb(near[0]), prefix)}?")
    return Mistake(f"That is not a command. {usage(Verb.HELP, prefix)} lists them.")


def _misused(verb: Verb, prefix: str) -> Mistake:
    forms = " or ".join(usage(v, prefix) for v in Verb if v.split()[0] == verb.split()[0])
    if DEFINITIONS[verb].argument is Argument.TEST:
        forms += ". Name a test as its runner does, such as `tests/test_cart.py::test_total`"
        forms += ", in backticks if it is plain words"
    return Mistake(f"Usage: {forms}.", DEFINITIONS[verb].access)


def mentions(body: str, prefix: str) -> bool:
    """A cheap test, as parsing a long comment can take a quarter of a second."""
    return prefix.lower() in body.lower()


def command_lines(body: str, prefix: str) -> list[str]:
    """What follows the prefix on each line outside code, quotes and HTML comments."""
    if not mentions(body, prefix):
        return []
    source = re.sub(r"\r\n?", "\n", body[:_MAX_COMMENT]).lstrip("\ufeff")
    start = re.compile(rf"\s*{re.escape(prefix)}[:,]?(?![^\s{_HIDDEN}])", re.IGNORECASE)
    return [
        line[match.end() :].replace(_HIDDEN, "").strip()
        for line in _hide_spans(_drop_blocks(source)).split("\n")
        if (match := start.match(line))
    ]


def _drop_blocks(source: str) -> str:
    lines = source.split("\n")
    for token in _BLOCKS.parse(source):
        if token.map and token.type in ("fence", "code_block", "blockquote_open"):
            first, last = token.map
            lines[first:last] = [""] * len(lines[first:last])
    return "\n".join(lines)


def _hide_spans(source: str) -> str:
    """One pass from the left, since a code span can hold "<!--" and a comment a backtick."""
    pieces, position = [], 0
    while opener := _OPENER.search(source, position):
        end = _span_end(source, opener)
        span = source[opener.start() : end]
        # Code on one line may be an argument.
        keep = end == opener.end() or (span[0] == "`" and "\n" not in span)
        pieces += [source[position : opener.start()], span if keep else re.sub(".", _HIDDEN, span)]
        position = end
    return "".join(pieces) + source[position:]


def _span_end(source: str, opener: re.Match[str]) -> int:
    mark, after = opener[0], opener.end()
    if mark[0] == "\\":
        return after
    if mark[0] == "`":
        closer = re.compile(rf"(?<!`){mark}(?!`)|{_BLANK_LINE.pattern}").search(source, after)
        return closer.end() if closer and closer[0] == mark else after
    ending = f"</{opener[1]}>" if opener[1] else "-->"
    closer = re.compile(ending, re.IGNORECASE).search(source, after)
    return closer.end() if closer else len(source)
