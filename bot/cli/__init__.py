"""The `ci-sheriff` command."""

from importlib import import_module

import click

COMMANDS = (
    "adopt",
    "analyze",
    "check-rules",
    "demo",
    "doctor",
    "init",
    "jobs",
    "purge",
    "run",
    "serve",
    "suspects",
    "triage",
    "worker",
)


class BadInput(click.ClickException):
    """The user's file, setting or argument is at fault."""

    exit_code = 2


class _LazyGroup(click.Group):
    """Imports only the command that runs, so the offline ones do not load the server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"bot.cli.{name}"), name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ci-sheriff")
def main() -> None:
    """Triage CI failure issues, and close them when main is green again."""
