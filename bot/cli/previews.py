"""What `ci-sheriff triage` prints about an issue or a repository."""

from dataclasses import dataclass, field
from typing import Any

from bot.app.answers.model import Findings
from bot.app.preview import Preview, duplicate_groups
from bot.cli.analysis import printable
from bot.cli.explanations import explanation_json, explanation_text, in_order, line
from bot.features.issues.render.comment import triage_comment
from bot.features.issues.triage import needs_log
from bot.features.issues.verdict.result import Why
from bot.github.threads import Issue
from bot.markdown.words import plural
from bot.model import Repository
from bot.redaction import redact
from bot.writes.markers import MARKER
from bot.writes.plan import Transition


@dataclass(slots=True)
class Overview:
    repository: Repository
    label: str | None
    previews: list[Preview] = field(default_factory=list)
    failed: list[tuple[Issue, str]] = field(default_factory=list)
    main: Findings = field(default_factory=Findings)  # what fails there without an issue

    @property
    def closable(self) -> list[Preview]:
        return [each for each in self.previews if each.transition is Transition.CLOSE]

    @property
    def unreadable(self) -> list[tuple[Issue, str]]:
        unclear = [(each.issue, why) for each in self.previews if (why := _unclear(each))]
        return sorted((*self.failed, *unclear), key=lambda pair: pair[0].number)


def preview_json(preview: Preview) -> dict[str, Any]:
    return {
        "number": preview.issue.number,
        "title": redact(preview.issue.title),
        "url": preview.issue.url,
        "comment": _comment(preview),
        "actions": [action.what for action in preview.actions],
        "transition": preview.transition,
        "deferred": _is_deferred(preview),
    }


def preview_text(preview: Preview) -> str:
    actions = [f"- {action.what}" for action in preview.actions]
    if _is_deferred(preview):
        actions.append("- wait for the storm guard before it closes this")
    lead = "The bot would:" if actions else "The bot would do nothing."
    if preview.hindrance:
        lead = f"The bot would leave this issue alone: {preview.hindrance}."
    elif not (preview.issue.is_open or preview.transition):
        lead = f"This issue is closed, and the comment above is what an open one would get. {lead}"
    parts = [_comment(preview), "-" * 40, "\n".join((lead, *actions))]
    parts += [action.text for action in preview.actions if "triage comment" not in action.what]
    return printable("\n\n".join(filter(None, parts)).expandtabs(4))


def overview_json(overview: Overview) -> dict[str, Any]:
    return {
        "repository": overview.repository.full_name,
        "issues": [preview_json(each) for each in overview.previews],
        "duplicate_groups": duplicate_groups(overview.previews),
        "closable": [each.issue.number for each in overview.closable],
        "unreadable": [
            {"number": issue.number, "reason": why} for issue, why in overview.unreadable
        ],
        "unreported": [
            explanation_json(each, overview.repository) for each in in_order(overview.main.causes)
        ],
        "gaps": list(dict.fromkeys(overview.main.gaps)),
    }


def overview_text(overview: Overview) -> str:
    return f"{_main_text(overview)}\n\n{_issues_text(overview)}"


def _main_text(overview: Overview) -> str:
    repository, main = overview.repository, overview.main
    count = plural(len(main.causes), "failure") if main.causes else "no failure"
    lead = f"{repository.full_name}: {count} on {repository.default_branch} without an issue"
    lead += ", in what could be read" * bool(main.gaps)
    parts = [line(lead), *(explanation_text(each, repository) for each in in_order(main.causes))]
    return "\n\n".join(filter(None, (*parts, "\n".join(map(line, dict.fromkeys(main.gaps))))))


def _issues_text(overview: Overview) -> str:
    name, total = overview.repository.full_name, len(overview.previews) + len(overview.failed)
    if not total:
        why = f"{name} has no open issue labelled {overview.label}"
        if overview.label is None:
            why = "The rules turn the trigger label off, so there is no list of issues"
        return printable(f"{why}. Any issue will do for a try: ci-sheriff triage {name}#N")
    issues = {each.issue.number: each.issue for each in overview.previews}
    groups = {
        "Duplicate groups": [
            " ".join(f"#{n}" for n in group)
            + next((f"  {_title(issues[n])}" for n in group if n in issues), "")
            for group in duplicate_groups(overview.previews)
        ],
        "Could close now": [f"#{e.issue.number}  {_title(e.issue)}" for e in overview.closable],
        "Could not read": [f"#{i.number}  {_title(i)}: {why}" for i, why in overview.unreadable],
    }
    if deferred := [each.issue for each in overview.previews if _is_deferred(each)]:
        groups["Would wait for the storm guard"] = [f"#{i.number}  {_title(i)}" for i in deferred]
    parts = [f"{name}: {plural(total, 'open issue')} labelled {overview.label}"]
    parts += [
        "\n  ".join((f"{group}:", *lines)) if lines else f"{group}: none"
        for group, lines in groups.items()
    ]
    parts.append(f"Nothing was written. For one comment: ci-sheriff triage {name}#N")
    return printable("\n\n".join(parts))


def _title(issue: Issue) -> str:
    return " ".join(redact(issue.title).split())[:100]


def _unclear(preview: Preview) -> str | None:
    triage = preview.triage
    problem = next((log.problem for log in triage.linked if log.problem), None)
    if needs_log(triage):
        return f"its link was not read: {problem}" if problem else "it shows no test, job or error"
    return None if triage.history.complete else "some CI results could not be read"


def _comment(preview: Preview) -> str:
    return f"{MARKER}\n{triage_comment(preview.triage)}"


def _is_deferred(preview: Preview) -> bool:
    waits = any(each.why is Why.STORM for each in preview.triage.verdict.obstacles)
    return waits and preview.issue.is_open and not preview.hindrance
