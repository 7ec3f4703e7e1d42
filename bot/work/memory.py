"""Keeps a long-running process small."""

import ctypes
import gc
import platform
import sys
from importlib import import_module

_M_ARENA_MAX = -8  # from glibc's malloc.h
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def import_structlog_alone() -> None:
    """It would load Rich and Pygments, 5 MB, for coloured tracebacks that are never asked for."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]
        try:
            import_module("structlog")
        finally:
            del sys.modules["rich"]


def settle() -> None:
    """Call once, after the imports and before any thread starts."""
    if _glibc:  # each thread would get a heap of its own, and keep its peak
        _glibc.mallopt(_M_ARENA_MAX, 1)
    gc.collect()
    gc.freeze()  # walking the imported modules made each full collection take 100 ms


def give_back() -> None:
    gc.collect()
    trim()


def trim() -> None:
    """Return freed memory to the system, which glibc does by itself only at the heap's top."""
    if _glibc:
        _glibc.malloc_trim(0)
