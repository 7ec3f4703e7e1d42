"""The parts of a workflow file that say what runs after what, and for how long."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator, Field, ValidationError

from bot.github.payload import Payload

_MOST = 1000  # jobs, or entries of a list; with aliases, a small file could stand for millions
_DEFAULT_MINUTES = 360
_WILDCARD = re.compile(r"[*+\[\\]|.?\?|^!")

_Names = Annotated[
    list[str],
    Field(max_length=_MOST),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


class JobDefinition(Payload):
    name: str = ""
    needs: _Names = Field([])
    uses: str = ""
    strategy: Any = None
    merged: None = Field(None, alias="<<")  # GitHub has no merge keys, and one could hide `needs`
    minutes: Any = Field(str(_DEFAULT_MINUTES), alias="timeout-minutes")

    @property
    def time_limits(self) -> set[timedelta | None]:
        """None for an expression. Only a self-hosted runner goes on for longer than the default."""
        if not (isinstance(self.minutes, str) and re.fullmatch(r"[0-9]{1,6}", self.minutes)):
            return {None}
        asked = int(self.minutes)
        return {timedelta(minutes=each) for each in (asked, min(asked, _DEFAULT_MINUTES))}

    @property
    def called(self) -> str:
        """The reusable workflow's path; empty if it is another repository's."""
        return self.uses[2:] if self.uses.startswith("./") else ""

    def could_be(self, key: str, listed: str) -> bool:
        """Whether a run may list this job, or one that it calls, under that name."""
        name = self.name.strip() or key
        if "${{" in name:
            head, *rest = name.split("${{")
            texts = (part.rpartition("}}")[2].strip() for part in rest if "}}" in part)
            return listed.startswith(head.rstrip()) and all(text in listed for text in texts)
        return (
            listed == name
            or (bool(self.strategy) and listed.startswith(f"{name} ("))
            or (bool(self.uses) and listed.startswith(f"{name} / "))
        )

    def is_always(self, key: str, listed: str) -> bool:
        """Whether every finished run lists this job under that name, if only as skipped."""
        name = self.name.strip() or key
        return listed == name and not (self.strategy or self.uses or "${{" in name)

    def callers(self, key: str, listed: str) -> list[str]:
        """The ways in which this job's part of the name `caller / called` may end."""
        heads = [listed[: gap.end()] for gap in re.finditer(" / ", listed)]
        fitting = [head for head in heads if self.could_be(key, head)]
        return fitting if self.strategy or "${{" in self.name else fitting[:1]

    def title(self, key: str) -> str:
        return key if self.name.startswith("${{") else self.name or key


class _RunFilter(Payload):
    workflows: _Names = Field(["*"])
    branches: _Names = Field(["*"])
    ignored: _Names = Field([], alias="branches-ignore")


class WorkflowFile(Payload):
    name: str = ""
    on: Any = ""
    jobs: dict[str, JobDefinition] = Field(max_length=_MOST)

    @property
    def events(self) -> Iterable[Any]:
        return [self.on] if isinstance(self.on, str) else list(self.on)

    def dependents(self, keys: Iterable[str]) -> list[str]:
        """The jobs that need one of these, at any remove, in the file's order."""
        needed_by = defaultdict(set)
        for key, job in self.jobs.items():
            for need in job.needs:
                needed_by[need.lower()].add(key)
        found: set[str] = set()
        left = list(keys)
        while left:
            new = needed_by[left.pop().lower()] - found
            found |= new
            left += new
        return [key for key in self.jobs if key in found]

    def may_follow(self, workflows: Iterable[str], branch: str) -> bool:
        """Whether a run of a workflow with one of those names may set this one off."""
        if "workflow_run" not in self.events:
            return False
        try:
            only = _RunFilter.model_validate(self.on["workflow_run"])
        except (TypeError, ValidationError):
            return True
        named = any(_may_match(only.workflows, name) for name in workflows)
        return named and _may_match(only.branches, branch) and branch not in only.ignored


def read_workflow(content: bytes) -> WorkflowFile | None:
    try:
        # This loader builds only strings, lists and mappings, so `on` does not become True.
        return WorkflowFile.model_validate(yaml.load(content, yaml.BaseLoader), by_name=False)
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError):
        return None


def _may_match(patterns: Iterable[str], name: str) -> bool:
    """A pattern is taken to match all that starts as it does."""
    for pattern in patterns:
        start, *wild = _WILDCARD.split(pattern.lower(), maxsplit=1)
        if name.lower().startswith(start) if wild else name.lower() == start:
            return True
    return False
