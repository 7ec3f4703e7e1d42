"""Reads rules files."""

from functools import cache
from pathlib import Path

import yaml

from bot.rules.schema import Rules


@cache
def default_rules() -> Rules:
    # A wheel carries the file inside the package; a checkout has it at the top.
    here = Path(__file__).parent
    packaged = here / "rules.yml"
    path = packaged if packaged.exists() else here.parent.parent / "rules.yml"
    return Rules.model_validate(yaml.safe_load(path.read_bytes()))
