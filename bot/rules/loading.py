"""Reads rules files from disk."""

from functools import cache
from pathlib import Path

import yaml

from bot.errors import InputError
from bot.rules.document import MAX_BYTES
from bot.rules.layering import lay_over
from bot.rules.schema import Rules

REPOSITORY_FILE = ".github/ci-sheriff.yml"


@cache
def default_rules() -> Rules:
    # A wheel carries the file inside the package; a checkout has it at the top.
    here = Path(__file__).parent
    packaged = here / "rules.yml"
    path = packaged if packaged.exists() else here.parent.parent / "rules.yml"
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # PyYAML may be built without libyaml
    return Rules.model_validate(yaml.load(path.read_bytes(), loader))


def load_rules(path: Path | str | None) -> Rules:
    """The packaged rules with this file, which may set any key, laid over them."""
    if path is None:
        return default_rules()
    return lay_over(default_rules(), read_rules_file(path), str(path), operator=True)


def read_rules_file(path: Path | str) -> bytes:
    """The file's bytes, or just enough of them to show that it is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the rules file {str(path)!r}: {error.strerror}") from None
