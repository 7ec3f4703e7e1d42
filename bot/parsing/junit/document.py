"""Streams the XML, whatever its size, and refuses what is not a whole JUnit document."""

import codecs
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from bot.errors import InputError
from bot.model import Counts
from bot.parsing.formats.junit_case import FAILURES, PARTS, Attributes, JUnitCase, Part
from bot.text import ANSI_ESCAPE

MAX_DEPTH = 100
MAX_TAG = 16 * 1024**2  # the parser holds a tag or comment whole
MAX_TEXT = 128 * 1024  # of an element's text, half from its start and half from its end
MAX_NAME = 1_000

_XML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:<!--.*?-->\s*+)*+"
    rb"<(?:\?xml|!DOCTYPE test|(?:\w+:)?test(?:suites?|case)\b)",
    re.DOTALL,
)
# XML forbids these, but runners copy them from a test's output all the same.
_SPELLED_ESCAPE = re.compile(r"(?:&#27;|&#x1[bB];|#x1B)(?=\[)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CONTROL_REFERENCE = re.compile(
    r"&#(?:x0*(?:[0-8bcef]|1[\da-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));", re.I
)
_SUITES = ("testsuites", "testsuite")
_TOTALS = ("tests", "failures", "errors", "skipped", "disabled")
_OUTPUTS = ("system-out", "system-err")
_CUT_OFF = {
    errors.codes[message]
    for message in (
        errors.XML_ERROR_NO_ELEMENTS,
        errors.XML_ERROR_UNCLOSED_TOKEN,
        errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def is_xml(head: bytes) -> bool:
    return _XML.match(head) is not None


def read_cases(
    chunks: Iterable[bytes], take: Callable[[JUnitCase], None], take_output: Callable[[str], None]
) -> Counts:
    """Hand over each test case, and each suite's own output. Return the totals that it declares."""
    target = _Target(take, take_output)
    parser = DefusedXMLParser(target=target, encoding="utf-8")
    try:
        for text in _texts(chunks):
            target.unread += len(text)
            if target.unread > MAX_TAG:
                raise InputError(f"an XML tag or comment is over {MAX_TAG // 1024**2} MB long")
            parser.feed(text)
        parser.close()
    except DefusedXmlException:
        raise InputError("the XML declares entities, which JUnit files never need") from None
    except ParseError as error:
        line = error.position[0]
        if error.code in _CUT_OFF:
            raise InputError(f"the XML is cut off at line {line}") from None
        problem = errors.messages.get(error.code, "undefined entity")
        raise InputError(f"the XML is malformed at line {line}: {problem}") from None
    if not target.is_junit:
        raise InputError("the XML is not JUnit: it has no <testsuite> or <testcase>")
    seen = target.declared
    failed, skipped = seen["failures"] + seen["errors"], seen["skipped"] + seen["disabled"]
    return Counts(max(0, seen["tests"] - failed - skipped), failed, skipped)


def _texts(chunks: Iterable[bytes]) -> Iterator[str]:
    rest, started = "", False
    for piece in codecs.iterdecode(chunks, "utf-8", "replace"):
        text = rest + piece if started else piece.lstrip("\ufeff \t\r\n")
        started = started or bool(text)
        unfinished = text.find("&", -10)  # a reference may go on in the next piece
        text, rest = (text, "") if unfinished < 0 else (text[:unfinished], text[unfinished:])
        yield legal(text)
    yield legal(rest)


def legal(text: str) -> str:
    text = ANSI_ESCAPE.sub("", _SPELLED_ESCAPE.sub("\x1b", text))
    return _CONTROL_REFERENCE.sub("", _CONTROL.sub("", text))


class _Target:
    def __init__(
        self, take: Callable[[JUnitCase], None], take_output: Callable[[str], None]
    ) -> None:
        self._take, self._take_output = take, take_output
        self.declared: Counter[str] = Counter()
        self.is_junit = False
        self.unread = 0  # characters fed since the parser last found anything
        self._tags: list[str] = []
        self._suites: list[Attributes] = []
        self._case: JUnitCase | None = None
        self._part: Part | None = None
        self._depth = 0  # of the part
        self._head = self._tail = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, self.unread = tag.rpartition("}")[2].lower(), 0
        self._tags.append(tag)
        if len(self._tags) > MAX_DEPTH:
            raise InputError(f"the XML is nested over {MAX_DEPTH} levels deep")
        if self._part:
            return
        if tag == "testcase" and self._case is None:
            name = " ".join(attributes.get("name", "")[:MAX_NAME].split("\n")).strip()
            self._case, self.is_junit = (
                JUnitCase(name, _short(attributes), tuple(self._suites)),
                True,
            )
        elif tag in _SUITES:
            self._begin_suite(tag, _short(attributes))
        elif self._case or tag in _OUTPUTS or tag in FAILURES:
            kind, message = attributes.get("type", ""), attributes.get("message", "")
            self._part = Part(tag, kind[:MAX_NAME], message[:MAX_TEXT])
            self._depth, self._head, self._tail = len(self._tags), "", ""

    def data(self, text: str) -> None:
        self.unread = 0
        if self._part and len(self._head) < MAX_TEXT // 2:
            self._head += text
        elif self._part:
            self._tail += text
            if len(self._tail) > MAX_TEXT:
                self._tail = self._tail[-MAX_TEXT // 2 :]

    def end(self, _: str) -> None:
        depth, tag = len(self._tags), self._tags.pop()
        if self._part:
            if depth == self._depth:
                self._end_part(self._part)
        elif tag == "testcase" and self._case:
            self._take(self._case)
            self._case = None
        elif tag in _SUITES:
            self._suites.pop()

    def _begin_suite(self, tag: str, attributes: Attributes) -> None:
        if tag == "testsuite" and self._tags.count(tag) == 1:
            for key, number in attributes.items():
                if number.isdecimal() and key in _TOTALS:
                    self.declared[key] += int(number[:9])
        self._suites.append(attributes)
        self.is_junit = True

    def _end_part(self, part: Part) -> None:
        part.text, self._part = self._head + self._tail, None
        if self._case:
            if part.tag in PARTS and self._case.first(part.tag) is None:
                self._case.parts.append(part)
        elif part.tag in _OUTPUTS:
            self._take_output(part.text)
        else:  # Ant puts a class that could not be set up directly under its suite
            name = self._suites[-1].get("name", "") if self._suites else ""
            self._take(JUnitCase("classMethod", {"classname": name}, tuple(self._suites), [part]))


def _short(attributes: dict[str, str]) -> Attributes:
    return {key: value[:MAX_NAME] for key, value in attributes.items()}
