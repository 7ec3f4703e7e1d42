"""The files that `ci-sheriff init` writes, fitted to a clone."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.ci.actions.dependents import FOLDER
from bot.ci.actions.workflows import WorkflowFile, read_workflow
from bot.context.services import OWN_WORKFLOW
from bot.errors import InputError
from bot.git import Clone
from bot.rules import REPOSITORY_FILE, Rules

WORKFLOW, RULES = OWN_WORKFLOW, REPOSITORY_FILE
PLACEHOLDER = "OWNER/ci-sheriff@main"

_ON_GITHUB = re.compile(r"(?:^|[/@])github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$")
_CI_EVENTS = {"pull_request", "merge_group", "schedule"}
# Its own marks, since a workflow is full of GitHub's braces.
_TEMPLATES = Environment(
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
    loader=PackageLoader("bot.cli"),
)


def uses_buildkite(root: Path) -> bool:
    return any(root.glob(".buildkite")) or any(root.glob("buildkite.y*ml"))


def _other_workflows(root: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted((root / FOLDER).glob("*")):
        path = f"{FOLDER}/{file.name}"
        if path != WORKFLOW and file.suffix in (".yml", ".yaml") and file.is_file():
            yield path, file.read_bytes()


def moved_workflow(root: Path, action: str) -> str | None:
    """The path of one that runs the Action under another file name."""
    names = rf"[\w.-]+/ci-sheriff|{re.escape(action.partition('@')[0])}"
    step = re.compile(rf"""(?im)^[^#\n]*\buses:\s*["']?(?:{names})@""".encode())
    return next((path for path, content in _other_workflows(root) if step.search(content)), None)


def ci_workflows(root: Path, rules: Rules) -> tuple[list[str], list[str]]:
    """The names of those that the bot follows, and the paths of any that cannot be read."""
    names, unreadable = [], []
    for path, content in _other_workflows(root):
        if (workflow := read_workflow(content)) is None:
            unreadable.append(path)
        elif _is_ci(workflow) or path == f"{FOLDER}/{rules.bisect.workflow}":
            names.append(workflow.name or path)
    return list(dict.fromkeys(names)), unreadable


def rules_text(buildkite: bool) -> str:
    return _TEMPLATES.get_template("rules.yml.j2").render(buildkite=buildkite)


def workflow_text(action: str, names: list[str], buildkite: bool, rules: Rules) -> str:
    # GitHub reads these names as patterns.
    patterns = [re.sub(r"[*+?!\[\]\\]", r"\\\g<0>", name) for name in names]
    return _TEMPLATES.get_template("workflow.yml.j2").render(
        # A workflow cannot follow its own name.
        name="ci-sheriff" + " triage" * ("ci-sheriff" in map(str.lower, names)),
        action=action,
        workflows=json.dumps(patterns, ensure_ascii=False) if names else "",
        buildkite=buildkite or bool(rules.buildkite.pipelines),
        minute=1 + zlib.crc32(ascii(names).encode()) % 59,  # GitHub is busiest on the hour
        starts_jobs=rules.bisect.workflow is not None,
        notes=rules.pull_requests.notes,
        by_title=bool(rules.title_patterns),
        label=_literal(rules.labels.trigger or "ci-failure"),
        prefix=_literal(rules.commands.prefix),
    )


def own_address() -> str:
    """The repository on GitHub that this copy was installed or cloned from, at its commit."""
    with suppress(metadata.PackageNotFoundError):
        source: dict[str, Any] = json.loads(
            metadata.distribution("ci-sheriff").read_text("direct_url.json") or "{}"
        )
        if "vcs_info" in source and (found := _ON_GITHUB.search(source["url"])):
            return f"{found[1]}@{source['vcs_info']['commit_id']}"
    checkout = Path(__file__).parents[2]
    with suppress(InputError):
        if (checkout / "action.yml").is_file() and (checkout / ".git").exists():
            clone = Clone(checkout)
            if found := _ON_GITHUB.search(clone.origin()):
                return f"{found[1]}@{clone.resolve('@{upstream}')}"
    return PLACEHOLDER


def _is_ci(workflow: WorkflowFile) -> bool:
    """A push of a tag is a release."""
    events = {event for event in workflow.events if isinstance(event, str)}
    push = workflow.on.get("push") if isinstance(workflow.on, dict) else None
    filters = {str(name).partition("-")[0] for name in push} if isinstance(push, dict) else set()
    pushed = "push" in events and ("branches" in filters or "tags" not in filters)
    return pushed or not events.isdisjoint(_CI_EVENTS)


def _literal(text: str) -> str:
    """In one of GitHub's expressions."""
    return "'" + text.replace("'", "''") + "'"
