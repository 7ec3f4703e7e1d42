"""The output formats. Each line goes to them in this order."""

from bot.parsing.formats.base import Format

FORMATS: tuple[type[Format], ...] = (
    # Python
    # Other languages, and failures that are not tests
)
