"""A step's part of a job's log, as the Actions runner writes it."""

import re
from functools import cache

from .model import Step
from .setup_steps import Action, Command

CANCELLED = "##[error]The operation was canceled.\n"
COMPLETE = Step("Complete job", "success", "Cleaning up orphan processes\n")
WORKFLOW_COMMAND = re.compile(r"^::(group|endgroup|error|warning)(?: .*?)?::(.*)$", re.MULTILINE)


def header(script: list[str], env: tuple[tuple[str, str], ...] = ()) -> str:
    echo = "".join(f"\x1b[36;1m{line}\x1b[0m\n" for line in script)
    variables = "env:\n" + "".join(f"  {name}: {value}\n" for name, value in env) if env else ""
    return (
        f"##[group]Run {script[0]}\n{echo}shell: /usr/bin/bash -e {{0}}\n{variables}##[endgroup]\n"
    )


@cache
def shown(output: str) -> str:
    """The runner acts on lines such as `::error file=a::text`, and logs them in its own way."""

    def logged(found: re.Match[str]) -> str:
        text = found[2].replace("%0A", "\n").replace("%0D", "\r").replace("%25", "%")
        return f"##[{found[1]}]{text}"

    text = WORKFLOW_COMMAND.sub(logged, output)
    return text if text.endswith("\n") or not text else text + "\n"


def exit_line(status: int) -> str:
    return f"##[error]Process completed with exit code {status}.\n" if status else ""


@cache
def set_up(job: str) -> Step:
    log = (
        "Current runner version: '2.329.0'\n"
        "##[group]Operating System\nUbuntu\n24.04.3\nLTS\n##[endgroup]\n"
        "Prepare workflow directory\nPrepare all required actions\n"
        f"Complete job name: {job}\n"
    )
    return Step("Set up job", "success", log)


@cache
def routine(step: Action | Command) -> Step:
    if isinstance(step, Command):
        return Step(f"Run {step.run}", "success", header([step.run]) + step.output)
    # Inputs with an expression differ in every job, and would keep logs from being shared.
    inputs = "".join(f"  {name}: {value}\n" for name, value in step.inputs if "${{" not in value)
    log = f"##[group]Run {step.uses}\n" + (f"with:\n{inputs}" if inputs else "")
    return Step(f"Run {step.uses}", "success", f"{log}##[endgroup]\n{step.output}")
