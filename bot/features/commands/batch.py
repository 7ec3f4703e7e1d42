"""What people have asked for on an issue, and what they are owed for it. Plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.features.commands.answers import Answer, Given
from bot.features.commands.definitions import Verb, usage
from bot.features.commands.overrides import Override, Overrides
from bot.features.commands.rerun_series import RerunState
from bot.github.threads import IssueEvent, Thread, added_by_bot, last_by_person
from bot.model import Targets
from bot.parsing.issue.flakiness import is_flaky_label
from bot.rules.schema import Labels
from bot.writes.plan import LabelChange

# After an outage or a dry run, nobody is waiting any more for the jobs that they asked for.
STALE_AFTER = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class CommandTime:
    """When a command was given. Times have whole seconds, so the events seen then break a tie."""

    at: datetime
    last_event_id: int

    def precedes(self, event: IssueEvent) -> bool:
        if event.created_at == self.at:
            return event.id > self.last_event_id
        return event.created_at > self.at

    def reopened_since(self, events: Sequence[IssueEvent]) -> bool:
        return any(event.event == "reopened" and self.precedes(event) for event in events)


@dataclass(frozen=True, slots=True)
class Switch:
    """A label on one issue, and the last command that meant the same."""

    label: str | None
    present: bool
    command: Override[bool] | None
    given: CommandTime | None

    def command_stands(self, events: Sequence[IssueEvent], bot_login: str | None) -> bool:
        if self.command is None or self.given is None:
            return False
        event = last_by_person(self.label, events, bot_login) if self.label else None
        return event is None or not self.given.precedes(event)

    def position(
        self, events: Sequence[IssueEvent], bot_login: str | None
    ) -> Override[bool] | None:
        """What a person last asked for, or None if nobody has."""
        if self.command_stands(events, bot_login) or not self.label:
            return self.command
        event = last_by_person(self.label, events, bot_login)
        if self.present and not added_by_bot(self.label, events, bot_login):
            return Override(True, event.actor if event and event.event == "labeled" else None)
        if event is not None and event.event == "unlabeled" and not self.present:
            return Override(False, event.actor)
        return None


@dataclass(frozen=True, slots=True)
class DuplicateMark:
    number: int
    original: int
    original_id: int
    by: str
    given: CommandTime
    targets: Targets = field(default_factory=Targets)  # that it has handed over


@dataclass(frozen=True, slots=True)
class BisectRequest:
    comment_id: int  # the same request comes again until it is answered
    by: str
    cancel: bool


@dataclass(frozen=True, slots=True)
class RerunRequest:
    comment_id: int  # likewise
    by: str
    at: datetime
    cancel: bool
    times: int  # of a new series, after that; 0 for none


@dataclass(frozen=True, slots=True)
class CommandBatch:
    overrides: Overrides = field(default_factory=Overrides)
    marks: tuple[DuplicateMark, ...] = ()  # the issue's own, then its original's, and so on
    owed: tuple[Answer, ...] = ()
    recent: tuple[Given, ...] = ()  # the repository's answers of the last hour
    labels: LabelChange = field(default_factory=LabelChange)
    to_wake: tuple[int, ...] = ()  # other issues that have yet to hear of a change
    # Issues that the bot's own comment links to this one, though the database does not:
    forgotten: frozenset[int] = frozenset()
    reruns: RerunState = field(default_factory=RerunState)
    rerun_requests: tuple[RerunRequest, ...] = ()

    @property
    def has_reruns(self) -> bool:
        """Whether a series is under way, or is asked for."""
        series = self.reruns.series
        return bool(self.rerun_requests or (series and not series.ending))

    @property
    def asks_for_other_runs(self) -> bool:
        """Which may be of the same job."""
        return self.asks(Verb.RERUN, Verb.BISECT)

    @property
    def bisect(self) -> tuple[BisectRequest, ...]:
        return tuple(
            BisectRequest(answer.comment_id, answer.author, cancel=verb is Verb.BISECT_CANCEL)
            for answer in self.owed
            for verb in answer.accepted
            if verb in (Verb.BISECT, Verb.BISECT_CANCEL)
        )

    def own_targets(self, reported: Targets) -> Targets:
        """What the issue hands over if it is a duplicate."""
        return replace(self.overrides, inherited=()).targets(reported)

    def asks(self, *verbs: Verb) -> bool:
        return any(verb in answer.accepted for answer in self.owed for verb in verbs)


def without_stale(answer: Answer, thread: Thread, prefix: str, now: datetime) -> Answer:
    old = any(
        c.id == answer.comment_id and now - c.created_at > STALE_AFTER for c in thread.comments
    )
    if answer.rerun_begun or not old:
        return answer
    stale = [v for v in answer.accepted if v in (Verb.RERUN, Verb.RERUN_TIMES, Verb.BISECT)]
    why = "this was asked more than a day ago. Ask again if it is still needed."
    return replace(
        answer,
        accepted=tuple(verb for verb in answer.accepted if verb not in stale),
        advice=(*answer.advice, *(f"{usage(verb, prefix)}: {why}" for verb in stale)),
    )


def rerun_requests(
    owed: Sequence[Answer], thread: Thread, now: datetime
) -> tuple[RerunRequest, ...]:
    written = {comment.id: comment.created_at for comment in thread.comments}
    return tuple(
        RerunRequest(
            answer.comment_id,
            answer.author,
            written.get(answer.comment_id, now),
            Verb.RERUN_CANCEL in answer.accepted,
            answer.rerun_times if Verb.RERUN_TIMES in answer.accepted else 0,
        )
        for answer in owed
        if {Verb.RERUN_TIMES, Verb.RERUN_CANCEL}.intersection(answer.accepted)
    )


def with_labels(
    batch: CommandBatch,
    hold_given: CommandTime | None,
    flaky_given: CommandTime | None,
    thread: Thread,
    names: Labels,
) -> CommandBatch:
    """Let labels overrule older commands, and new commands move the labels."""
    issue, events, bot_login, said = thread.issue, thread.events, thread.login, batch.overrides
    hold = Switch(names.keep_open, issue.has_label(names.keep_open), said.hold, hold_given)
    flaky = Switch(names.flaky, issue.has_label(names.flaky), said.flaky, flaky_given)
    asked = ((hold, (Verb.HOLD, Verb.UNHOLD)), (flaky, (Verb.FLAKY, Verb.NOT_FLAKY)))
    moved = {
        switch.label: switch.command.value
        for switch, verbs in asked
        if switch.label and switch.command and switch.command.value != switch.present
        if batch.asks(*verbs) and switch.command_stands(events, bot_login)
    }
    held = hold.position(events, bot_login)
    if hold.present and hold.label not in moved and not (held and held.value):
        held = Override(True, None)  # however the label got there, it is a promise not to close
    called_flaky = _by_other_label(flaky, thread) or flaky.position(events, bot_login)
    return replace(
        batch,
        overrides=replace(said, hold=held, flaky=called_flaky),
        labels=LabelChange(
            add=tuple(label for label, on in moved.items() if on),
            remove=tuple(label for label, on in moved.items() if not on),
        ),
    )


def _by_other_label(flaky: Switch, thread: Thread) -> Override[bool] | None:
    """The project's own label for flaky tests, unless a person has said otherwise since."""
    events, login = thread.events, thread.login
    own = last_by_person(flaky.label, events, login) if flaky.label else None
    said = flaky.position(events, login)
    for name in filter(is_flaky_label, thread.issue.labels):
        if name.casefold() == (flaky.label or "").casefold() or added_by_bot(name, events, login):
            continue
        event = last_by_person(name, events, login)
        if said is None:
            return Override(True, event.actor if event else None)
        after_command = event and (flaky.given is None or flaky.given.precedes(event))
        if event and after_command and (own is None or own.id < event.id):
            return Override(True, event.actor)
    return None
