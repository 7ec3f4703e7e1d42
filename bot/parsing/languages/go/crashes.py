"""Panics, fatal errors, time-outs and data races, with their goroutine dumps."""

import re
from itertools import pairwise

from bot.model import Frame
from bot.parsing.findings import MAX_FRAMES, LoggedError
from bot.parsing.formats.text import END_OF_OUTPUT, Block, excerpt_of, message_of

START = re.compile(r"panic: |fatal error: |WARNING: DATA RACE$|SIG[A-Z]{3,4}: [a-z]")
_PLACE = re.compile(r"(\S.{0,500}?\.(?:go|s)):(\d{1,9})(?: .*)?")
_STACK = re.compile(r"goroutine \d+ .*:$|(?:Previous )?(?:[Aa]tomic )?(?:[Rr]ead|[Ww]rite) .*:$")
_CALL = re.compile(r"(?:created by )?(\S+?)(?:\([^()]*\))?(?: in goroutine \d+)?")
_CLOSURE = re.compile(r"(?:\.(?:func|gowrap|deferwrap)?\d+)+$")
_TEST = re.compile(r"(?:Test|Fuzz|Example)(?:[^a-z.][^.]*)?")
_STILL_RUNNING = re.compile(r"((?:Test|Fuzz|Example)\S*) \([\dhms.]+\)")
_RECOVERED = re.compile(r" \[recovered[\w, ]*\]$")
_MAX_STRAY_LINES = 30


class Crash(Block):
    """Takes lines for as long as they look like a dump."""

    strays = 0
    is_sure = False

    def take(self, text: str) -> bool:
        words = text.strip()
        if words.startswith(("==========", "exit status ", END_OF_OUTPUT)):
            return False
        self.strays = 0 if _PLACE.fullmatch(words) else self.strays + bool(words)
        self.is_sure |= bool(words) and not self.strays
        self.add(text)
        return self.strays <= _MAX_STRAY_LINES or bool(_STILL_RUNNING.fullmatch(words))

    @property
    def is_race(self) -> bool:
        return "DATA RACE" in self.lines[0]

    def read(self) -> tuple[LoggedError, list[str]] | None:
        """The error, and the names of the tests that the dump blames."""
        lines = [words for text in self.lines if (words := text.strip())]
        starts = [i for i, words in enumerate(lines) if _STACK.match(words)]
        stacks = [_frames(lines[a:b]) for a, b in pairwise([*starts, len(lines)])]
        if not any(stacks) and not lines[0].startswith(("panic: ", "WARNING: ")):
            return None  # a C compiler says "fatal error" too
        head = lines[: starts[0]] if starts else lines[:1]
        message = _RECOVERED.sub("", head[0].removeprefix("WARNING: "))
        frames, names = stacks[0] if stacks else [], []
        if message.startswith("panic: test timed out"):
            names = [found[1] for words in lines if (found := _STILL_RUNNING.fullmatch(words))]
            frames = next(filter(_is_busy_test, stacks), [])
        else:
            more = (words for words in head[1:] if not words.startswith(("panic: ", "[signal ")))
            message = message_of([message, *more])
        error = LoggedError(None, message, frames, [], excerpt_of(self.lines[:40]), line=self.line)
        return error, names or _tests_in(frames)[:1]


def _frames(lines: list[str]) -> list[Frame]:
    frames: list[Frame] = []
    for call, place in pairwise(lines):
        if call.startswith("Goroutine "):
            break
        if (found := _PLACE.fullmatch(place)) and (function := _CALL.fullmatch(call)):
            if function[1] == "panic":
                frames.clear()  # what came above only passed the panic on
            else:
                frames.append(Frame(found[1], int(found[2]), _function(function[1])))
    return frames[:MAX_FRAMES][::-1]


def _function(qualified: str) -> str:
    """`example.com/shop/cart.(*Cart).First.func1` is `Cart.First`."""
    name = qualified.replace("[...]", "").rpartition("/")[2].partition(".")[2]
    return _CLOSURE.sub("", name[:200]).replace("(*", "").replace(")", "")


def _is_busy_test(frames: list[Frame]) -> bool:
    return bool(_tests_in(frames)) and all(frame.function != "T.Parallel" for frame in frames)


def _tests_in(frames: list[Frame]) -> list[str]:
    names = (frame.function or "" for frame in frames if frame.file.endswith("_test.go"))
    return [name for name in names if _TEST.fullmatch(name) and name != "TestMain"]
