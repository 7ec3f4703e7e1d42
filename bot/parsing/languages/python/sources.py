"""Python's tests in a repository."""

import re
from collections.abc import Collection, Iterator

from bot.model import Choice, Definition, TestId
from bot.parsing.languages.python import definitions
from bot.parsing.syntax.sources import Sources, folders_above, named_in, quote


class PythonSources(Sources):
    configuration = (
        r"\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|setup\.cfg|pyproject\.toml|conftest\.py"
    )

    def defines(self, source: str, test: TestId) -> bool:
        if test.name is None:
            owner = re.split(r"::|\.", test.scope or "")[-1]
            return not owner[:1].isupper() or bool(
                re.search(rf"\bclass\s+{quote(owner)}\b", source)
            )
        if module := definitions.parse(source):
            return definitions.defines(module, test)
        return bool(re.search(rf"(?m)^[ \t]*(?:async\s+)?def\s+{quote(test.name)}\s*[(\[]", source))

    def describe(self, path: str, source: str, test: TestId) -> Definition:
        return definitions.describe(source, test)

    def endings(self, scope: list[str]) -> Iterator[str]:
        return ("/".join(parts) + ".py" for parts in (scope[:-1], scope) if parts)

    def configuration_files(
        self, test: TestId, path: str | None, paths: Collection[str]
    ) -> list[str]:
        names = self.configuration + (r"|__init__\.py" * (test.runner == "unittest"))
        return named_in(paths, folders_above(path), names)

    def selecting_code(self, name: str, text: str) -> list[str] | None:
        return [definitions.selecting_code(text)[0]] if _is_hook_file(name) else None

    def choice(self, name: str, text: str) -> Choice:
        return definitions.selecting_code(text)[1] if _is_hook_file(name) else Choice.NOTHING


def _is_hook_file(name: str) -> bool:
    return name in ("conftest.py", "__init__.py")
