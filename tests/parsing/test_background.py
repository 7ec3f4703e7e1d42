"""Forking needs a process without threads, so each case runs in a new one."""

import gzip
import subprocess
import sys

import pytest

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
    done = run(program + "list(in_background(map(os._exit, [0])))")
    assert b"OSError: the process that was reading ahead died" in done.stderr
