"""Finds JUnit XML in what a person wrote. Pastes are seldom well-formed, so no XML parser can."""

import html
import re
from collections.abc import Iterator

from bot.parsing.formats.junit_case import PARTS, Attributes, JUnitCase, Part
from bot.parsing.junit.document import MAX_DEPTH, MAX_NAME, legal

_ATTRIBUTE = re.compile(r"""([\w:.-]++)\s*+=\s*+("[^"]*+(?:"|\Z)|'[^']*+(?:'|\Z))""")
_TAG = re.compile(
    rf"<(?P<end>/?)(?P<name>[\w-]++)(?P<attributes>(?:\s++{_ATTRIBUTE.pattern}){{0,40}}+)"
    r"\s*+(?:\.{3}\s*+)?(?:(?P<empty>/?)>|\Z)"
)
# Without an attribute, a tag in a sentence only speaks of XML.
_START = re.compile(r"<(?:test(?:suites?|case)\s++[\w:]++\s*+=|testsuites>(?=\s*+<))")
_CDATA = r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)"
_TEXT = re.compile(rf"{_CDATA}|&#?\w{{1,8}};", re.DOTALL)
_PART_END = re.compile(
    rf"{_CDATA}|</(?P<name>[\w-]++)>|(?P<next><testcase\s)", re.DOTALL | re.IGNORECASE
)
_BETWEEN = re.compile(r"(?:[\s.…]++|<!--[^<>]*+>)*+")  # people leave out what passed
_DECLARATION = re.compile(r"<\?xml[^<>]{0,100}>\s{0,100}\Z")
# XML in the middle of a program's line is data, such as an assertion compares.
_LEAD_IN_OUTPUT = re.compile(r"\s*+")
_LEAD_IN_PROSE = re.compile(r"(?!E {3}|.*(?:Error|Exception): |.*\bassert ).*(?<!['\"])")
_QUOTE = re.compile(r"^ {0,3}(?:> ?)++", re.MULTILINE)
_QUOTED_XML = re.compile(r"^ {0,3}>[> \t]*+<test.*+(?:\n {0,3}>.*+)*+", re.MULTILINE)
_SUITES = ("testsuites", "testsuite")


def split_cases(text: str, *, fenced: bool) -> tuple[str, list[JUnitCase]]:
    """The text without its JUnit XML, and the test cases in that."""
    if "<testcase" not in text:
        return text, []
    if not fenced:
        text = _QUOTED_XML.sub(lambda quoted: _QUOTE.sub("", quoted[0]), text)
    reader, kept, position = _Reader(text, fenced), [], 0
    lead_in = _LEAD_IN_OUTPUT if fenced else _LEAD_IN_PROSE
    for start in _START.finditer(text):
        if (at := start.start()) < position:
            continue
        before = _DECLARATION.sub("", text[max(position, at - 300) : at])
        if lead_in.fullmatch(before.rpartition("\n")[2]) and (end := reader.read(at)) > at:
            kept.append(_DECLARATION.sub("", text[position:at]).removesuffix("`"))
            position = end + text.startswith("`", end)
    return ("\n".join([*kept, text[position:]]), reader.cases) if reader.cases else (text, [])


class _Reader:
    def __init__(self, text: str, fenced: bool) -> None:
        self.cases: list[JUnitCase] = []
        self._text, self._fenced = text, fenced
        self._suites: list[Attributes] = []

    def read(self, position: int) -> int:
        """Read tags until something else stands between them. Return where the last one ends."""
        case: JUnitCase | None = None
        while tag := self._next_tag(position):
            name, position = tag["name"].lower(), tag.end()
            opens = not tag["end"] and not tag["empty"]
            attributes = dict(_attributes(tag["attributes"]))
            if name in _SUITES:
                case = None
                if tag["end"]:
                    del self._suites[-1:]
                elif opens and len(self._suites) < MAX_DEPTH:
                    self._suites.append(attributes)
            elif name == "testcase":
                case = self._case(attributes, opens)
            elif name in PARTS and not tag["end"]:
                text, position = self._content(name, position) if opens else ("", position)
                if case and case.first(name) is None:
                    kind, message = attributes.get("type", ""), attributes.get("message", "")
                    case.parts.append(Part(name, kind[:MAX_NAME], message, text))
        return position

    def _next_tag(self, position: int) -> re.Match[str] | None:
        gap = _BETWEEN.match(self._text, position)
        tag = _TAG.match(self._text, gap.end() if gap else position)
        name = tag["name"].lower() if tag else ""
        return tag if name in PARTS or name.startswith(("test", "propert")) else None

    def _case(self, attributes: Attributes, opens: bool) -> JUnitCase | None:
        short = {key: value[:MAX_NAME] for key, value in attributes.items()}
        if "name" not in short:
            return None
        name = short["name"].replace("\n", " ").strip()
        self.cases.append(JUnitCase(name, short, tuple(self._suites)))
        return self.cases[-1] if opens else None

    def _content(self, name: str, start: int) -> tuple[str, int]:
        """An element's text, in which a browser's copy leaves `<` unescaped, and where it ends."""
        for mark in _PART_END.finditer(self._text, start):
            if mark["next"] or (mark["name"] or "").lower() in (name, "testcase", *_SUITES):
                end = mark.start()
                break
        else:  # it was cut off; outside a code block, the writer goes on after a blank line
            blank = -1 if self._fenced else self._text.find("\n\n", start)
            end = len(self._text) if blank < 0 else blank
        return _decoded(self._text[start:end]), end


def _attributes(text: str) -> Iterator[tuple[str, str]]:
    for name, quoted in _ATTRIBUTE.findall(text):
        yield name, _decoded(quoted[1:].removesuffix(quoted[0]))


def _decoded(text: str) -> str:
    return _TEXT.sub(lambda m: html.unescape(m[0]) if m[1] is None else m[1], legal(text))
