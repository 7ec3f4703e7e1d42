"""The issues that a writer says show the same failure, or a similar one."""

import re

from bot.model import Project
from bot.parsing.issue.document import IssueBody

MAX_RELATED = 10

_SAID = re.compile(r"(?i)\b(?:similar to|duplicate of) #([1-9]\d{0,8})\b")


def find_related(title: str, document: IssueBody, project: Project) -> tuple[int, ...]:
    texts = (title, *(line.text for line in document.prose()))
    numbers = (int(number) for text in texts for number in _SAID.findall(text))
    return tuple(dict.fromkeys(numbers))[:MAX_RELATED]
