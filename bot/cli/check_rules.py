"""`ci-sheriff check-rules`."""

import json
import os
import re
import sys
from pathlib import Path

import click

from bot.cli import BadInput
from bot.errors import InputError
from bot.rules import REPOSITORY_FILE, RulesError, default_rules, lay_over, load_rules
from bot.rules.document import MAX_BYTES
from bot.rules.json_schema import json_schema
from bot.rules.loading import read_rules_file


@click.command("check-rules")
@click.argument("file", required=False)
@click.option(
    "--repository/--operator",
    default=None,
    help="Whose file it is. By default, one named ci-sheriff.yml is a repository's.",
)
@click.option("--schema", is_flag=True, help="Print the JSON Schema for rules files instead.")
def check_rules(file: str | None, repository: bool | None, schema: bool) -> None:
    """Validate a rules file ("-" is standard input).

    Without FILE: .github/ci-sheriff.yml if it is there, or else the file in RULES_PATH, or else the
    packaged rules. A repository's file is checked as laid over the one in RULES_PATH.
    """
    if schema:
        click.echo(json.dumps(json_schema(), indent=2))
        return
    operators = os.environ.get("RULES_PATH") or None
    if file is None:
        file = _repository_file() or operators
    if file is None:
        default_rules()
        click.echo(f"The packaged rules are valid. There is no {REPOSITORY_FILE} here.")
        return
    if repository is not False and file != operators and _is_misnamed(Path(file)):
        raise BadInput(
            f"the bot would not read {click.format_filename(file)}. Name it {REPOSITORY_FILE}."
        )
    if repository is None:
        repository = file != operators and Path(file).name == Path(REPOSITORY_FILE).name
    try:
        base = load_rules(operators) if repository else default_rules()
        content = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else read_rules_file(file)
        lay_over(base, content, file, operator=not repository)
    except RulesError as error:
        click.echo(str(error), err=True)  # bare, so that editors can jump to file:line
        raise click.exceptions.Exit(BadInput.exit_code) from None
    except InputError as error:
        raise BadInput(str(error)) from None
    click.echo(f"{click.format_filename(file)} is valid.")


def _repository_file() -> str | None:
    """At the top of the checkout that we are in. A near miss is returned too, to be reported."""
    here = Path.cwd()
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    for path in (top / REPOSITORY_FILE, *sorted(top.glob(".github/*"))):
        if (path == top / REPOSITORY_FILE and path.exists()) or _is_misnamed(path):
            return os.path.relpath(path)
    return None


def _is_misnamed(path: Path) -> bool:
    near = re.fullmatch(r"(?i)\.?(ci[-_]?)?sheriff\.ya?ml", path.name)
    return bool(near) and path.parent.name == ".github" and path.name != Path(REPOSITORY_FILE).name
