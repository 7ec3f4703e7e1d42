"""The shell command that runs a test."""

import shlex
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from bot.model import TestId
from bot.parsing.languages import RUNNERS

_NO_PATHS: Mapping[str, str] = MappingProxyType({})


def reproduce(tests: Iterable[TestId], paths: Mapping[str, str] = _NO_PATHS) -> list[str]:
    """Quoted for a POSIX shell, one for each test whose runner is known.

    `paths` gives the repository's own path for a file that CI printed from another folder.
    """
    commands = []
    for test in tests:
        runner = RUNNERS.get(test.runner or _guess_runner(test))
        build = runner and runner.command
        file = paths.get(test.file or "", test.file or "")
        # Quoting keeps the shell out, but the runner would still take these for options.
        if build and not any(part.startswith(("-", "@")) for part in _parts(test, file)):
            commands.append(shlex.join(build(test, file)))
    return [command for command in dict.fromkeys(commands) if command and command.isprintable()]


def _parts(test: TestId, file: str) -> tuple[str, ...]:
    return test.id, file, test.name or "", test.scope or ""


def _guess_runner(test: TestId) -> str:
    is_python = test.file.endswith(".py") if test.file else (test.name or "").startswith("test_")
    return "pytest" if is_python else ""
