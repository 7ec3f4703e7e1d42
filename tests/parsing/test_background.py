"""Forking needs a process without threads, so each case runs in a new one."""

import gzip
import os
import subprocess
import sys

import pytest

from bot.parsing import background
from tests.parsing.logs import FIXTURES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

ANALYZE = """
import os, sys
from bot.cli import main
from bot.parsing import decoding, reader
decoding.BLOCK = 2_000
reader.has_spare_core = lambda: {fork}
os.register_at_fork(after_in_parent=lambda: print("forked", file=sys.stderr))
main(["analyze", "--json", "-"])
"""
LOG = b"\n".join(path.read_bytes() for path in sorted(FIXTURES.glob("*/*.log")))


def run(program, stdin=b""):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, input=stdin, capture_output=True, check=False, timeout=120)


def test_a_second_process_changes_nothing():
    alone, helped = (run(ANALYZE.format(fork=fork), LOG) for fork in (False, True))
    assert (alone.stderr, helped.stderr) == (b"", b"forked\n")
    assert b"test_reserve" in alone.stdout
    assert helped.stdout == alone.stdout


def test_its_errors_reach_the_user():
    done = run(ANALYZE.format(fork=True), gzip.compress(LOG * 5)[:-20])
    assert done.returncode == 2
    assert done.stderr == b"forked\nError: cannot read standard input: the gzip data is cut off\n"


def test_its_death_is_not_taken_for_the_end_of_the_log():
    program = "import os; from bot.parsing.background import in_background\n"
    done = run(program + "list(in_background(map(os._exit, [0]), str))")
    assert b"OSError: the process that was reading ahead died" in done.stderr


@pytest.mark.parametrize("drained", [False, True])
def test_work_is_left_to_a_process_that_would_be_idle(drained):
    program = f"""
import os
from bot.parsing import background
background._is_drained = lambda pipe: {drained}
done = background.in_background(iter("ab"), lambda item: os.getpid())
print([(item, pid == os.getpid()) for item, pid in done])
"""
    assert run(program).stdout.decode() == f"{[('a', drained), ('b', drained)]}\n"


def test_a_pipe_is_drained_once_all_is_read():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb", 0) as source, os.fdopen(writing, "wb", 0) as sink:
        sink.write(b"ab")
        source.read(1)
        assert not background._is_drained(writing)
        source.read(1)
        assert background._is_drained(writing)
