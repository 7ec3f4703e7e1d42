"""Runs the `workflows:` of the rules against one issue."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from bot.model import Cause, TestId
from bot.rules import search
from bot.rules.schema import Then, When, Workflow


@dataclass(frozen=True, slots=True)
class WorkflowFacts:
    labels: tuple[str, ...] = ()  # on the issue
    causes: tuple[Cause, ...] = ()  # the root cause first
    tests: tuple[TestId, ...] = ()
    jobs: tuple[str, ...] = ()
    states: frozenset[str] = frozenset()  # in the words of `when.state`; several can hold
    own_labels: tuple[str, ...] = ()  # that the bot wants by itself
    kept_off: frozenset[str] = frozenset()  # labels that a person took off, case-folded
    owners: tuple[str, ...] = ()  # of the failing files, with "@"


@dataclass(frozen=True, slots=True)
class WorkflowEffects:
    fired: tuple[str, ...] = ()  # every key so far, in order: store it once the actions are done
    # To do once, now:
    remove_labels: tuple[str, ...] = ()
    assign: tuple[str, ...] = ()
    # In force for as long as the rule that fired stays in the file:
    labels: tuple[str, ...] = ()
    unwanted_labels: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # the project's own Markdown
    mentions: tuple[str, ...] = ()  # with "@"; they stay, as one that came back would notify again
    passes: int | None = None
    hold: bool = False

    def adds(self, label: str | None) -> bool:
        return label is not None and label.casefold() in _folded(self.labels)

    def wanted(self, own: Iterable[str]) -> tuple[str, ...]:
        """The labels that the bot wants by itself, with the workflows' changes."""
        unwanted = _folded(self.unwanted_labels)
        return _distinct(name for name in (*own, *self.labels) if name.casefold() not in unwanted)


def workflow_key(workflow: Workflow) -> str:
    """A named rule stays itself when edited; one without a name is known by what it says."""
    if workflow.name:
        return f"name:{workflow.name}"
    content = workflow.model_dump_json(exclude_defaults=True)
    return f"hash:{sha256(content.encode()).hexdigest()[:16]}"


def run_workflows(
    workflows: Sequence[Workflow],
    facts: WorkflowFacts,
    fired: Sequence[str],
    lifted: Collection[str] = (),
) -> WorkflowEffects:
    """A rule's labels can set off another rule, but none fires twice, so this ends.

    `lifted` are the rules that had fired when someone last said `unhold`.
    """
    rules = {workflow_key(workflow): workflow for workflow in workflows}
    earlier = [rules[key] for key in fired if key in rules]
    waiting = {
        key: rule for key, rule in rules.items() if key not in fired and _fits(rule.when, facts)
    }
    coming = _folded(facts.own_labels) - _folded(_last_word(earlier)[1]) - facts.kept_off
    labels = _folded(facts.labels) | coming
    new: list[str] = []
    while key := _next_due(waiting, labels):
        then = waiting.pop(key).then
        labels |= _folded(then.add_labels) - facts.kept_off
        labels -= _folded(then.remove_labels)
        new.append(key)
    now = [rules[key] for key in new]
    effects = [rule.then for rule in earlier + now]
    wanted, unwanted = _last_word(earlier + now)
    unlifted = rules.keys() - lifted
    # The failing file may become known only after the rule has fired.
    asking = [key for key in (*fired, *new) if key in rules and rules[key].then.assign_owners]
    owned = [f"owners:{key}" for key in asking if facts.owners and f"owners:{key}" not in fired]
    people = [name for name in facts.owners if owned and "/" not in name]  # not teams
    assignees = (*(name for rule in now for name in rule.then.assign), *people)
    return WorkflowEffects(
        fired=(*fired, *new, *owned),
        remove_labels=_last_word(now)[1],
        assign=_distinct(name.lstrip("@") for name in assignees),
        labels=wanted,
        unwanted_labels=unwanted,
        notes=_distinct(then.note for then in effects if then.note),
        mentions=_distinct(f"@{name.lstrip('@')}" for t in effects for name in _mentions(t, facts)),
        passes=max((then.passes for then in effects if then.passes), default=None),
        hold=any(rules[key].then.hold for key in (*fired, *new) if key in unlifted),
    )


def _mentions(then: Then, facts: WorkflowFacts) -> list[str]:
    return [*then.mention, *facts.owners * then.mention_owners]


def _next_due(waiting: Mapping[str, Workflow], labels: set[str]) -> str | None:
    for key, rule in waiting.items():
        if rule.when.label is None or rule.when.label.casefold() in labels:
            return key
    return None


def _fits(when: When, facts: WorkflowFacts) -> bool:
    """Whether every condition but the label holds."""
    causes = [cause for cause in facts.causes if not cause.wrapper] or list(facts.causes)
    searched = (
        (when.test, [test.id for test in facts.tests]),
        (when.job, list(facts.jobs)),
        (when.error, [f"{c.type}: {c.message}" if c.type else c.message for c in facts.causes]),
        (when.path, [frame.file for cause in causes for frame in cause.frames]),
    )
    return (
        (when.state is None or when.state in facts.states)
        and (when.category is None or when.category in [c.category for c in facts.causes[:1]])
        and all(
            pattern is None or any(search(pattern, text) for text in texts)
            for pattern, texts in searched
        )
    )


def _last_word(rules: Iterable[Workflow]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The labels that these rules, in this order, leave added and leave removed."""
    last: dict[str, tuple[str, bool]] = {}
    for rule in rules:
        last |= {name.casefold(): (name, True) for name in rule.then.add_labels}
        last |= {name.casefold(): (name, False) for name in rule.then.remove_labels}
    added = tuple(name for name, wanted in last.values() if wanted)
    return added, tuple(name for name, wanted in last.values() if not wanted)


def _folded(names: Iterable[str]) -> set[str]:
    return {name.casefold() for name in names}


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    distinct: dict[str, str] = {}
    for name in names:
        distinct.setdefault(name.casefold(), name)
    return tuple(distinct.values())
