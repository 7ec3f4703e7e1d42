"""A step's commands, in the form in which they are stored and compared."""

import re
from dataclasses import replace
from hashlib import blake2b

from bot.model import Layout
from bot.parsing.options import is_chore
from bot.redaction import head, redact

MAX_COMMAND = 4_000
MAX_SCRIPT = 600  # kept with every job, read or not
MAX_STEP_NAME = 120

_PREPARES = re.compile(r"(?:export|source|\.) |\w+=\S*$|(?:fi|done|else|then|do|[{}()])$")
_VOLATILE = re.compile(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{7,}\b|\d{4,}")


def as_command(text: str, limit: int = MAX_COMMAND) -> str:
    """Without secrets, hashes and build numbers. Past the limit, a change still shows."""
    command = _VOLATILE.sub("0", redact(text))
    return command if len(command) <= limit else f"{head(command, limit)} {digest_of(command)}"


def digest_of(text: str) -> str:
    return blake2b(_VOLATILE.sub("0", text).encode(errors="replace"), digest_size=4).hexdigest()


def as_script(text: str) -> str:
    """Its first line, by which the log's echo is found, and those that do more than print."""
    first, *rest = (line.strip() for line in text.strip().split("\n"))
    kept = (line for line in rest if line and (re.search(r"[;&|]", line) or not is_chore(line)))
    return as_command("\n".join((first, *kept)), MAX_SCRIPT)


def step_name(command: str) -> str:
    """What tells a step from the others: its commands, without those that only prepare."""
    lines = [line.strip() for line in command.replace("\\\n", " ").split("\n") if line.strip()]
    own = [line for line in lines if not (is_chore(line) or _PREPARES.match(line))] or lines
    name = " ".join("; ".join(own).split())
    return name if len(name) <= MAX_STEP_NAME else f"{head(name, MAX_STEP_NAME)}…"


def with_script(layout: Layout, script: str) -> Layout:
    """Buildkite's agent marks only a script's first line, and the rest looks like output."""
    first, second, *_ = (*script.split("\n"), "")
    commands = [step.command for step in layout.steps]
    if second and second in commands:
        return layout  # it echoed each
    echo = first if any(commands) else ""
    steps = (
        replace(step, command=script) if step.command == echo else step for step in layout.steps
    )
    return replace(layout, steps=tuple(steps))
