"""Runs a generator in a second process, so that the next item is made while this one is used."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import NoReturn, TypeVar

T = TypeVar("T")

_PIPE_SIZE = 1 << 20  # the most that Linux gives without privileges


def has_spare_core() -> bool:
    """Forking is safe only on Linux, and there only without other threads."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return False
    return len(os.sched_getaffinity(0)) > 1


def in_background(items: Iterator[T]) -> Iterator[T]:
    """Yield the items, which are never None, and raise what making them raises."""
    import fcntl  # Windows has none

    reading, writing = os.pipe()
    with suppress(OSError):
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
    if (child := os.fork()) == 0:
        os.close(reading)
        _send(items, writing)
    os.close(writing)
    try:
        with os.fdopen(reading, "rb") as pipe:
            while (item := pickle.load(pipe)) is not None:
                if isinstance(item, Exception):
                    raise item
                yield item
    except (EOFError, pickle.UnpicklingError):
        raise OSError("the process that was reading ahead died") from None
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _send(items: Iterator[T], writing: int) -> NoReturn:
    try:
        with os.fdopen(writing, "wb") as pipe:
            try:
                for item in items:
                    pickle.dump(item, pipe)
                    pipe.flush()
                pickle.dump(None, pipe)
            except Exception as error:
                pickle.dump(error, pipe)
    finally:
        os._exit(0)
