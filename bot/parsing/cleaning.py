"""Removes what terminals and CI services add to a log.

It works on whole blocks of bytes, and every pattern starts with a literal byte: that is what makes
it fast.
"""

import codecs
import re

from bot.text import ANSI_CONTROL, ANSI_ESCAPE

_ESCAPE = re.compile(ANSI_ESCAPE.pattern.encode())
# In pasted text the escape byte is lost, or shown as a symbol, or spelled out.
_SHOWN_ESCAPES = {
    shown: re.compile(re.escape(shown) + ANSI_CONTROL.encode())
    for shown in (b"^[", "␛".encode(), "\ufffd".encode(), b"#x1B")
}
_COLOUR_REMAINS = re.compile(rb"\[(?:\d{1,3}(?:;\d{1,3}){0,10})m(?![\]s]\]|\])")
_STAMP_REMAINS = re.compile(rb"_bk;t=\d{10,13}(?:\x07|\^G|\xe2\x90\x87|\xef\xbf\xbd)?")
# Nearly every line of an Actions log has this one, and a fixed width halves the cost of matching.
_ACTIONS_STAMP = re.compile(rb"\n20..-..-..T.{16}Z ", re.DOTALL)
_LINE_STAMP = re.compile(rb"\n(?:\[\d|\d)\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z\]? ?")
_JOB_STEP_STAMP = re.compile(  # as `gh run view --log` prints them
    rb"\n[^\t\n]{1,200}\t[^\t\n]{1,200}\t\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{7}Z ?"
)
_HAS_JOB_STEP_STAMP = re.compile(rb"\t\d{4}-\d\d-\d\dT")
_LINE_END = re.compile(rb"\r\r*\n?")
_RAY_REPEATS = re.compile(rb" \[repeated \d+x across cluster\][^\n]*")
# Six paragraphs of one line each are no accident: every line end was doubled.
_DOUBLED = re.compile(rb"\n\n(?:[^\n]++\n\n(?:\n\n)*+){6,}+")


def clean(block: bytes) -> bytes:
    """Return the block's lines, each ending in a newline."""
    block = _without(b"\n" + block, codecs.BOM_UTF8, b"")
    block = b"\n".join(_ACTIONS_STAMP.split(block))  # first, as it leaves a third less to search
    block = _strip_escapes(_without(block, b"\0", b""))
    if b"\r" in block:
        # A redraw becomes a line of its own: what a progress bar overwrote may be the error.
        block = _LINE_END.sub(b"\n", block)
    block = _LINE_STAMP.sub(b"\n", block)
    if _HAS_JOB_STEP_STAMP.search(block, 0, 4096):
        block = _JOB_STEP_STAMP.sub(b"\n", block)
    if b"x across cluster]" in block:
        block = _RAY_REPEATS.sub(b"", block)
    block = _without(block, "\xa0".encode(), b" ")
    block = _DOUBLED.sub(lambda run: run[0].replace(b"\n\n", b"\n"), block)
    return block[1:] if block.endswith(b"\n") else block[1:] + b"\n"


def clean_text(text: str) -> str:
    return clean(text.encode(errors="replace")).decode(errors="replace")


def _without(block: bytes, old: bytes, new: bytes) -> bytes:
    """Looking for one byte is many times faster than looking for several."""
    start = block.find(old[0])
    if start < 0:
        return block
    end = block.rfind(old[0]) + len(old)
    return block[:start] + block[start:end].replace(old, new) + block[end:]


def _strip_escapes(block: bytes) -> bytes:
    if b"\x1b" in block:
        block = b"".join(_ESCAPE.split(block))  # faster than `sub`
    # Backwards, the search skips ahead by the rare `_`, and takes half as long.
    if block.rfind(b"_bk;") >= 0 and _STAMP_REMAINS.search(block):
        for shown in _SHOWN_ESCAPES:
            block = _without(block, shown + b"_bk;", b"_bk;")
        block = _STAMP_REMAINS.sub(b"", block)
    for remains in (*_SHOWN_ESCAPES.values(), _COLOUR_REMAINS):
        if not _COLOUR_REMAINS.search(block):
            break
        block = b"".join(remains.split(block))
    return block
