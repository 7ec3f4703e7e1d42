"""Chooses the root causes among the errors in a log."""

from bot.model import Cause, Project
from bot.parsing.classify import classify, rank
from bot.parsing.findings import Findings
from bot.rules import Rules


def select_causes(found: Findings, rules: Rules, project: Project) -> tuple[Cause, ...]:
    causes = []
    best = max((error.evidence for error in found.errors), default=None)
    for error in found.errors:
        root = error
        while root.cause:
            root = root.cause
        if error.evidence == best:
            cause = Cause(root.type, root.message, tuple(root.frames), tests=tuple(error.tests))
            causes.append(classify(cause, rules))
    return tuple(sorted(causes, key=rank))
