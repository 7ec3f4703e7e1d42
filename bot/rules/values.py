"""Kinds of text in a rules file. What GitHub would refuse later is refused here, with a line."""

import re
from typing import Annotated

from pydantic import AfterValidator

from bot.rules.problems import quoted, suggest

_PLACEHOLDERS = ("repo", "branch", "test", "file", "name", "job")


def _shaped(shape: str, fix: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(shape, value):
            raise ValueError(f"{quoted(value)} will not do. {fix}")
        return value

    return AfterValidator(check)


def _known_placeholders(url: str) -> str:
    for name in re.findall(r"\{(\w*)\}", url):
        if name not in _PLACEHOLDERS:
            raise ValueError(
                f"there is no placeholder {quoted(name)}. {suggest(name, _PLACEHOLDERS)}"
            )
    return url


Name = Annotated[str, _shaped(r"\S.*", "Write some text on one line, with no space before it.")]
Label = Annotated[
    str, _shaped(r"\S(.{0,48}\S)?", "A label has 1 to 50 characters and no space around them.")
]
# Without the first character, ordinary sentences would be read as commands.
Prefix = Annotated[
    str, _shaped(r"[/@!.][\w./-]{1,40}", 'Write one word after /, @, ! or a dot, such as "/ci".')
]
Handle = Annotated[
    str, _shaped(r"@?[\w-]{1,100}(/[\w.-]{1,100})?", "Write one login, or organization/team.")
]
Login = Annotated[
    str, _shaped(r"@?[\w-]{1,100}", "Write one login. A team can be mentioned, but not assigned.")
]
BotLogin = Annotated[
    str, _shaped(r"[\w-]{1,100}(\[bot\])?", 'Write one login, such as "my-agent[bot]".')
]
LinkUrl = Annotated[
    str,
    _shaped(r"https?://\S+", "Write an address that starts with https:// and has no spaces."),
    AfterValidator(_known_placeholders),
]
WorkflowFile = Annotated[
    str,
    _shaped(r"[\w.-]+\.ya?ml", 'Write the file\'s name without its folder, such as "bisect.yml".'),
]
Slugs = tuple[Annotated[str, _shaped(r"[\w.-]+/[\w.-]+", "Write organization/slug.")], ...]
