"""The settings that bear on tests, in INI, TOML and JSON files."""

import json
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from configparser import ConfigParser, Error
from typing import Any

TEST_LINE = re.compile(
    r"(?i)test|jest|mocha|\btox\b|skip|select|flags|args|opts|\.sh\b|^\s*(?:-|include |source |\. )"
)
_IRRELEVANT_KEY = re.compile(
    r"markers|filterwarnings|log_\w+|junit_\w+|timeout\w*|asyncio_\w+|console_output_style|pythonpath"
    r"|deps|dependencies|description|minversion|min_version|reporters?|verbose|\w*[cC]overage\w*"
    r"|testTimeout|retries|retry"
)
_SECTIONS = ("pytest", "tox", "testenv", "env", "env_run_base", "envs", "scripts", "tasks")
_CARGO_SECTIONS = ("features", "lib", "test", "bin")


def read_settings(name: str, text: str) -> dict[str, Any]:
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
        package = read_json(text)
        scripts = package.get("scripts")
        named = scripts.items() if isinstance(scripts, dict) else ()
        found = {key: value for key, value in named if TEST_LINE.search(f"{key} {value}")}
        return found | {key: package[key] for key in ("jest", "mocha", "vitest") if key in package}
    return read_json(text) if "mocharc" in name else {}


def _toml_settings(table: dict[str, Any], sections: Collection[str]) -> dict[str, Any]:
    found = {key: table[key] for key in table if key in sections}
    for key, value in table.items():
        if key not in (*found, "project") and isinstance(value, dict):
            found[key] = _toml_settings(value, sections)
    return found


def read_json(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def flatten(settings: Mapping[str, Any]) -> Iterator[str]:
    """Options stand alone, so that adding only harmless ones changes nothing."""
    for key, value in settings.items():
        if _IRRELEVANT_KEY.fullmatch(key):
            continue
        if isinstance(value, dict):
            yield from flatten(value)
            continue
        parts = value if isinstance(value, list) else [value]
        text = " ".join(
            f'"{each}"' if " " in str(each) and each is not value else str(each) for each in parts
        )
        yield text.replace("\n", " ") if key == "addopts" else f"{key}: {text}"
