"""Slash commands: what they are, how they are read, and what they leave behind."""

from bot.triage.commands.definitions import Access, Verb, help_table, usage
from bot.triage.commands.overrides import Handover, Overrides, Said
from bot.triage.commands.parser import Command, Mistake, parse_commands

__all__ = [
    "Access",
    "Command",
    "Handover",
    "Mistake",
    "Overrides",
    "Said",
    "Verb",
    "help_table",
    "parse_commands",
    "usage",
]
