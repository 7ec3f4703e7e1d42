"""What a workflow's file says about starting it by hand."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import yaml

_INPUT = re.compile(r"\$\{\{\s*(?:github\.event\.)?inputs\.([\w-]+)\s*\}\}")


@dataclass(frozen=True)
class Input:
    required: bool
    default: str
    choices: list[str] | None


class WorkflowFile:
    """A file that cannot be read declares nothing."""

    def __init__(self, text: str) -> None:
        try:  # this loader keeps scalars as text, so `on` is no boolean and 3.10 no number
            self._whole = _mapping(yaml.load(text, yaml.BaseLoader))
        except yaml.YAMLError:
            self._whole = {}

    @property
    def name(self) -> str:
        return str(self._whole.get("name", ""))

    @property
    def dispatchable(self) -> bool:
        events = self._whole.get("on", [])
        return "workflow_dispatch" in ([events] if isinstance(events, str) else events)

    @property
    def inputs(self) -> dict[str, Input]:
        trigger = _mapping(_mapping(self._whole.get("on")).get("workflow_dispatch"))
        declared = _mapping(trigger.get("inputs"))
        return {name: _input(_mapping(each)) for name, each in declared.items()}

    def run_name(self, inputs: Mapping[str, str]) -> str:
        template = str(self._whole.get("run-name", ""))
        return _INPUT.sub(lambda match: inputs.get(match[1], ""), template).strip()


def _mapping(node: object) -> dict[str, Any]:
    return node if isinstance(node, dict) else {}


def _input(keys: Mapping[str, Any]) -> Input:
    kind = keys.get("type", "string")
    choices = {"choice": keys.get("options", []), "boolean": ["true", "false"]}.get(kind)
    default = keys.get("default", "false" if kind == "boolean" else "")
    return Input(keys.get("required") in ("true", "True", "TRUE"), default, choices)
