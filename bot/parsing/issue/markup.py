"""Removes the HTML, entities and copying debris around what a person wrote."""

import html
import re

_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,6}|#[xX][0-9A-Fa-f]{1,5});")
# Only tags that GitHub renders: `<module>` and `<lambda>` are text.
_TAG = re.compile(
    r"<(?P<end>/?)(?P<name>a|b|blockquote|br|code|del|details|div|em|h[1-6]|hr|i|img|kbd|li|ol|p"
    r"|pre|samp|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|tt|ul)"
    r"(?P<attributes>(?: +[\w-]++(?:=(?:\"[^\"<>]*+\"|'[^'<>]*+'|[^\s<>]++))?)*+) */?>",
    re.IGNORECASE,
)
_HREF = re.compile(r"href=[\"']?([^\s\"']+)")
_LINE_BREAKS = frozenset({"br", "p", "div", "li", "tr", "summary", "details", "blockquote", "pre"})
_MESSAGE = re.compile(
    r"(?:[a-z](?:Error|Exception)|^ *(?:Error|Expected|Received)): |^E {3}|\bassert "
)
_AROUND_MESSAGES = frozenset({"br", "code", "details", "pre", "summary", "td", "tr"})
_CODE_SPAN = re.compile(r"(`[^`\n]*+`)")
_PRE = re.compile(r"<(/?)pre\b[^<>]{0,300}>", re.IGNORECASE)
_BOLD = re.compile(r"(?<![\w*/])\*\*(?=[^\s*/])([^*\n]{1,500}+)\*\*(?![*/])")
_BOLD_LABEL = re.compile(r"^\*\*([A-Z][a-z]+(?: [A-Za-z()]+){1,5})\*\* *$", re.MULTILINE)
STRUCK = re.compile(
    r"(?<!~)~~[^~\s][^~]{0,500}+~~(?!~)|(?<!\S)~[A-Za-z#][^~\n]{0,500}+(?<! )~(?!\w)"
    r"|<(del|s|strike)>(?:[^<]|<(?!/?\1>)){0,500}+</\1>"
)
_ESCAPED = re.compile(r"\\([_*\[\]#|<>])")

# Copying from a CI page brings along line numbers as links (Actions) and table rules (Buildkite).
_LINE_NUMBER = re.compile(
    r"^(?:\[\d{1,7}\]\(http[^\s)]{1,500}#step:\d+:\d+\)\n?|Actions for L(\d{1,7})\n\1\n)",
    re.MULTILINE,
)
_NUMBER = re.compile(r"^[1-9]\d{2,5}(?![\d.):|/-]| +[|>])", re.MULTILINE)
_NUMBERED = re.compile(rf"(?:{_NUMBER.pattern}.*+\n){{3,}}+", re.MULTILINE)
_TABLE_RULE = re.compile(r"^--(?: \| --)?[ ]*\n", re.MULTILINE)
_TABLE_CELL = re.compile(r"^ {1,2}\|(?: |$)", re.MULTILINE)
_STAMPED_CELL = re.compile(r"^ {0,2}\| (?=\[\d{4}-\d\d-\d\dT)", re.MULTILINE)


def without_debris(text: str) -> str:
    text = _LINE_NUMBER.sub("", text).replace("\\`\\`\\`", "```")  # as a shell script left a fence
    text = _NUMBERED.sub(_without_numbers, text)
    text, rules = _TABLE_RULE.subn("", text)
    return (_TABLE_CELL if rules else _STAMPED_CELL).sub("", text)


def _without_numbers(run: re.Match[str]) -> str:
    """Only if they count up, as Travis's line numbers do."""
    numbers = [int(number) for number in _NUMBER.findall(run[0])]
    counts_up = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return _NUMBER.sub("", run[0]) if counts_up else run[0]


def without_comments(text: str, *, anywhere: bool) -> str:
    """Drop closed HTML comments: all of them, or only those that start a line."""
    kept, position, search_from = [], 0, 0
    while (start := text.find("<!--", search_from)) >= 0:
        search_from = start + 4
        if anywhere or start == position or text[start - 1] == "\n":
            if (end := text.find("-->", start + 2)) < 0:
                break
            kept.append(text[position:start])
            position = search_from = end + 3
    return "".join(kept) + text[position:]


def split_pre(text: str) -> list[tuple[str, bool]]:
    """Cut into pieces, each with whether it is inside `<pre>`."""
    first, *rest = _PRE.split(text)
    return [(first, False), *((p, not end) for end, p in zip(rest[::2], rest[1::2], strict=True))]


def plain_prose(text: str) -> str:
    """Markdown without HTML, bold or struck-out words. Code spans and links stay."""
    text = text.replace("` › `", " › ")  # one name, though each title has its own span
    pieces = _CODE_SPAN.split(_BOLD.sub(r"\1", _BOLD_LABEL.sub(r"\1:", STRUCK.sub("", text))))
    between = [piece.split("\n") for piece in pieces[::2]]
    pieces[::2] = [_ESCAPED.sub(r"\1", "\n".join(map(_without_tags, lines))) for lines in between]
    return _decode("".join(pieces))


def plain_pre(text: str) -> str:
    return _decode(_TAG.sub(lambda tag: "\n" if tag["name"].lower() == "br" else "", text))


def plain_code(text: str) -> str:
    """In a fence entities are literal, unless a tool escaped the whole log."""
    escaped = ("&quot;" in text and '"' not in text) or not any(c in text for c in "<>\"'")
    return _decode(text) if escaped else text


def _without_tags(line: str) -> str:
    """A tag that opens inside an error's message is part of the message."""
    message = _MESSAGE.search(line) if "<" in line else None
    opened: set[str] = set()

    def convert(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        if message and tag.start() >= message.end() and name not in _AROUND_MESSAGES:
            if not tag["end"] and "http" not in tag["attributes"]:
                opened.add(name)
            if name in opened:
                return tag[0]
        return _as_markdown(tag)

    return _TAG.sub(convert, line)


def _as_markdown(tag: re.Match[str]) -> str:
    name = tag["name"].lower()
    if name in ("code", "tt", "samp"):
        return "`"
    if name[1:].isdigit():
        return "\n" if tag["end"] else "\n### "
    if name == "a" and (href := _HREF.search(tag["attributes"])):
        return f" {href[1]} "
    return "\n" if name in _LINE_BREAKS else " | " if name in ("td", "th") else ""


def _decode(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).replace("\xa0", " ")
