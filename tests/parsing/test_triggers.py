import re

import pytest

from bot.parsing.cleaning import clean
from bot.parsing.reader import FORMATS
from bot.parsing.triggers import Triggers
from tests.parsing.logs import FIXTURES


@pytest.fixture(scope="module")
def triggers():
    return Triggers([kind.triggers for kind in FORMATS])


@pytest.mark.parametrize(
    "prefix",
    [
        b"",
        b"(Worker pid=1) ",
        b"\xff ",
        b"[rank0]:",
        b"[1,0]<stderr>:",
        b"[10:00:00]",
        b"[10:00:00] INFO run.py:12:",
        b"10:00:00\t",
        b"(Worker pid=1)",
    ],
)
def test_the_scan_of_a_block_skips_no_line_that_a_format_wants(triggers, prefix):
    logs = (clean(path.read_bytes()) for path in FIXTURES.glob("*/*.log"))
    lines = {line.rstrip() for log in logs for line in log.split(b"\n")}
    wanted = [line for line in lines if triggers.owners(line.decode(errors="replace"))]
    assert len(wanted) > 500
    blocks = (b"a\n" + prefix + line + b"\n" for line in wanted)
    assert [block for block in blocks if triggers.next_line(block, 0) != 2] == []


def test_no_trigger_takes_a_wide_character_for_one_byte():
    wide = re.compile(r"(?<!\\)\[[^\]]*[^\x00-\x7f]|[^\x00-\x7f][*+?{]")
    assert [p for kind in FORMATS for p in kind.triggers if wide.search(p)] == []
