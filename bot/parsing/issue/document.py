"""Splits an issue's body into lines of prose and of pasted output, each under its form field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt

from bot.parsing.cleaning import clean_text
from bot.parsing.decoding import MAX_BODY
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.formats.text import END_OF_OUTPUT
from bot.parsing.issue import markup
from bot.parsing.issue.form import Field, field_of
from bot.parsing.issue.wording import Claim, claim_of
from bot.parsing.junit.pasted import split_cases
from bot.parsing.prefixes import split_prefixes

MAX_LINE = 4_000

# Inline rules would turn `__init__` into bold, and an unfenced trace is no indented block.
_MARKDOWN = MarkdownIt("zero").enable(["fence", "blockquote", "list"]).disable("inline")
_FORM_HEADING = re.compile(r"^#{2,3} (.{1,60})$", re.MULTILINE)
# GitHub would not end or start a block there, but the writer meant to.
_GLUED_FENCE = re.compile(r"^(?![ >]*+```)([^`\n]*[^`\s])[ ]?```[ ]*$", re.MULTILINE)
_HEADING = re.compile(r" {0,3}#{1,6} +(.*)")
_QUOTE = re.compile(r"^ {0,3}(?:> ?)++")
_BULLET = re.compile(r"[ \t]*+(?:[-*+•]|\d{1,3}[.)]) (?! {3})[ ]*+(?:\[([ xX])\] +)?")
_NUMBERED = re.compile(r" *\d+\) ")
_LABEL = re.compile(r"([A-Za-z][A-Za-z ()]{1,40}):(?: +|$)")
_TABLE_RULE = re.compile(r"(?=.*\|)[|: ]*+-[-|: ]*")
_PASSED_CELL = re.compile(
    r"(?i)\W*(?:pass\w*|succe\w+|ok|green|skipped|\w+_check_mark)\W*|[✅✓✔🟢]"
)
_NO_ANSWER = re.compile(r"(?i)_?no response_?|n/?a|none|tbd|x|-+|\.+")
_CODE_SPAN = re.compile(r"`++([^`]++)`++")
_VERDICT = re.compile(r"(?:FAILED|ERROR|FAIL:|--- FAIL:) ")
_TEST_AND_ERROR = re.compile(
    r"([\w./-]{1,300}\.py::[\w:]{0,300}\w(?:\[.{0,500}?\])?)(?::| -) "
    r"(?=(?:[\w.]{1,100}(?:Error|Exception|Warning)|Failed): |assert )"
)
# What a program printed, though nobody put a fence around it.
_UNFENCED_START = re.compile(
    r"`?Traceback \(most recent|[=_―]{3,} .* [=_―]{3,}$|\[?\d{4}-\d\d-\d\dT\d"
    r"|Failure/Error:|(?:not )?ok \d|TAP version|\[ RUN|--- FAIL|=== RUN"
    r"|\d+\) (?:test .*\)$|[A-Z][\w\\]*Test::|(?:Failure:|Error:)$|(?:Failed|Error) : )"
)
# People also pick a language for its colours, so what looks printed is output in any fence.
_LANGUAGE = re.compile(r"(?!(?:ba|z)?sh|console|te?xt|plain|log|out|pytb|none|powershell)[a-z+#]+")
_CODE = re.compile(r"(?m)[{;]$|^[ \t]*+(?:[\w.]++ :?= |[\w-]+: \S+$|(?:def|return|raise|import) )")
_SHELL_SCRIPT = re.compile(r"(?m)^[ \t]*+(?:done|fi|esac)$")
_PRINTED = re.compile(
    r"(?m)\.[a-z]+(?::|\", line )\d|FAIL|ERROR|:\d\d:|___ |^[ \t]*+(?:E  |at |Expected|\d+\) )"
    r"|^[ \t]*+[\w.]*(?:Error|Exception|\berror|\bpanic)(?:\[\w+\])?:"
)
_UNFENCED_LINE = re.compile(
    r" *File \"| +(?:async )?def \w+\(|E {3}|(?:FAILED|ERROR|PASSED|SKIPPED)\b| *at \S+ ?\("
    r"|\S+#test_.* s = |(?: {4}|\t)\s*+(?![-*+] |\d+\. |http|[A-Z][a-z]* [a-z]+ )"
)


@dataclass(frozen=True, slots=True)
class BodyLine:
    text: str  # without colours, quote marks, bullet or label
    field: Field = Field.UNKNOWN
    output: bool = False  # pasted from a program, not written by a person
    heading: str = ""  # the nearest heading above, or the line's own label
    listed: bool = False
    quoted: bool = False
    ticked: bool | None = None  # None: it is no checkbox


@dataclass(frozen=True, slots=True)
class IssueBody:
    lines: tuple[BodyLine, ...]
    log: str  # everything, as the log parsers should see it
    visible: str  # the source without its comments
    cases: tuple[JUnitCase, ...]  # of pasted JUnit XML, which is in neither `lines` nor `log`

    def prose(self) -> Iterator[BodyLine]:
        return (x for x in self.lines if not x.output and x.field is not Field.ENVIRONMENT)

    def answer(self, field: Field) -> Iterator[BodyLine]:
        """Not a "test summary", which is a runner's."""
        return (x for x in self.lines if x.field is field and "summary" not in x.heading.lower())

    def output(self) -> Iterator[BodyLine]:
        return (x for x in self.lines if x.output and x.field is not Field.ENVIRONMENT)


def read_document(body: str) -> IssueBody:
    source = body[:MAX_BODY].replace("\r\n", "\n").replace("\0", "").removeprefix("\ufeff")
    source = markup.without_comments(source.replace("\xa0", " "), anywhere=False)
    builder = _Builder()
    for section in _sections(_GLUED_FENCE.sub("\\1\n```", markup.without_debris(source))):
        for block, fenced in _blocks(section):
            builder.add_block(block, fenced)
    log = "\n".join(builder.log) + body[MAX_BODY:]
    return IssueBody(tuple(builder.lines), log, source, tuple(builder.cases))


def code_spans(text: str) -> list[str]:
    return [span.strip() for span in _CODE_SPAN.findall(text)]


def _sections(source: str) -> Iterator[str]:
    """Each answer of a form stands alone, so a fence left open in one does not take the next."""
    start = 0
    for heading in _FORM_HEADING.finditer(source):
        if field_of(heading[1]) is not Field.UNKNOWN:
            yield source[start : heading.start()]
            start = heading.start()
    yield source[start:]


def _blocks(section: str) -> Iterator[tuple[str, bool]]:
    section = re.sub(r"\r+", "\n", section)
    lines, position = section.split("\n"), 0
    for token in _MARKDOWN.parse(section) if "```" in section or "~~~" in section else ():
        if token.type != "fence" or not token.map:
            continue
        yield "\n".join(lines[position : token.map[0]]), False
        info = token.info.strip()
        first_line = info + "\n" if re.search(r"[ :/]", info) else ""  # no language looks so
        is_code = _LANGUAGE.fullmatch(info.lower()) and _CODE.search(token.content)
        is_script = info.endswith("sh") and _SHELL_SCRIPT.search(token.content)
        if not (is_code or is_script) or _PRINTED.search(token.content):
            yield first_line + token.content, True
        position = token.map[1]
    yield "\n".join(lines[position:]), False


def _unfenced(text: str) -> Iterator[tuple[str, bool]]:
    for piece, in_pre in markup.split_pre(text):
        yield (markup.plain_pre(piece), True) if in_pre else (markup.plain_prose(piece), False)


class _Builder:
    def __init__(self) -> None:
        self.lines: list[BodyLine] = []
        self.log: list[str] = []
        self.cases: list[JUnitCase] = []
        self._under = BodyLine("")  # what the lines below the last heading inherit
        self._under_label = False
        self._in_output = False

    def add_block(self, block: str, fenced: bool) -> None:
        """XML is taken out before tags and entities are touched, and again if it was escaped."""
        escaped = "&lt;testcase" in block
        if not fenced:
            block = markup.without_comments(block, anywhere=True)
        block = self._without_xml(block, fenced)
        for text, is_code in [(markup.plain_code(block), True)] if fenced else _unfenced(block):
            self._add(self._without_xml(text, is_code) if escaped else text, is_code)

    def _without_xml(self, text: str, fenced: bool) -> str:
        text, cases = split_cases(text, fenced=fenced)
        self.cases += cases
        return text

    def _add(self, block: str, fenced: bool) -> None:
        self._in_output = False
        lines = block.split("\n")
        columns: list[Field] = []
        for above, raw, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
            if fenced:
                self._add_output(raw)
            elif "|" in raw and _TABLE_RULE.fullmatch(below.strip()):
                columns = [field_of(cell) for cell in _cells(raw)]
            elif columns and "|" in raw:
                self._add_row(_cells(raw[:MAX_LINE]), columns)
            else:
                columns = []
                self._add_unfenced(_QUOTE.sub("", above), _QUOTE.sub("", raw), _QUOTE.match(raw))
        self.log += [END_OF_OUTPUT, ""] if fenced else [""]
        if fenced and self._under_label:
            self._open("", label=False)

    def _add_row(self, cells: list[str], columns: list[Field]) -> None:
        """A column's header is the question that its cells answer."""
        if any(map(_PASSED_CELL.fullmatch, cells)) and Claim.FAILS not in map(claim_of, cells):
            return
        for cell, field in zip(cells, columns, strict=False):
            if cell and not _NO_ANSWER.fullmatch(cell):
                self.lines.append(BodyLine(cell, field, listed=True))
                self.log += [*_as_log(cell), ""]

    def _add_output(self, raw: str) -> None:
        self.log.append(_as_verdict(text := _bare(raw)) or raw)
        if text:
            self.lines.append(replace(self._under, text=text, output=True))

    def _add_unfenced(self, above: str, raw: str, quote: re.Match[str] | None) -> None:
        text = _bare(raw)
        is_comment = self._in_output and above and raw.lstrip().startswith("# ")  # TAP, RSpec
        if not text:
            self.log.append(raw)
        elif not is_comment and (heading := _HEADING.match(raw[:MAX_LINE])):
            self._open(heading[1], label=False)
            self.lines.append(BodyLine(heading[1].strip()))
        elif field_of(text) is not Field.UNKNOWN and _is_plain_heading(text):
            self._open(text, label=text.endswith(":"))
        elif self._is_output(above, raw, text):
            self._add_output(raw.strip("`") if raw.count("`") == 1 else raw)  # a trace in one span
        else:
            self._add_prose(text, quoted=bool(quote))

    def _is_output(self, above: str, raw: str, text: str) -> bool:
        if _UNFENCED_START.match(raw[:MAX_LINE].lstrip()) or _UNFENCED_START.match(text):
            self._in_output = True
        elif _is_sentence(text) and not raw.startswith((" ", "\t")):
            self._in_output &= bool(_NUMBERED.match(above))  # the message below a failure's number
        prefixed = len(raw) <= MAX_LINE and text != raw.strip()
        return self._in_output or prefixed or bool(_UNFENCED_LINE.match(raw))

    def _open(self, heading: str, label: bool) -> None:
        self._under = BodyLine("", field_of(heading), heading=heading.strip())
        self._under_label, self._in_output = label, False
        self.log.append("")

    def _add_prose(self, text: str, quoted: bool) -> None:
        bullet = _BULLET.match(text)
        goes_on = (_is_sentence(text) or _LABEL.match(text)) and not text.endswith(" are:")
        if self._under_label and not bullet and goes_on:
            self._open("", label=False)
        line = replace(self._under, text=text, quoted=quoted)
        if bullet:
            ticked = bullet[1] != " " if bullet[1] else None
            line = replace(line, text=text[bullet.end() :], listed=True, ticked=ticked)
        if (label := _LABEL.match(line.text)) and field_of(label[1]) is not Field.UNKNOWN:
            answer = line.text[label.end() :]
            line = replace(line, text=answer, field=field_of(label[1]), heading=label[1])
        if line.text and not _NO_ANSWER.fullmatch(line.text):
            self.lines.append(line)
            self.log += _as_log(text if _NUMBERED.match(text) and "`" not in text else line.text)


def _bare(raw: str) -> str:
    raw = raw[:MAX_LINE]
    if "[" in raw or "\x1b" in raw or raw[:1].isdigit():
        raw = clean_text(raw)
    return split_prefixes(raw.strip()).text.strip()


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().strip("|").split("|")]


def _is_plain_heading(text: str) -> bool:
    """Rendered text has lost its `###`. One word, such as "Test", could be a line of a log."""
    return (text.endswith(":") or " " in text) and not re.match(r"[-*+•=_\[`]|[a-z]", text)


def _is_sentence(text: str) -> bool:
    return bool(re.match(r"(?:[A-Z][a-z']*|cc|@[\w-]+),? (?:[\w'@#`-]+,? ){2}", text))


def _as_verdict(text: str) -> str | None:
    """People and scripts list failures as `node id: error`, without pytest's first word."""
    listed = _TEST_AND_ERROR.match(text)
    return f"FAILED {listed[1]} - {text[listed.end() :]}" if listed else None


def _as_log(text: str) -> list[str]:
    """The log parsers look at the starts of lines, so output in a code span gets a line."""
    if verdict := _as_verdict(text):
        return [verdict]
    if text.startswith("`"):
        return [line for span in code_spans(text) for line in (span, "")] or [text.strip("`")]
    verdicts = [span for span in code_spans(text) if _VERDICT.match(span)]
    return [line for span in verdicts for line in (span, "")] or [text]
