"""The files that configure a test's runner, and what in them may decide whether it runs."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from bot.model import Choice, Definition, TestId
from bot.parsing import options
from bot.parsing.languages import LANGUAGES, language_of
from bot.parsing.languages.js.sources import MAX_SPECS, SUFFIXES
from bot.parsing.syntax.digests import digest
from bot.parsing.syntax.settings import TEST_LINE, flatten, read_settings
from bot.parsing.syntax.sources import folders_above

NAMING_DEPTH = 3  # a step names a Makefile, that a script, and that a list
MAX_NAMED = 10  # scripts and lists that the command or the configuration names

_TOOLS = {"make": "Makefile", "just": "justfile", "nox": "noxfile.py", "task": "Taskfile.yml"}
_PATH = re.compile(r"[\w.][\w./-]*")
_WORTH_READING = re.compile(
    r"(?i)\.(?:sh|bash|ps1|bat|mk|ini|cfg)$|(?:^|/)(?:run_?tests?|runtests|testng)\.\w+$"
    r"|(?:setup|config|skip|quarantin|exclu|ignor|known|flak|disabl|deselect)[^/]*$"
    r"|^(?:scripts?|ci|tools|bin)/"
)
_IS_TEST = re.compile(r"(?:^|/)test_[^/]*\.py$|[._](?:test|spec)\.\w+$")
_NAMED_AS_TEST = re.compile(r"^[tT]est|[._](?:test|spec)(?=\.)|(?:Tests?|IT)(?=\.)")


def configuration_files(test: TestId, path: str | None, paths: Collection[str]) -> list[str]:
    """Of a repository's `paths`, for a test that is defined at `path`."""
    return language_of(path, test.runner).sources.configuration_files(test, path, paths)


def named_files(path: str | None, commands: Iterable[str], texts: Mapping[str, str]) -> list[str]:
    """Paths at which there may be a script, a set-up file or a list of tests that these name."""
    relevant = [text for name in texts for text in _relevant(name, texts[name])[0]]
    words = dict.fromkeys(word for text in (*commands, *relevant) for word in _PATH.findall(text))
    names = [_TOOLS.get(word, word.removeprefix("./")) for word in words]
    return [
        f"{folder}/{name}".lstrip("/")
        for name in names
        if name in _TOOLS.values()
        or (re.search(r"[./]", name) and _WORTH_READING.search(name) and not _IS_TEST.search(name))
        for folder in folders_above(path)
    ]


def with_configuration(own: Definition, test: TestId, texts: Mapping[str, str]) -> Definition:
    if own.parameters:  # a filter may name any of its cases
        test = replace(test, name=None)
    # A runner finds tests by their folder and the shape of their file's name.
    folder, _, file = own.path.rpartition("/")
    parts = [
        folder,
        *_NAMED_AS_TEST.findall(file),
        *(n for n in texts if n.endswith("__init__.py")),
    ]
    choice, retries, exclusions = own.choice, own.retries, 0
    if sum(name.endswith(SUFFIXES) for name in texts) > MAX_SPECS:
        choice = max(choice, Choice.FILES)
    for name, text in sorted(texts.items()):
        relevant, is_code = _relevant(name, text)
        if is_code:
            parts += relevant
        for script in () if is_code else relevant:
            parts += options.selecting_words(script, test, own.marks)
            choice = max(choice, options.choice_of(script))
            retries = max(retries, options.retries_in(script, test.runner))
            exclusions += options.exclusions_in(script)
        for sources in (language.sources for language in LANGUAGES):
            choice = max(choice, sources.choice(name.rpartition("/")[2], text))
            retries = max(retries, sources.retries(name.rpartition("/")[2], text))
    return replace(
        own,
        configuration=digest(filter(None, parts)),
        choice=choice,
        retries=retries,
        exclusions=exclusions,
        ignored=sum(_ignored_failures(name, text) for name, text in texts.items()),
    )


def _ignored_failures(name: str, text: str) -> int:
    """To make, a dash before a command means that."""
    dashes = re.findall(r"(?m)^\t@?-", text) if name.endswith(("Makefile", ".mk")) else ()
    return options.ignores_failure(text) + len(dashes)


def _relevant(path: str, text: str) -> tuple[list[str], bool]:
    """The parts of a file that bear on tests, and whether they are code rather than commands."""
    name = path.rpartition("/")[2]
    for language in LANGUAGES:
        if (code := language.sources.selecting_code(name, text)) is not None:
            return code, True
    if settings := read_settings(name, text):
        return list(flatten(settings)), False
    if name.endswith((".ini", ".cfg", ".toml", "package.json")):
        return [], False
    lines = text.replace("\\\n", " ").splitlines()
    is_list = name.endswith((".txt", ".lst", ".json", ".xml", ".yml", ".yaml"))
    return [line for line in lines if is_list or TEST_LINE.search(line)], False
