"""What a shell command, or a runner's list of options, does to the choice of tests."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

from bot.model import Choice, TestId

_WORD = re.compile(r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s"';&|])+|[;&|\n]+""")
_CHORE = re.compile(
    r"(?:sudo )?(?:#|(?:echo|printf|mkdir|ls|cat|tee|pwd|set|curl|apt|apt-get|brew|codecov)\b"
    r"|(?:\S+ -m |uv )?pip3? (?:install|list|freeze)"
    r"|(?:npm|pnpm|yarn|poetry|uv) (?:ci|install|sync)|cargo (?:build|fmt|clippy)"
    r"|coverage (?:report|xml|html|combine)|go (?:mod|install|vet|build)\b)"
)
# They change what is printed, how fast, or how often: not which tests run.
_NEUTRAL = re.compile(
    r"-[vqsxiB]+|-r[fEsxXpPaAN]+|-json|-cover|-ntp|-n\d+|-nauto|-Dsurefire\.rerun\w+=\d+|2>|1"
    r"|--(?:verbose|quiet|silent|no-header|no-?capture|no-colou?r|showlocals|coverage|ci|runInBand"
    r"|info|stacktrace|continue|no-daemon|rerun|rerun-tasks|no-build-cache|force|batch-mode"
    r"|no-transfer-progress|no-fail-fast|locked|strict-markers|strict-config|cov|cov-branch|colors?)"
)
_NEUTRAL_WITH_VALUE = re.compile(
    r"-(?:n|W|count|timeout|parallel|coverprofile|covermode)"
    r"|--(?:tb|durations|durations-min|junit-?xml|cov-report|numprocesses|dist|timeout|maxfail"
    r"|reporters?|reporter-options?|outputFile|maxWorkers|console|log-level|log-cli-level|reruns"
    r"|reruns-delay|retry|retries|test-threads|splitting-algorithm)"
)
_SPLITS = re.compile(r"--(?:splits|num-shards|test-group-count|shard|partition)")
_SPLIT_PART = re.compile(r"--(?:group|shard-id|test-group)")
_EXCLUDES = ("--deselect", "--ignore", "--exclude", "--testPathIgnorePatterns")
_FILTERS = ("-k", "-m", "-t", "-g", "-run", "-skip", "--grep", "--testNamePattern", "--deselect")
_EXCLUSION = re.compile(rf"{'|'.join(_EXCLUDES)}|\bnot \w|-skip\b")
_NEGATIONS = re.compile(r"not \w+(?: and not \w+)*")
_PLAIN_PATH = re.compile(r"[\w./-]+(?:::[\w:\[\].-]+)?")
_PATH = re.compile(r"[\w.][\w.*/@-]*(?:/[\w.*-]*|\.(?:py|[cm]?[jt]sx?|test_\w+))")

_PICKS_TESTS = re.compile(
    r"--(?:testmon|lf|last-failed|sw|stepwise|onlyFailures|picked|random-order-bucket)\b"
)
_PICKS_FILES = re.compile(
    r"`|\$\((?![A-Z_]+\)|nproc|pwd)|\bxargs\b|\bgit diff\b|\baffected\b|\brelated\b"
    r"|--(?:changed|onlyChanged|findRelatedTests|lastCommit|since)"
)
_VARIABLE = re.compile(r"\$\{?(?:env:)?([A-Za-z_]\w*)")
_FIXED_VARIABLE = re.compile(r"HOME|PWD|PATH|\w+PATH|(?:GITHUB|RUNNER|BUILDKITE)_\w+")
_HOLDS_OPTIONS = re.compile(r"ARG|OPT|FLAG|FILTER|SKIP|SELECT|MARK|EXTRA", re.IGNORECASE)
_RETRIES = re.compile(r"--retr(?:y|ies)(?:\.count)?[ =]+(\S+)")
_FEATURES = re.compile(
    r"(?:--features|-F|-{1,2}tags)[ =]+(\"[^\"]*\"|'[^']*'|\S+)|(?<!\S)-P ?(\w[\w,-]*)(?!\S)"
)
_MODES = re.compile(
    r"(?<!\S)(?:--(?:all-features|no-default-features|release)|-race|-msan|-asan)(?!\S)"
)
_IGNORES_FAILURE = re.compile(r"\|\| *(?:true\b|:|echo\b|exit 0)|; *(?:true|exit 0)\b|\bset \+e\b")


@lru_cache(maxsize=1024)
def selecting_words(
    script: str, test: TestId, marks: tuple[str, ...] = (), *, file_ran: bool = False
) -> tuple[str, ...]:
    """The words that may decide whether this test runs. If its `file_ran`, other paths do not."""
    return tuple(
        word
        for command in _commands(script)
        for word in _selecting(command, test, marks)
        if not (file_ran and _PATH.fullmatch(word))
    )


def names_file(script: str, path: str) -> bool:
    """Whether the command is given this very file, or its module."""
    module = path.removesuffix(".py").replace("/", ".")
    words = (pair for command in _commands(script) for pair in pairwise(("", *command)))
    return any(
        before not in (*_EXCLUDES, *_FILTERS)
        and (word == module or f"/{path}".endswith(f"/{word}"))
        for before, word in words
        if _PATH.fullmatch(word)
    )


@lru_cache(maxsize=1024)
def shard_count(script: str) -> int:
    """Into how many parts the command splits its tests."""
    for command in _commands(script):
        for option, value in pairwise(command):
            if _SPLITS.fullmatch(option):
                total = value.rpartition("/")[2]
                return int(total) if total.isdecimal() and len(total) < 5 else 2
    return 1


def choice_of(script: str, known: Collection[str] | None = None) -> Choice:
    """Variables count as unknown unless they are `known`. With None, they are left aside."""
    choice = Choice.NOTHING
    for command in _commands(script):
        for before, word in pairwise(("", *command)):
            unknown = [
                name
                for name in (() if known is None else _VARIABLE.findall(word))
                if not (
                    name in (known or ()) or f"{name}=" in script or _FIXED_VARIABLE.fullmatch(name)
                )
            ]
            varies = unknown or _PICKS_FILES.search(word)
            holds_options = any(map(_HOLDS_OPTIONS.search, unknown))
            if _PICKS_TESTS.match(word) or holds_options or (varies and before in _FILTERS):
                return Choice.TESTS
            if varies or (before, word) == ("git", "diff"):
                choice = Choice.FILES
    return choice


def telling_words(script: str) -> list[str]:
    """Those that tell one step from another: not `-v`, nor what follows `||`."""
    words = re.sub(r"\|\|.*", "", script).split()
    return [word for word in words if not _NEUTRAL.fullmatch(word)]


def commands_in(script: str) -> set[tuple[str, ...]]:
    return set(map(tuple, _commands(script)))


def is_chore(command: str) -> bool:
    return bool(_CHORE.match(command))


def exclusions_in(script: str) -> int:
    return len(_EXCLUSION.findall(script))


def retries_in(script: str, runner: str | None) -> int:
    """Those that the runner's log would not mark."""
    if runner not in ("jest", "mocha", "vitest"):
        return int("--no-flaky-report" in script)
    return max(map(number_in, _RETRIES.findall(script)), default=0)


def number_in(value: str) -> int:
    """A count that is worked out at run time is taken as one."""
    digits = re.match(r"\W*(\d{1,4})", value)
    return int(digits[1]) if digits else 1


def keeps_features(old: str, new: str) -> bool:
    """Whether the new command still builds with the old one's features, tags and profiles."""
    missing = _features(old) - _features(new)
    return not missing or ("--all-features" in new and not any(each[0] == "-" for each in missing))


def ignores_failure(script: str) -> int:
    """How many times it throws an exit status away."""
    return len(_IGNORES_FAILURE.findall(script))


def repeats_on_failure(script: str) -> bool:
    return bool(re.search(r"\|\||\buntil\b|&& (?:break|exit 0)|\bretry\b", script))


def _features(script: str) -> set[str]:
    lists = " ".join(map("".join, _FEATURES.findall(script)))
    return {*re.findall(r"\w[\w/-]*", lists), *_MODES.findall(script)}


def _commands(script: str) -> Iterator[list[str]]:
    """Each simple command, but for chores and for what runs only when another has failed.

    `--option=value` is two words.
    """
    words: list[str] = []
    fallback = False
    for word in (*_WORD.findall(script.replace("\\\n", " ")), "\n"):
        if word[0] not in ";&|\n":
            parts = word.split("=", 1) if re.match(r"-[\w-]+=", word) and word[1] != "D" else [word]
            words += (part.replace('"', "").replace("'", "") for part in parts)
            continue
        if words and not fallback and not is_chore(" ".join(words[:5])):
            yield words
        words, fallback = [], word.startswith("||")


def _selecting(command: list[str], test: TestId, marks: tuple[str, ...]) -> Iterator[str]:
    rest = command[::-1]
    while rest:
        word = rest.pop()
        value = rest[-1] if rest else ""
        splits = _SPLITS.fullmatch(word) or _SPLIT_PART.fullmatch(word)
        if splits or _NEUTRAL_WITH_VALUE.fullmatch(word) or _spares(word, value, test, marks):
            del rest[-1:]
        elif word in (*_EXCLUDES, *_FILTERS) and rest:
            yield f"{word} {rest.pop()}"
        elif not _NEUTRAL.fullmatch(word):
            yield word


def _spares(option: str, value: str, test: TestId, marks: tuple[str, ...]) -> bool:
    """Whether the option only leaves out other tests."""
    if test.name is None:
        return False
    own = " ".join(filter(None, (test.file, test.scope, test.name, test.case, *marks))).lower()
    if option in ("-k", "-m") and _NEGATIONS.fullmatch(value):
        return not any(word in own for word in value.lower().split()[1::3])
    if option == "-skip":
        return bool(re.fullmatch(r"\w+", value)) and value.lower() not in own
    if option not in _EXCLUDES or not (test.file and _PLAIN_PATH.fullmatch(value)):
        return False
    path, _, inside = value.partition("::")
    name = "::".join(filter(None, (test.scope, test.name)))
    if inside and not (name.startswith(inside) or inside.startswith(f"{name}[")):
        return True
    # The test's own path may be shown from inside the folder that is left out.
    last = path.rpartition("/")[2]
    return "." in last[1:] and last not in test.file
