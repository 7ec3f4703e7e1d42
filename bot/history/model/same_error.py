"""Decides whether two errors are the same failure. In doubt they are only related."""

import re
from enum import IntEnum
from itertools import takewhile

from bot.history.model.fingerprint import CLOSERS, Error
from bot.history.model.match import Match, Relation, related, undecided
from bot.model import Statement, same_path

# A message cut shorter than this, such as "Cannot...", could have gone on in too many ways.
_LEAST_PREFIX = 24
# Two messages of one test that open with this many equal words probably tell one story.
_SIMILAR_WORDS = 4
# These say nothing about the error, and are what another process re-raises it as.
_ANY_TYPE = ("", "Exception", "Error")
# Edits move a line a little between two reports. In a test file, that far away is the next test.
_LINE_DRIFT = 20


class Shared(IntEnum):
    """How much two lists of tests have in common."""

    NOTHING = 0
    FILE = 1  # one side names only a file, class or glob, which holds the other's test
    WHOLE_FILE = 2  # both name only the file, as when it cannot be imported
    FUNCTION = 3  # with other parameters
    TEST = 4


class _Answer(IntEnum):
    NO = 0
    UNKNOWN = 1
    YES = 2


_SAME_SITE = Match(Relation.DUPLICATE, "same error at the same crash site")
_SAME_TEST = Match(Relation.DUPLICATE, "same test, same error")
_SAME_FILE = Match(Relation.DUPLICATE, "same test file, same error")
_SAME_MESSAGE = Match(Relation.DUPLICATE, "same test, same assertion message")
_SAME_CHECK = Match(Relation.DUPLICATE, "same assertion in the same place")
_TOO_LITTLE = Match(
    Relation.RELATED, "same test, too little of the assertion to compare", undecided=True
)


def compare_errors(x: Error, y: Error, *, same_test: bool) -> Match | None:
    """For those who know which tests failed, as from main's results."""
    return _compare_errors(x, y, Shared.TEST if same_test else Shared.NOTHING)


def is_other_error(x: Error, y: Error) -> bool:
    """Of one test. An assertion that only met other values is not another error."""
    if x.assertion and y.assertion and _same_assertion(x, y) is _Answer.YES:
        return False
    match = _compare_errors(x, y, Shared.TEST)
    return not (match and (match.same or match.undecided))


def same_text(x: Error, y: Error) -> bool:
    """But for a closing quote or bracket that one of them has lost."""
    short, long = sorted((x.text, y.text), key=len)
    return long.startswith(short) and not long[len(short) :].strip(CLOSERS)


def compare_reported(x: Error, y: Error, shared: Shared) -> Match | None:
    """Pastes often lack the test's name or the assertion's code, which main's results have."""
    match = _compare_errors(x, y, shared)
    if match is _TOO_LITTLE:
        return _SAME_MESSAGE if _same_by_message(x, y) else match
    unnamed = shared in (Shared.FILE, Shared.WHOLE_FILE) or not (x.tests and y.tests)
    return _SAME_CHECK if unnamed and _same_check(x, y, shared) else match


def _same_check(x: Error, y: Error, shared: Shared) -> bool:
    """One assertion, in a script that is a test as a whole or in a test that is not named."""
    if not (x.assertion and y.assertion and _same_site(x, y) and same_error(x, y)):
        return False
    if _are_namesakes(x, y) or _same_assertion(x, y) is not _Answer.YES:
        return False
    if len(x.statements) > 1:  # with no file named, its caller may be a runner's own loop
        return bool(shared)
    # A trace that was cut may end in a helper, which says the same of any test.
    return bool(re.match(r"(?i)(?:.*\.)?test", x.function))


def _same_by_message(x: Error, y: Error) -> bool:
    """A sentence that the test's author wrote is part of its statement, and stands for it."""
    if x.ambiguous or y.ambiguous or (x.file and y.file and _same_file(x, y) is not _Answer.YES):
        return False
    in_helper = max(len(x.statements), len(y.statements)) > 1  # it says the same to every caller
    return bool(x.wording) and x.wording == y.wording and not in_helper


def _compare_errors(x: Error, y: Error, shared: Shared) -> Match | None:
    distinctive = x.distinctive and y.distinctive
    if x.step and y.step:
        return _compare_steps(x, y)
    if _are_namesakes(x, y):
        shared = Shared.NOTHING
    elif distinctive and _same_site(x, y) and x.type == y.type and same_text(x, y):
        if not shared and x.tests and y.tests and _other_line(x, y):
            return related("same error, another place in the file")
        return _SAME_SITE
    if shared and same_error(x, y) and (match := _compare_in_one_test(x, y, shared)):
        return match
    informative = distinctive and x.words and not (_is_vague(x) or _is_vague(y))
    if informative and x.gist == y.gist and _ends_alike(x, y):
        if _other_site(x, y):
            return related("same error, another call site")
        return related("same error message")
    if shared >= Shared.FUNCTION and (_opens_alike(x, y) or _worded_alike(x, y)):
        return related("same test, similar error")
    return None


def _compare_steps(x: Error, y: Error) -> Match | None:
    """A linter ends with one sentence whatever it found, so the lines around it must agree."""
    distinctive = x.distinctive and y.distinctive
    if not (same_text(x, y) and (distinctive or x.step == y.step)):
        return None
    if x.step != y.step:
        return related("same error, another step")
    if distinctive and x.output == y.output:
        return Match(Relation.DUPLICATE, "same step, same error")
    if x.signature == y.signature:
        return undecided("same step and message, other lines around it")
    return related("same step, similar error")


def _compare_in_one_test(x: Error, y: Error, shared: Shared) -> Match | None:
    distinctive = x.distinctive and y.distinctive
    only_dots = x.cut_off != y.cut_off and x.words and same_text(x, y)
    if (_is_vague(x) or _is_vague(y)) and not only_dots:
        return undecided("same test, too little of the error to compare")
    if shared is Shared.WHOLE_FILE and distinctive:
        return _SAME_FILE
    if shared < Shared.FUNCTION:
        return related("same test file, same error")
    # Masking takes an assertion's values, so it has little left to tell two failures apart.
    if x.assertion and y.assertion:
        same = _same_assertion(x, y)
        if same is _Answer.NO:
            return related("same test, an assertion in another place")
        if shared is Shared.FUNCTION:
            return related("same assertion, other test parameters")
        if same is _Answer.UNKNOWN:
            return _TOO_LITTLE
    return _SAME_TEST


def _same_assertion(x: Error, y: Error) -> _Answer:
    if not (x.statements and y.statements):
        if _other_site(x, y):
            return _Answer.NO
        one_limit = x.threshold and x.threshold == y.threshold
        return _Answer.YES if one_limit and not (x.ambiguous or y.ambiguous) else _Answer.UNKNOWN
    if x.function and y.function and x.function != y.function:
        return _Answer.NO
    answers = [_same_file(x, y), *map(_same_statement, x.statements, y.statements)]
    # A helper serves many checks, and only one of the traces says which this was.
    complete = len(x.statements) == len(y.statements)
    return min(*answers, _Answer.YES if complete else _Answer.UNKNOWN)


def _same_statement(a: Statement, b: Statement) -> _Answer:
    """Where the code is not shown, its line stands for it. But edits move lines."""
    if a.whole and b.whole:
        twins = None not in (a.repeats, b.repeats) and a.repeats != b.repeats
        return _Answer.YES if a.whole == b.whole and not twins else _Answer.NO
    if a.shown and b.shown and a.shown != b.shown:
        return _Answer.NO
    return _Answer.YES if a.line is not None and a.line == b.line else _Answer.UNKNOWN


def _same_file(x: Error, y: Error) -> _Answer:
    """Of one test. Its namesake is in a file of the same name, so another name is a renaming."""
    a, b = x.path or x.file, y.path or y.file
    if x.ambiguous or y.ambiguous:
        return _Answer.UNKNOWN
    if a == b or _base_name(a) != _base_name(b):
        return _Answer.YES
    if a.startswith("/") and b.startswith("/"):
        # Two machines, or two folders of one. The folder that the tests ran in tells which.
        depth = max(x.file.count("/"), y.file.count("/")) + 2
        return _Answer.YES if a.split("/")[-depth:] == b.split("/")[-depth:] else _Answer.UNKNOWN
    if not same_path(a.lstrip("/"), b.lstrip("/")):
        return _Answer.UNKNOWN if "/" in (a[0], b[0]) else _Answer.NO
    return _Answer.YES if "/" in (a[0], b[0]) else _Answer.UNKNOWN


def _are_namesakes(x: Error, y: Error) -> bool:
    """Two services of a monorepo may have the same files, with tests of the same names."""
    if not (x.path and y.path) or "/" in (x.path[0], y.path[0]):
        return False
    if _base_name(x.path) == _base_name(y.path):
        return x.path != y.path
    ours, theirs = f"{x.folder}/", f"{y.folder}/"
    nested = ours.startswith(theirs) or theirs.startswith(ours)
    return bool(x.folder and y.folder) and not (nested or x.assertion or y.assertion)


def _base_name(path: str) -> str:
    return path.rpartition("/")[2]


def _is_vague(error: Error) -> bool:
    """`RuntimeError: Engine co...` may stand for any number of errors."""
    return error.named_only or (error.cut_off and len(error.text) < _LEAST_PREFIX)


def same_error(x: Error, y: Error) -> bool:
    any_type = x.type in _ANY_TYPE or y.type in _ANY_TYPE or (x.assertion and y.assertion)
    if x.type != y.type and not (x.words and any_type):
        return False
    either_way = ((x, y), (y, x))
    return same_text(x, y) or any(_is_start_of(a, b) or _relays(a, b) for a, b in either_way)


def _relays(outer: Error, inner: Error) -> bool:
    """Another process passed the message on, with its own words in front and without the class."""
    is_long = len(inner.words) >= _SIMILAR_WORDS
    return is_long and outer.type in _ANY_TYPE and outer.text.endswith(f": {inner.text}")


def _is_start_of(short: Error, full: Error) -> bool:
    """Runners cut a message to the terminal's width, and people stop copying after a sentence."""
    if len(short.text) < _LEAST_PREFIX:
        return False
    if short.cut_off:
        return full.text.startswith(short.text[:-1])  # the cut may have split a masked value
    return full.text.startswith(short.text + ". ")


def _ends_alike(x: Error, y: Error) -> bool:
    a, b = x.text, y.text
    return same_text(x, y) or a.endswith(": " + b) or b.endswith(": " + a)


def _opens_alike(x: Error, y: Error) -> bool:
    pairs = zip(x.text.split(), y.text.split(), strict=False)
    common = [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    shorter = min(len(x.text.split()), len(y.text.split()))
    return len(common) >= _SIMILAR_WORDS or (x.type == y.type and len(common) == shorter)


def _worded_alike(x: Error, y: Error) -> bool:
    """One message has all the words of the other, as when a reporter trims or retypes it."""
    fewer, more = sorted((x.words, y.words), key=len)
    return len(fewer) >= _SIMILAR_WORDS and fewer <= more


def _same_site(x: Error, y: Error) -> bool:
    return bool(x.file and y.file) and x.function == y.function and same_path(x.file, y.file)


def _other_line(x: Error, y: Error) -> bool:
    """Go's messages, Rust's panics and anonymous functions give only a file and a line."""
    drift = 0 if re.search(r"(?i)test|spec", x.file) else _LINE_DRIFT
    return x.line is not None and y.line is not None and abs(x.line - y.line) > drift


def _other_site(x: Error, y: Error) -> bool:
    """Some traceback styles name no function, which is no sign of another place."""
    if not (x.file and y.file):
        return False
    return not same_path(x.file, y.file) or bool(
        x.function and y.function != x.function and y.function
    )
