"""The files that configure a test's runner, and what in them may decide whether it runs."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from configparser import ConfigParser, Error
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from bot.model import Choice, Definition, TestId
from bot.parsing import options
from bot.parsing.definitions import braces, python
from bot.parsing.definitions.digests import digest
from bot.parsing.definitions.locate import source_files
from bot.parsing.definitions.statements import without_comments

MAX_SPECS = 40  # of Mocha, where `.only` in one file leaves out all the others
NAMING_DEPTH = 3  # a step names a Makefile, that a script, and that a list
MAX_NAMED = 10  # scripts and lists that the command or the configuration names

# Looked for in the test's folder and in each one above it.
_FILES = {
    "python": r"\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|setup\.cfg|pyproject\.toml|conftest\.py",
    "script": r"package\.json|\.mocharc\.\w+|(?:jest|vite|vitest|playwright)\.(?:config|work)\S+",
    "rust": r"Cargo\.toml|lib\.rs|main\.rs|mod\.rs",
    "jvm": r"pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties",
}
_RUNNERS = {
    **dict.fromkeys(("pytest", "unittest"), "python"),
    **dict.fromkeys(("jest", "vitest", "mocha", "playwright", "node"), "script"),
    **dict.fromkeys(("cargo", "nextest"), "rust"),
    **dict.fromkeys(("maven", "gradle"), "jvm"),
}
_SUFFIXES = {
    ".py": "python",
    ".rs": "rust",
    **dict.fromkeys(braces.SCRIPT, "script"),
    **dict.fromkeys(braces.JVM, "jvm"),
}
_TOOLS = {"make": "Makefile", "just": "justfile", "nox": "noxfile.py", "task": "Taskfile.yml"}
_PATH = re.compile(r"[\w.][\w./-]*")
_WORTH_READING = re.compile(
    r"(?i)\.(?:sh|bash|ps1|bat|mk|ini|cfg)$|(?:^|/)(?:run_?tests?|runtests|testng)\.\w+$"
    r"|(?:setup|config|skip|quarantin|exclu|ignor|known|flak|disabl|deselect)[^/]*$"
    r"|^(?:scripts?|ci|tools|bin)/"
)
_IS_TEST = re.compile(r"(?:^|/)test_[^/]*\.py$|[._](?:test|spec)\.\w+$")
_NAMED_AS_TEST = re.compile(r"^[tT]est|[._](?:test|spec)(?=\.)|(?:Tests?|IT)(?=\.)")
_TEST_LINE = re.compile(
    r"(?i)test|jest|mocha|\btox\b|skip|select|flags|args|opts|\.sh\b|^\s*(?:-|include |source |\. )"
)
_IRRELEVANT_KEY = re.compile(
    r"markers|filterwarnings|log_\w+|junit_\w+|timeout\w*|asyncio_\w+|console_output_style|pythonpath"
    r"|deps|dependencies|description|minversion|min_version|reporters?|verbose|\w*[cC]overage\w*"
    r"|testTimeout|retries|retry"
)
_SECTIONS = ("pytest", "tox", "testenv", "env", "env_run_base", "envs", "scripts", "tasks")
_CARGO_SECTIONS = ("features", "lib", "test", "bin")
_SUREFIRE = re.compile(
    r"<artifactId>maven-(?:surefire|failsafe)-plugin<.*?</plugin>|<(?:\w*[sS]kip\w*|maven\.test\.\w+"
    r"|surefire\.\w+|groups|excludedGroups|test)>[^<]*|<modules>.*?</modules>|<activation>.*?</activation>",
    re.DOTALL,
)
_GRADLE_NOISE = re.compile(
    r"^\s*(?:\w*(?:mplementation|untimeOnly|ompileOnly)|api|classpath|version|events)\b.*",
    re.MULTILINE,
)


def configuration_files(test: TestId, path: str | None, paths: Collection[str]) -> list[str]:
    """Of a repository's `paths`, for a test that is defined at `path`."""
    language = _SUFFIXES.get(PurePosixPath(path or "").suffix) or _RUNNERS.get(test.runner or "")
    names = _FILES.get(language or "", "(?!)") + (r"|__init__\.py" * (test.runner == "unittest"))
    folders = folders_above(path)
    if path and path.endswith("_test.go"):  # any file of the package may hold its `TestMain`
        names, folders = r".*_test\.go", folders[:1]
    specs = source_files(replace(test, file=None), paths) if test.runner == "mocha" else []
    return specs[: MAX_SPECS + 1] + sorted(
        each
        for each in paths
        if each.rpartition("/")[0] in folders and re.fullmatch(names, each.rpartition("/")[2])
    )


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


def folders_above(path: str | None) -> list[str]:
    """The root, which is "", last."""
    return ["/".join(folder.parts) for folder in PurePosixPath(path or "x").parents]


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
    if sum(name.endswith(braces.SCRIPT) for name in texts) > MAX_SPECS:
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
        if name.endswith(".py") and is_code:
            choice = max(choice, python.selecting_code(text)[1])
        if name.endswith(braces.SCRIPT) or re.search(r"mocharc|package\.json", name):
            retries = max(retries, _script_retries(name, text))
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


def _is_spec(path: str, text: str) -> bool:
    return path.endswith(braces.SCRIPT) and bool(re.search(r"\b(?:it|describe)[.(]", text))


def _script_retries(name: str, text: str) -> int:
    if _is_spec(name, text):
        return 0
    if name.endswith("package.json"):
        return braces.retries_in(json.dumps(_json(text).get("mocha")))
    return braces.retries_in(text, options="config" in name or "mocharc" in name)


def _relevant(path: str, text: str) -> tuple[list[str], bool]:
    """The parts of a file that bear on tests, and whether they are code rather than commands."""
    name = path.rpartition("/")[2]
    if name in ("conftest.py", "__init__.py"):
        return [python.selecting_code(text)[0]], True
    if name.endswith("_test.go"):
        return [braces.go_test_main(text)], True
    if name.endswith(".rs"):
        return re.findall(r"#\[cfg\((?!test\))[^\]]*\]\s*(?:pub )?mod \w+|#!\[cfg.*", text), True
    if name == "pom.xml":
        return [
            re.sub(r"<(?:version|rerun\w+)>[^<]*<[^>]*>", "", "".join(_SUREFIRE.findall(text)))
        ], True
    if ".gradle" in name:
        return [_GRADLE_NOISE.sub("", without_comments(text)[0])], True
    if _is_spec(name, text):
        return re.findall(r"\.only\(", without_comments(text)[1]), True
    if name.endswith(braces.SCRIPT):
        return [without_comments(text)[0]], True
    if settings := _settings(name, text):
        return list(_flatten(settings)), False
    if name.endswith((".ini", ".cfg", ".toml", "package.json")):
        return [], False
    lines = text.replace("\\\n", " ").splitlines()
    is_list = name.endswith((".txt", ".lst", ".json", ".xml", ".yml", ".yaml"))
    return [line for line in lines if is_list or _TEST_LINE.search(line)], False


def _settings(name: str, text: str) -> dict[str, Any]:
    if name.endswith((".ini", ".cfg")):
        ini = ConfigParser(interpolation=None, strict=False, allow_no_value=True)
        try:
            ini.read_string(text)
        except (Error, AttributeError):
            return {"unreadable": text}
        sections = (each for each in ini.sections() if set(each.split(":")) & set(_SECTIONS))
        return {section: dict(ini[section]) for section in sections}
    if name.endswith(".toml"):
        try:
            toml = tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError):
            return {"unreadable": text}
        return _toml_settings(toml, _CARGO_SECTIONS if name == "Cargo.toml" else _SECTIONS)
    if name == "package.json":
        package = _json(text)
        scripts = package.get("scripts")
        named = scripts.items() if isinstance(scripts, dict) else ()
        found = {key: value for key, value in named if _TEST_LINE.search(f"{key} {value}")}
        return found | {key: package[key] for key in ("jest", "mocha", "vitest") if key in package}
    return _json(text) if "mocharc" in name else {}


def _toml_settings(table: dict[str, Any], sections: Collection[str]) -> dict[str, Any]:
    found = {key: table[key] for key in table if key in sections}
    for key, value in table.items():
        if key not in (*found, "project") and isinstance(value, dict):
            found[key] = _toml_settings(value, sections)
    return found


def _json(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _flatten(settings: Mapping[str, Any]) -> Iterator[str]:
    """Options stand alone, so that adding only harmless ones changes nothing."""
    for key, value in settings.items():
        if _IRRELEVANT_KEY.fullmatch(key):
            continue
        if isinstance(value, dict):
            yield from _flatten(value)
            continue
        parts = value if isinstance(value, list) else [value]
        text = " ".join(
            f'"{each}"' if " " in str(each) and each is not value else str(each) for each in parts
        )
        yield text.replace("\n", " ") if key == "addopts" else f"{key}: {text}"
