"""Runs a generator in a second process, so that the next item is made while this one is used."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NoReturn, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_PIPE_SIZE = 1 << 20  # the most that Linux gives without privileges


def has_spare_core() -> bool:
    """Forking is safe only on Linux, and there only without other threads."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return False
    return len(os.sched_getaffinity(0)) > 1


def in_background(items: Iterator[T], work: Callable[[T], R]) -> Iterator[tuple[T, R]]:
    """Yield each item with what `work` makes of it, and raise what making them raises.

    Whichever process has time does the work, so it must have no effects, and never give None.
    """
    import fcntl  # Windows has none

    reading, writing = os.pipe()
    with suppress(OSError):
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
    if (child := os.fork()) == 0:
        os.close(reading)
        _send(items, work, writing)
    os.close(writing)
    try:
        with os.fdopen(reading, "rb") as pipe:
            while (sent := pickle.load(pipe)) is not None:
                if isinstance(sent, Exception):
                    raise sent
                item, result = sent
                yield item, work(item) if result is None else result
    except (EOFError, pickle.UnpicklingError):
        raise OSError("the process that was reading ahead died") from None
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _send(items: Iterator[T], work: Callable[[T], R], writing: int) -> NoReturn:
    try:
        with os.fdopen(writing, "wb") as pipe:
            try:
                for item in items:
                    pickle.dump((item, None if _is_drained(writing) else work(item)), pipe)
                    pipe.flush()
                pickle.dump(None, pipe)
            except Exception as error:
                pickle.dump(error, pipe)
    finally:
        os._exit(0)


def _is_drained(pipe: int) -> bool:
    """Whether the other process has taken all that was sent, and so will soon be idle."""
    import fcntl
    import termios

    return not any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)))
