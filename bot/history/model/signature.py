"""A short, versioned name for one failure: its type, crash site, and the message's lasting part."""

import re
from functools import lru_cache
from hashlib import blake2b
from unicodedata import normalize

from bot.model import Cause
from bot.parsing.assertions import is_assertion, statements_of, threshold_of
from bot.redaction import MARK

# Raise it when masking changes, or what a fingerprint means: stored ones are then computed again.
SIGNATURE_VERSION = 2

# Whether a path includes these depends on the folder that the tests were started in.
_ROOTS = frozenset({"", ".", "..", "src", "lib", "test", "tests"})
# Enough to tell errors apart; what follows is advice, dumps of values, or cut off by the runner.
MAX_LENGTH = 240
_MAX_READ = 2000
_MAX_LINES = 3

_ANY_HASH = "0a0a0a0a"  # a secret counts as one, so a hash taken for a secret changes nothing
_CUT_OFF = re.compile(r" ?(?:\.\.\.|…)$")
# A first line that only announces the lines below it.
_HEADER = re.compile(
    r"(?::|validation errors? for \S+|^Should be (?:true|false)|^Condition never satisfied)$"
)
# Rust prints the two values on the next lines, and a title has them on the first.
_OPERANDS = re.compile(r"^(assertion .{0,40}`left .{0,200}?) left: .*")
# Hints that depend on the interpreter's version or on what else is in scope.
_HINT = re.compile(r"\.? (?:Did you mean|Did you forget)\b.*| \((?:unknown location|<path>\S*)\)$")
_TEST_PARAMETERS = re.compile(r"\b(test\w{0,200})\[[^\]]*\]*")
_URL = re.compile(r"\b([a-z]{2,8}://[^\s'\"<>?#)]+)[^\s'\"<>)]*")
_TEMPORARY = re.compile(
    r"(?<![\w/.])(?:/private)?/(?:tmp|var/tmp|var/folders|dev/shm)/[^\s'\":,)]+"
)
_ABSOLUTE = re.compile(r"(?<![\w/.:>\\])(?:[A-Za-z]:|~|\.\.)?(?:[/\\]{1,2}[\w.@+~=-]+){2,}")
_RANDOM_NAME = re.compile(r"tmp\w{6,}|.*\d.*|[^.]*")
_SEPARATOR = re.compile(r"[/\\]")

_VOLATILE = re.compile(
    r"""
      \b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b                 # UUID
    | \b0x[0-9a-f]+\b                                                 # address
    | (?<![a-z0-9])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}(?![a-z0-9])   # hash or request id
    | (?<=\w@)[0-9a-f]{5,8}\b                                         # a JVM object's identity
    | \b\d{4}-\d\d-\d\d(?:[T\ ]\d\d:\d\d[\d:.,]*(?:Z|[+-]\d\d:?\d\d)?)?
    | (?<=[a-z_])\d{5,}\b                                             # a counter or pid in a name
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(
    r"""
      (?P<kept>
          (?P<quote>['"`])[A-Za-z_][\w.-]{0,120}(?P=quote)            # a name, digits and all
        | \b(?:errno|winerror|signal|sqlstate|http(?:/[\d.]+|\ error)?
             |(?:status|error|exit|return)[\ _]?(?:code|status)?|code)[\ :=]{1,3}-?\d{1,5}\b(?!\.\d)
        | \b[45]\d\d\ (?:client|server|bad|not|forbidden|unauthorized|internal|service|too)\b
      )
    | (?P<worker>\b(?:rank|gw|pid|gpu|[a-z]*(?:worker|thread|process|core))(?:[-_](?:dp|tp|pp)?)?)
      \d+\b
    | (?<![\w.])[-+]?\d+(?:[.,:]\d+)*(?:e[-+]?\d+)?
      (?:\ ?(?:[kmgt]i?b|bytes?|[nµum]?s|secs?|seconds?|minutes?|min)|[hm][\d.hms]*|b|k)?(?!\w)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER_LIST = re.compile(r"#(?:, ?(?:#|\.\.\.))+")


def signature(cause: Cause) -> str:
    """The same for two runs of one failure, whatever their lines, pids, sizes and folders."""
    site = cause.site
    folder_and_file = short_path(site.file, 2) if site else ""
    function = (site.function or "") if site else ""
    parts = [error_type(cause), masked_message(cause), folder_and_file, function]
    if site and is_assertion(cause):
        parts[2] = short_path(site.file if cause.path.startswith("/") else path_of(cause))
        parts += _statement_parts(cause, site.file)
    elif detail := folder_of(cause) or threshold_of(cause) or cause.step:
        parts.append(detail)
    return f"v{SIGNATURE_VERSION}:{digest(*parts)}"


def path_of(cause: Cause) -> str:
    """The crash site's file, as fully as it is known."""
    return cause.path or (cause.site.file if cause.site else "")


def folder_of(cause: Cause) -> str:
    """The part of the repository that the tests ran in, such as one service of a monorepo."""
    if cause.site is None or cause.path.startswith("/"):
        return ""
    return short_path(cause.path.removesuffix(cause.site.file))


def error_type(cause: Cause) -> str:
    """The class without its module, which runners print or omit as they like."""
    return normalize("NFC", cause.type or "").rsplit(".", 1)[-1]


def short_path(path: str, length: int = 0) -> str:
    """Its last parts, or all of them."""
    parts = [part for part in normalize("NFC", path).split("/") if part not in _ROOTS]
    return "/".join(parts[-length:])


def digest(*parts: str) -> str:
    data = normalize("NFC", "\0".join(parts)).encode(errors="replace")
    return blake2b(data, digest_size=8).hexdigest()


def masked_message(cause: Cause) -> str:
    text = mask(cause.message)
    # After its first sentence, a memory error lists who held what, in other words each time.
    return text.partition(". ")[0] if cause.category == "oom" else text


@lru_cache(maxsize=256)  # every look at an issue masks the same few messages
def mask(message: str) -> str:
    """The message's telling line, with `#` for numbers, ids and addresses, and no folders."""
    text = _CUT_OFF.sub("", _main_line(MARK.sub(_ANY_HASH, message)))
    text = _OPERANDS.sub(r"\1", text)
    text = _TEST_PARAMETERS.sub(r"\1", text)
    text = _URL.sub(r"\1", text)
    text = _TEMPORARY.sub(_mask_temporary, text)
    text = _ABSOLUTE.sub(lambda path: "<path>/" + _SEPARATOR.split(path[0])[-1], text)
    text = _HINT.sub("", text)
    text = _VOLATILE.sub("#", text)
    text = _NUMBER_LIST.sub("#", _NUMBER.sub(_mask_number, text))
    return text[:MAX_LENGTH].rstrip(" .!")


def first_line(cause: Cause) -> str:
    """Of its message, with the values that masking would take."""
    return _main_line(cause.message)


def is_cut_off(message: str) -> bool:
    """Whether the runner or the reporter shortened the message."""
    return bool(_CUT_OFF.search(_main_line(message)))


def _statement_parts(cause: Cause, file: str) -> list[str]:
    """Masked, most assertions read alike, so their code counts, or else their lines.

    Before the repository is asked, only Python's code does: no other is in both log and JUnit file.
    """
    if cause.statements:
        return [f"{each.whole or each.line}/{each.repeats or 0}" for each in cause.statements]
    printed = statements_of(cause) if file.endswith(".py") else ()
    return [f"{each.whole}/0" for each in printed if each.whole]


def _main_line(message: str) -> str:
    text = normalize("NFC", message)[:_MAX_READ]
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if lines and _HEADER.search(lines[0]):
        return " ".join(lines[:_MAX_LINES])
    return lines[0] if lines else ""


def _mask_temporary(path: re.Match[str]) -> str:
    name = path[0].rsplit("/", 1)[-1]
    return "<path>/" + ("#" if _RANDOM_NAME.fullmatch(name) or name.startswith("tmp") else name)


def _mask_number(found: re.Match[str]) -> str:
    return found["kept"] or (found["worker"] or "") + "#"
