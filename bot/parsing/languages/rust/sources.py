"""Rust's tests in a repository."""

import re
from collections.abc import Collection, Iterator

from bot.model import TestId
from bot.parsing.syntax.braces import BraceSources
from bot.parsing.syntax.sources import quote


class RustSources(BraceSources):
    configuration = r"Cargo\.toml|lib\.rs|main\.rs|mod\.rs"
    lifetimes = True
    test = r"#\[(?:\w+::)*\w*test\b"
    group = r"\bmod\s"
    skip = r"\bignore\b|^#!\[cfg"
    inversion = r"\bshould_panic\b"
    multiplies = r"#\[(?:rstest|test_case)|^\w+!"

    def named(self, name: str) -> str:
        return rf"\bfn\s+{quote(name)}\s*[(<]"

    def search(self, test: TestId, paths: Collection[str]) -> list[str] | None:
        return _files(test, paths) if _has_only_modules(test) else None

    def guesses(self, test: TestId, endings: list[str]) -> list[str] | None:
        binary, *modules = (test.scope or "").split("::")
        return list(_endings(binary, modules)) if _has_only_modules(test) else None

    def selecting_code(self, name: str, text: str) -> list[str] | None:
        conditions = r"#\[cfg\((?!test\))[^\]]*\]\s*(?:pub )?mod \w+|#!\[cfg.*"
        return re.findall(conditions, text) if name.endswith(".rs") else None


def _has_only_modules(test: TestId) -> bool:
    return test.file is None and test.runner in ("cargo", "nextest")


def _files(test: TestId, paths: Collection[str]) -> list[str]:
    """Its scope is a binary, unless cargo was quiet, and then modules. The last may be inline."""
    binary, *modules = (test.scope or "").split("::")
    sources = {path: f"/{path}".replace("-", "_") for path in sorted(paths) if path.endswith(".rs")}
    found: list[str] = []
    for ending in (*_endings(binary, modules), *_endings("", [binary, *modules])):
        fits = [path for path, plain in sources.items() if plain.endswith(f"/{ending}")]
        found += [path for path in fits if f"/{binary}/" in sources[path]] or fits
    if not any(f"/{binary}" in sources[path] for path in found if binary):
        found += [path for path, plain in sources.items() if re.search(r"/tests/[^/]+$", plain)]
    return list(dict.fromkeys(found))


def _endings(binary: str, modules: list[str]) -> Iterator[str]:
    for length in range(len(modules), 0, -1):
        module = "/".join(modules[:length])
        for root in ("src", f"tests/{binary}", "tests"):
            yield from (f"{root}/{module}.rs", f"{root}/{module}/mod.rs")
    yield from (f"tests/{binary}.rs", f"tests/{binary}/main.rs", f"src/bin/{binary}.rs")
    yield from ("src/lib.rs", "src/main.rs")
