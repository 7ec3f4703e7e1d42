"""nose, Twisted's trial and doctest, which name a test by its dotted path."""

from bot.model import TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.patterns import fits
from bot.parsing.formats.text import excerpt_of, message_of
from bot.parsing.languages.python.trace import PythonTrace
from bot.parsing.prefixes import LogLine

_DOTTED = r"(?P<scope>[A-Za-z_][\w.]*)\.(?P<name>\w+)"
_EXAMPLE = "Failed example:"
_RULE = r"[-=]{60,}"
_RAN = r"Ran \d+ tests? in .*"
_HOME = r"(?:^|/)(?:test\w*|\w+_tests?)\.py$"


def _traceback(lines: list[str]) -> LoggedError | None:
    errors: list[LoggedError] = []
    trace = PythonTrace(lambda _: LoggedError(None, ""), errors.append)
    for number, text in enumerate(lines, 1):
        trace.feed(LogLine(text, number))
    trace.finish()
    return errors[0] if errors else None


def _example(lines: list[str]) -> LoggedError | None:
    raised = any(text.strip() == "Exception raised:" for text in lines)
    stated = LoggedError(None, message_of([_EXAMPLE, *lines]), excerpt=excerpt_of(lines))
    return (_traceback(lines) if raised else None) or stated


def _traceback_or_example(lines: list[str]) -> LoggedError | None:
    """A doctest's traceback only says that the examples below it failed."""
    lines = [text for text in lines if not fits(_RULE, text.strip())]
    start = next((i for i, text in enumerate(lines) if text.strip() == _EXAMPLE), None)
    return _traceback(lines) if start is None else _example(lines[start + 1 :])


NOSE = Output(
    named("nose", case="({})"),
    triggers=(
        r"^\s*(?:FAIL|ERROR): (?:Doctest: )?\w+\.[\w.]+(?:\(.*)?$",
        r"^\s*ERROR: (?:Failure: |test suite for <)",
    ),
    error=_traceback_or_example,
    landmarks=(Landmark(r"FAILED \((?:failures|errors)="),),
    alternates_with="unittest",
    opens=r"(?:FAIL|ERROR): .*",
    failed=(
        rf"(?:FAIL|ERROR): (?:Doctest: )?{_DOTTED}(?:\((?P<case>.*?),?\))?\n-{{20,}}",
        r"ERROR: (?:Failure: |test suite for <).*\n-{20,}",
    ),
    details=(r'File "(?P<file>(?P<path>[^"]+))", line (?P<line>\d{1,9}), in \w+\.[\w.]+',),
    ends=rf"={{60,}}|-+ >> begin captured .*|>>  .*|{_RAN}",
    home=_HOME,
)

TRIAL = Output(
    named("trial"),
    triggers=(r"^\s*\[(?:FAIL|ERROR)\]$",),
    error=_traceback,
    opens=r"\[(?:FAIL|ERROR)\]",
    failed=(r"\[(?:FAIL|ERROR)\]\n(?P<message>Traceback \(most recent call last\):)",),
    not_below=r"\[[A-Z]+\].*",  # Maven's
    details=(r"(?P<scope>[a-z_][\w.]*\.[A-Z]\w*)\.(?P<name>test\w*)",),
    ends=rf"{_RULE}|{_RAN}",
    home=_HOME,
)

DOCTEST = Output(
    named("doctest"),
    triggers=(r'^File "[^"]+", line \S+, in \S+$',),
    error=_example,
    opens=r'File ".*',
    failed=(
        r'File "(?P<file>(?P<path>[^"]+))", line (?:(?P<line>\d{1,9})|\?), in '
        rf"(?:\S+\.(?:rst|txt|md)|{_DOTTED}|\S+)\n{_EXAMPLE}",
    ),
    ends=rf"{_RULE}|\*{{60,}}|{_RAN}|Trying:",
)


def nose(test: TestId, file: str) -> list[str]:
    owner = (test.scope or "").rpartition(".")[2]
    inside = ".".join(filter(None, (owner if owner[:1].isupper() else None, test.name)))
    return ["nosetests", f"{file}:{inside}"] if file and inside else []


def trial(test: TestId, file: str) -> list[str]:
    return ["trial", ".".join(filter(None, (test.scope, test.name))) or file]


def doctest(test: TestId, file: str) -> list[str]:
    return ["python", "-m", "doctest", file] if file else []
