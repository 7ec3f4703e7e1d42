import asyncio
import gzip
import os
import time

import pytest

from bot.work.compute import SMALL_BYTES, Computer, is_small


@pytest.fixture
async def computer():
    computer = Computer()
    yield computer
    await computer.close()


async def test_one_child_serves_calls_in_a_row_and_sees_no_credentials(computer, monkeypatch):
    monkeypatch.setenv("GITHUB_WEBHOOK_SECRET", "secret")
    child = await computer.run(os.getpid)
    assert await computer.run(print, "this must not garble the reply") is None
    assert await computer.run(os.getenv, "GITHUB_WEBHOOK_SECRET") is None
    with pytest.raises(ValueError, match="invalid literal"):
        await computer.run(int, "x")
    assert await computer.run(os.getpid) == child != os.getpid()


async def test_a_child_that_dies_or_is_given_up_is_replaced(computer):
    with pytest.raises(ChildProcessError):
        await computer.run(os._exit, 1)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(computer.run(time.sleep, 3600), 0.1)
    assert await computer.run(abs, -1) == 1


def test_only_little_and_plain_files_are_small(tmp_path):
    half, packed = tmp_path / "half", tmp_path / "packed"
    half.write_bytes(b"x" * (SMALL_BYTES // 2 + 1))
    packed.write_bytes(gzip.compress(b"x"))
    assert (is_small(half), is_small(half, half), is_small(packed)) == (True, False, False)
