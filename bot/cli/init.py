"""`ci-sheriff init`."""

import re
from pathlib import Path

import click

from bot.cli import BadInput
from bot.cli.analysis import printable
from bot.cli.scaffold import (
    PLACEHOLDER,
    RULES,
    WORKFLOW,
    ci_workflows,
    moved_workflow,
    own_address,
    rules_text,
    uses_buildkite,
    workflow_text,
)
from bot.errors import InputError
from bot.rules import Rules, default_rules, lay_over
from bot.rules.loading import read_rules_file

_ACTION = re.compile(r"[\w.-]+/[\w./-]+@[\w./-]+", re.ASCII)


@click.command()
@click.option(
    "--action",
    metavar="OWNER/REPO@REF",
    help="Where GitHub has ci-sheriff. The default is where this copy came from.",
)
def init(action: str | None) -> None:
    """In a clone: write the workflow and the rules that run the bot as a GitHub Action.

    It overwrites nothing.
    """
    if action and not _ACTION.fullmatch(action):
        raise BadInput(f"--action: {printable(action)} is not OWNER/REPO@REF")
    root = next((f for f in (Path.cwd(), *Path.cwd().parents) if (f / ".git").exists()), None)
    if root is None:
        raise BadInput("Run this in a clone of your repository: no .git was found here or above.")
    try:
        for line in _write_files(root, action or own_address()):
            click.echo(printable(line))
    except InputError as error:
        raise BadInput(printable(str(error))) from None
    except OSError as error:
        raise click.ClickException(printable(f"{error.filename}: {error.strerror}")) from None


def _write_files(root: Path, action: str) -> list[str]:
    buildkite, had_rules = uses_buildkite(root), (root / RULES).exists()
    text = read_rules_file(root / RULES) if had_rules else rules_text(buildkite).encode()
    rules = lay_over(default_rules(), text, RULES, operator=False)
    names, unreadable = ci_workflows(root, rules)
    moved, workflow = moved_workflow(root, action), workflow_text(action, names, buildkite, rules)
    # Two workflows would each keep a state, and might both answer.
    wrote = not moved and _create(root / WORKFLOW, workflow.encode())
    said = [f"Kept {moved or WORKFLOW}, which was there already."]
    if wrote:
        followed = ", ".join(map(str.strip, names)) or "no workflow yet"
        said = [f"Wrote {WORKFLOW}, which follows {followed}."]
        said += [f"  {path} could not be read, so it is not followed." for path in unreadable]
    if _create(root / RULES, text):
        said.append(f"Wrote {RULES}, with filing and notes on pull requests turned on.")
    else:
        said += [f"Kept {RULES}, which was there already.", *_turned_off(rules)]
    return [*said, "", *_next_steps(action, names, buildkite)] if wrote else said


def _create(path: Path, content: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True


def _turned_off(rules: Rules) -> list[str]:
    hints = {
        "  To have issues filed, add `filing: {enabled: true}`.": rules.filing.enabled,
        "  For notes on pull requests, add `pull_requests: {notes: true}`, and give the workflow "
        "`pull-requests: write`.": rules.pull_requests.notes,
    }
    return [hint for hint, is_on in hints.items() if not is_on]


def _next_steps(action: str, names: list[str], buildkite: bool) -> list[str]:
    steps = {
        f"Push ci-sheriff to a repository on GitHub, and put that in place of {PLACEHOLDER} in "
        "the workflow.": action == PLACEHOLDER,
        "Add the secret BUILDKITE_API_TOKEN, and name your pipelines in the rules.": buildkite,
        "Once you have a CI workflow, name it under `workflow_run`.": not (names or buildkite),
        "Commit the files to your default branch.": True,
        "Start the first pass in the Actions tab, or with `gh workflow run ci-sheriff.yml`.": True,
    }
    due = (step for step, applies in steps.items() if applies)
    return ["Next:", *(f"{number}. {step}" for number, step in enumerate(due, 1))]
