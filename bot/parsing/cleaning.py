"""Removes what terminals and CI services add to a log.

It works on whole blocks of bytes, and every pattern starts with a literal byte: that is what makes
it fast.
"""

import codecs
import re

_ESCAPE = re.compile(
    rb"\x1b(?:\[[0-?]{0,60}[ -/]?[@-~]|[_\]][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|[()][0-B]|[78=>M])"
)
# In pasted text the escape byte is lost, or shown as a symbol, or spelled out.
_SHOWN_ESCAPES = ("␛".encode(), "\ufffd".encode(), b"^[", b"#x1B")
_COLOUR_REMAINS = re.compile(rb"\[(?:\d{1,3}(?:;\d{1,3}){0,10})m(?![\]s]\]|\])")
_STAMP_REMAINS = re.compile(rb"_bk;t=\d{10,13}(?:\x07|\^G|\xe2\x90\x87|\xef\xbf\xbd)?")
_LINE_STAMP = re.compile(rb"\n\[?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z\]? ?")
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
    block = b"\n" + block.replace(codecs.BOM_UTF8, b"")
    if b"\0" in block:
        block = block.replace(b"\0", b"")
    block = _strip_escapes(block)
    if b"\r" in block:
        # A redraw becomes a line of its own: what a progress bar overwrote may be the error.
        block = _LINE_END.sub(b"\n", block.replace(b"\r\n", b"\n").replace(b"\r\n", b"\n"))
    block = _LINE_STAMP.sub(b"\n", block)
    if _HAS_JOB_STEP_STAMP.search(block, 0, 4096):
        block = _JOB_STEP_STAMP.sub(b"\n", block)
    if b"x across cluster]" in block:
        block = _RAY_REPEATS.sub(b"", block)
    block = block.replace("\xa0".encode(), b" ")
    block = _DOUBLED.sub(lambda run: run[0].replace(b"\n\n", b"\n"), block)
    return block[1:] if block.endswith(b"\n") else block[1:] + b"\n"


def clean_text(text: str) -> str:
    return clean(text.encode(errors="replace")).decode(errors="replace")


def _strip_escapes(block: bytes) -> bytes:
    if b"\x1b" in block:
        block = _ESCAPE.sub(b"", block)
    if _COLOUR_REMAINS.search(block) or b"_bk;t=" in block:
        for shown in _SHOWN_ESCAPES:
            block = block.replace(shown + b"[", b"\x1b[").replace(shown + b"_bk;", b"_bk;")
        block = _COLOUR_REMAINS.sub(b"", _ESCAPE.sub(b"", _STAMP_REMAINS.sub(b"", block)))
    return block
