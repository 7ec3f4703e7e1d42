"""The comments or the YAML below a TAP failure."""

from bot.model import Frame
from bot.parsing.findings import LoggedError
from bot.parsing.formats.patterns import fits, groups_of
from bot.parsing.formats.text import excerpt_of, indent_of, message_of
from bot.parsing.languages.js import stacks
from bot.parsing.paths import shorten

_BATS_FRAME = (
    r"\(?(?:from function `(?P<function>[^']+)' )?in (?:test )?file (?P<file>\S+), "
    r"line (?P<line>\d{1,9})[,)]",
)
_FIELD = (r"(?P<key>\w+):(?: +(?:[|>][-+]?|(?P<value>.*)))?",)


def read_error(lines: list[str]) -> LoggedError | None:
    error = _from_yaml(lines) if lines and lines[0].strip() == "---" else _from_comments(lines)
    if error:
        error.excerpt = excerpt_of(lines)
    return error


def script_of(lines: list[str]) -> str | None:
    """The file of a bats test."""
    files = [frame.file for frame in _frames(lines) if frame.file.endswith(".bats")]
    return shorten(files[-1]) if files else None


def _comment(text: str) -> str:
    return text.strip().lstrip("#").strip()


def _frames(lines: list[str]) -> list[Frame]:
    found = filter(None, (groups_of(_BATS_FRAME, _comment(text)) for text in lines))
    return [Frame(each["file"], int(each["line"]), each.get("function")) for each in found]


def _from_comments(lines: list[str]) -> LoggedError | None:
    said = (words for words in map(_comment, lines) if not groups_of(_BATS_FRAME, words))
    message = message_of(words for words in said if not fits(r"(?:tests|pass|fail) +\d+", words))
    return LoggedError(None, message, _frames(lines)[::-1]) if message else None


def _from_yaml(lines: list[str]) -> LoggedError | None:
    fields: dict[str, list[str]] = {}
    current: list[str] = []
    level = indent_of(next(filter(None, lines[1:]), ""))
    for text in lines[1:]:
        field = groups_of(_FIELD, text.strip()) if indent_of(text) <= level else None
        if field and field["key"].islower():
            current = fields[field["key"]] = [field.get("value", "").strip("'\"")]
        elif text.strip() not in ("...", ""):
            current.append(text.strip())
    stack = [words for words in fields.get("stack", ()) if words]
    frames = (i for i, words in enumerate(stack) if words.startswith("at "))
    thrown = (i for i, words in enumerate(stack) if stacks.THROWN.fullmatch(words))
    # Node core's `stack` is all that the test printed.
    if (start := next(thrown, None)) is not None:
        return stacks.read_error(stack[start:])
    if said := [words for words in fields.get("message") or fields.get("error") or () if words]:
        return stacks.read_error([*said, *(x for x in stack if x.startswith("at "))])
    if (first := next(frames, None)) is not None:
        return stacks.read_error(stack[max(0, first - 1) :])
    return LoggedError(None, "timeout") if stack[:1] == ["timeout"] else None
