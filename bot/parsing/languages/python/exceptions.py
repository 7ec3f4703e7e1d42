"""The line that names a Python exception, and the sentences that chain two of them."""

import re
from collections.abc import Callable

Reader = Callable[[str], tuple[str, str] | None]

# Class names that are exceptions wherever they stand.
TYPICAL = (
    r"(?:Error|Exception|Interrupt|Exit|Timeout|Expired|Failed|Failure|Group|Iteration|Exist"
    r"|NotFound|Exceeded|Denied|Refused|Detected|Violation|Fault)"
)
# Every class in a module of this name is one.
MODULES = ("error", "errors", "exc", "exception", "exceptions")
_HOMES = tuple(f".{module}." for module in MODULES)
_LINE = re.compile(
    r"(?P<module>(?:(?:[A-Za-z_]\w{0,80}|<locals>)\.){0,12})(?P<name>[A-Za-z_]\w{0,80})"
    r"(?:\((?P<inner>[\w.]{1,80})\))?(?::(?: +(?P<message>.*))?)?"
)
_TYPICAL = re.compile(rf"(?:_?[A-Z]\w*{TYPICAL}|Exception|ExceptionGroup)(?:\d*|[A-Z]\w*)")
_MENTIONED = re.compile(r"\b([A-Z]\w{1,80}(?:Error|Exception)): +(\S.*)")
_HUMPS = re.compile(r"_?[A-Z][a-z]+[A-Z]\w+")
# A first line like this announces the message; the lines below it hold it.
_ANNOUNCES = re.compile(r"(?::|^\d+ validation errors? for \S+)$")

CHAIN_TRIGGERS = ("was the direct cause of the following", "During handling of the above")
HEADER = "Traceback (most recent call last):"
RICH_HEADER = "─ Traceback (most recent call last) ─"


def typical_exception(text: str) -> tuple[str, str] | None:
    """Read `pkg.SomeError: message`, when the name alone shows that it is an exception."""
    match = _LINE.fullmatch(text)
    if match is None:
        return None
    at_home = match["module"].endswith(_HOMES) and match["name"][0].isupper()
    return _parts(match) if at_home or _TYPICAL.fullmatch(match["name"]) else None


def likely_exception(text: str) -> tuple[str, str] | None:
    """Read an exception line among lines of source code."""
    match = _LINE.fullmatch(text)
    if match is None:
        return None
    name = match["name"]
    unusual = match["message"] and (_HUMPS.fullmatch(name) or (match["module"] and name.istitle()))
    return _parts(match) if unusual or _TYPICAL.fullmatch(name) else None


def any_exception(text: str) -> tuple[str, str] | None:
    """Read a line that stands where an exception must. `INFO: started` still is none."""
    match = _LINE.fullmatch(text)
    if match is None or match["name"].isupper():
        return None
    if match["name"].lstrip("_")[:1].isupper() and (match["module"] or not match["inner"]):
        return _parts(match)
    return _parts(match) if match["module"] and match["message"] else None  # socket.timeout


def mentioned(text: str) -> tuple[str, str] | None:
    """Read an exception that stands in the middle of a line."""
    match = _MENTIONED.search(text)
    return (match[1], match[2]) if match else None


def chain_link(text: str) -> str | None:
    """Return the `Error` attribute that this sentence sets, if it is one of the two."""
    if CHAIN_TRIGGERS[0] in text:
        return "cause"
    return "context" if CHAIN_TRIGGERS[1] in text else None


def announces_more(line: str) -> bool:
    return _ANNOUNCES.search(line[-200:]) is not None


def _parts(match: re.Match[str]) -> tuple[str, str]:
    return match["name"], match["message"] or ""
