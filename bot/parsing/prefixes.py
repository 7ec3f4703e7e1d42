"""Splits the process and logger prefixes off a line."""

import re
from dataclasses import dataclass

from bot.redaction import head, tail

# Formats use backtracking patterns; a bound on the line is what keeps them linear in the log.
MAX_LINE = 4_000
_LINE_TAIL = 500  # a verdict may follow a test's long output on the same line

_CLOCK = r"\d\d:\d\d:\d\d(?:[.,]\d{1,9})?"
_DATE = r"(?:\d{4}[-/])?\d\d[-/]\d\d"
_MOMENT = rf"(?:{_DATE}[ T])?{_CLOCK}(?:Z|[+-]\d\d:?\d\d)?"
_LEVEL = r"(?:DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|FATAL)"
_WORD = r"A-Za-z0-9_\w"  # the same as `\w`, but ASCII is then looked up in a table
_SOURCE = rf"[{_WORD}./-]{{1,120}}+:\d+"
_TEST_TASK = r"test(?::[\w-]+)*:(?= |$)"

# Each names the process that wrote the line.
_PROCESS = "|".join(
    (
        rf"\((?:[{_WORD}.:<>=-]{{1,80}}+ ){{0,4}}pid=\d+(?:, ip=[\d.]+)?\)",  # Ray and the like
        r"\[(?:rank|default)\d+\]:",  # torch.distributed
        r"\[\d+,\d+\]<std(?:out|err)>:",  # mpirun --tag-output
        r"\[pod/[\w./-]{1,200}\]",  # kubectl logs --prefix
        rf"[a-z][{_WORD}.-]{{2,63}}+(?<=\d) {{1,40}}\|(?= |$)",  # docker compose
        rf" {{0,4}}+(?:\.|[a-z][{_WORD}.-]{{0,60}}+/[{_WORD}./-]{{1,100}}+) {_TEST_TASK}",  # pnpm
        rf"[a-z@][{_WORD}./-]{{0,100}}+:{_TEST_TASK}",  # Turborepo
        r"@[\w.-]{1,60}+/[\w.-]{1,60}+:(?= |$)",  # Lerna
        r"#\d{1,4} \d+\.\d{1,3}(?= |$)",  # docker build
    )
)
# A level alone is no prefix: `ERROR x.py` is pytest's, and `[ERROR]` Maven's.
_LOGGER = "|".join(
    (
        rf"{_LEVEL} {{1,5}}{_MOMENT}(?: \[{_SOURCE}\]| {_SOURCE}\])?",
        # glog, then c10
        rf"\[?[DIWEF]\d{{4}} {_CLOCK} {{1,8}}(?:\d+ )?{_SOURCE}\](?: \[\d+/\d+(?:_\d+)?\])?",
        rf"\[[DIWEF]\d{{3,4}} {_CLOCK} {_SOURCE}\]",
        rf"{_MOMENT}[ \t]{_LEVEL} {_SOURCE} --",
        rf"{_MOMENT} - [\w.]{{1,80}}+ - {_LEVEL} -",
        rf"\[{_MOMENT}(?: [A-Z]{{2}}\d+)*\](?: {_LEVEL} {_SOURCE}:)?",
        rf"{_MOMENT}(?: (?:UTC|GMT|CES?T|[PMCE][SD]T)\t?)?(?:(?<=\t)|(?= |$))",
        rf"(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec) [ \d]\d {_CLOCK}(?= |$)",  # ts, syslog
        r"1\d{12}(?= |$)",  # milliseconds, as Buildkite's page copies them
    )
)
# Most lines have no prefix, and a look at how they start spares them most of the alternatives.
_PREFIX = re.compile(
    rf"(?![\t=-]| ++[^.a-z]| {{5}})(?:(?![A-Z\d])({_PROCESS})|(?![a-z ])(?:{_LOGGER})) ?"
)
_MAX_PREFIXES = 8

MAX_MARGIN = 160
# What changes from line to line in one process's margin: its padding, time and level.
_VARYING = {
    "space": (r"[ \t]+", r"[ \t]*+"),
    "number": (r"\d+", r"\d++"),
    "level": (rf"\b(?i:{_LEVEL}|(?:STD)?(?:OUT|ERR))\b ?", r"[A-Za-z]{3,8}+ ?"),
    "letter": (r"^[A-Zi]?:", r"[A-Zi]?:"),  # TeamCity's level
}
_PIECE = re.compile("|".join(f"(?P<{name}>{seen})" for name, (seen, _) in _VARYING.items()) + "|.")
_NUMBERED = re.compile(r"\D*[A-Za-z_\[-]\d{1,2}\D*")  # `[1]` and `web_2 |` name processes


@dataclass(slots=True)
class LogLine:
    """A line without colours, timestamps, prefixes or trailing space. Indentation is kept."""

    text: str
    number: int = 0
    stream: str = ""  # the process prefixes; processes interleave, so keep state per stream
    logged: bool = False  # it had a logger's prefix


def margin_like(margin: str) -> re.Pattern[str]:
    """The pattern of the margins that the same process puts before its other lines."""
    fixed = (None, "number") if _NUMBERED.fullmatch(margin) else (None,)
    pieces = (
        re.escape(piece[0]) if piece.lastgroup in fixed else _VARYING[piece.lastgroup or ""][1]
        for piece in _PIECE.finditer(margin)
    )
    end = r"(?:[ \t]|$)" if margin[-1:].isalnum() else r"[ \t]?"
    return re.compile(rf"[ \t]*+{''.join(pieces)}{end}")


def split_prefixes(raw: str, number: int = 0) -> LogLine:
    match = _PREFIX.match(raw)
    if match is None:
        return LogLine(raw.rstrip(), number)
    stream, logged, position = "", False, 0
    for _ in range(_MAX_PREFIXES):
        if match[1]:
            stream += match[1]
        else:
            logged = True
        position = match.end()
        match = _PREFIX.match(raw, position)
        if match is None:
            break
    return LogLine(raw[position:].rstrip(), number, stream, logged)


def line_of(raw: bytes, number: int = 0) -> LogLine:
    text = text_of(raw) if len(raw) > MAX_LINE else raw.decode("utf-8", "replace")
    return split_prefixes(text, number)


def text_of(raw: bytes) -> str:
    if len(raw) > MAX_LINE:
        start, end = (part.decode("latin-1") for part in (raw[:MAX_LINE], raw[-MAX_LINE:]))
        short = f"{head(start, MAX_LINE - _LINE_TAIL)} ... {tail(end, _LINE_TAIL)}"
        raw = short.encode("latin-1")
    return raw.decode("utf-8", "replace")
