"""The few rules that decide whether an issue is the bot's business at all."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from bot.github.threads import IssueSummary
from bot.rules import Rules, search

FILTER_SECONDS = 1  # how long a process that answers webhooks may use the ones it has read


@dataclass(frozen=True, slots=True)
class IssueFilter:
    label: str | None
    title_patterns: tuple[str, ...]
    dry_run: bool  # when a dry run ends, every issue needs another look
    notes: bool = False  # pull requests get them

    @classmethod
    def of(cls, rules: Rules, *, dry_run: bool) -> Self:
        notes = rules.pull_requests.notes
        return cls(rules.labels.trigger, rules.title_patterns, dry_run or rules.dry_run, notes)

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        return cls(**data | {"title_patterns": tuple(data["title_patterns"])})

    def to_json(self) -> str:
        """Any change of this text has every issue read again, so a default is left out."""
        return json.dumps({k: v for k, v in asdict(self).items() if v or k != "notes"})

    def wants(self, issue: IssueSummary) -> bool:
        if issue.has_label(self.label):
            return True
        return issue.is_open and any(search(each, issue.title) for each in self.title_patterns)
