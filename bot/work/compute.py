"""Runs CPU-heavy functions in child processes, so that webhooks are still answered at once.

The standard pools would leave a helper process behind for good, and orphans after a `kill -9`.
These children end when they are idle, or when their parent's pipe closes.
"""

import asyncio
import os
import pickle
import signal
import struct
import sys
import traceback
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

CHILDREN = 2  # so that one huge log does not hold up all others
IDLE_SECONDS = 5  # long enough to serve the logs of one build in a row
SMALL_BYTES = 256 * 1024  # parsed in a few hundredths of a second
_COMPRESSED = (b"\x1f\x8b", b"PK")
_LENGTH = struct.Struct("!Q")


def is_small(*paths: Path) -> bool:
    """A compressed file's size says nothing about the work that it holds."""
    if sum(path.stat().st_size for path in paths) > SMALL_BYTES:
        return False
    return not any(path.read_bytes().startswith(_COMPRESSED) for path in paths)


class Computer:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(CHILDREN)
        self._idle: dict[Process, asyncio.TimerHandle] = {}
        self._ending: set[asyncio.Task[Any]] = set()

    async def run(self, fn: Callable[..., T], *args: Any) -> T:
        """`fn` must be importable, and it, its arguments and its result picklable."""
        request = pickle.dumps((fn, args))
        async with self._slots:
            child = await self._take()
            try:
                reply = await _exchange(child, request)
                # Twenty thousand tests would keep the loop from webhooks for a tenth of a second.
                succeeded, value = await asyncio.to_thread(pickle.loads, reply)
            except BaseException as error:
                self._end(child)
                if isinstance(error, asyncio.IncompleteReadError | ConnectionError):
                    raise ChildProcessError("the parsing process died; out of memory?") from None
                raise
            timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._end, child)
            self._idle[child] = timer
        if not succeeded:
            raise value
        result: T = value
        return result

    async def close(self) -> None:
        for child in list(self._idle):
            self._end(child)
        await asyncio.gather(*self._ending)

    async def _take(self) -> Process:
        if self._idle:
            child, timer = self._idle.popitem()
            timer.cancel()
            return child
        # It reads text that anyone can write, and has no use for our credentials.
        private = ("GITHUB_", "BUILDKITE_", "DATABASE_")
        env = {name: value for name, value in os.environ.items() if not name.startswith(private)}
        env["PYTHONPATH"] = os.pathsep.join(sys.path)
        return await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE, env=env
        )

    def _end(self, child: Process) -> None:
        if timer := self._idle.pop(child, None):
            timer.cancel()
        with suppress(ProcessLookupError):
            child.kill()
        ending = asyncio.create_task(child.communicate())
        self._ending.add(ending)
        ending.add_done_callback(self._ending.discard)


async def _exchange(child: Process, request: bytes) -> bytes:
    assert child.stdin and child.stdout
    child.stdin.write(_LENGTH.pack(len(request)) + request)
    await child.stdin.drain()
    (length,) = _LENGTH.unpack(await child.stdout.readexactly(_LENGTH.size))
    return await child.stdout.readexactly(length)


def _serve() -> None:
    """The child's side."""
    # Hosts signal the whole process group, and the parent may still finish its task.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    while header := requests.read(_LENGTH.size):
        try:
            fn, args = pickle.loads(requests.read(*_LENGTH.unpack(header)))
            reply = pickle.dumps((True, fn(*args)))
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = pickle.dumps((False, error))
        replies.write(_LENGTH.pack(len(reply)) + reply)
        replies.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve()
