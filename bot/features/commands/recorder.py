"""Applies checked commands to what is stored, in the order written."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from bot.features.commands import issue_links, store
from bot.features.commands.answers import Answer, Given, may_run
from bot.features.commands.batch import CommandTime, DuplicateMark
from bot.features.commands.checker import Checked
from bot.features.commands.definitions import Verb
from bot.features.commands.overrides import MAX_ENTRIES, Override
from bot.features.commands.parser import Command, Mistake
from bot.features.commands.render import override_lines


class Recorder:
    """One issue's changes within one transaction. `save` ends them."""

    def __init__(self, connection: Connection, repo_id: int, number: int, last_event: int) -> None:
        self._connection = connection
        self._repo_id = repo_id
        self._number = number
        self._last_event = last_event
        self._state = store.lock_state(connection, repo_id, number)

    def record(self, checked: Checked, recent: Sequence[Given]) -> None:
        comment = checked.comment
        if not store.claim(self._connection, self._repo_id, self._number, comment.id):
            return
        if not checked.steps and not checked.denied:
            return
        answer = Answer(comment.id, comment.author or "", checked.access, denied=checked.denied)
        if not may_run(answer, self._number, recent):
            return
        for mark in checked.reopened:
            self.unmark(mark.number, mark.original)
        for step in checked.steps:
            before = self._state.overrides
            if isinstance(step, Mistake):
                answer = replace(answer, advice=(*answer.advice, step.advice))
            elif fault := self._apply(step, checked):
                answer = replace(answer, advice=(*answer.advice, fault))
            else:
                answer = answer.accepting(step, before)
        store.owe(self._connection, self._repo_id, self._number, answer)

    def replay(self, checked: Checked, *, is_open: bool) -> None:
        """Set the state again. No label is moved and no answer given."""
        comment_id, by = checked.comment.id, checked.comment.author or ""
        if checked.listed_as:
            if checked.listed_as in override_lines(self._state.overrides):
                return
        elif not store.claim(self._connection, self._repo_id, self._number, comment_id):
            return
        for mark in checked.reopened:
            self.unmark(mark.number, mark.original)
        commands = [step for step in checked.steps if isinstance(step, Command)]
        for command in commands:
            self._apply(command, checked)
            if command.verb is Verb.DUPLICATE and is_open:  # a person has undone the close
                self.unmark(self._number, command.number)
        # A backup may hold what they stopped.
        verbs = [c.verb for c in commands if c.verb in (Verb.BISECT_CANCEL, Verb.RERUN_CANCEL)]
        answer = Answer(comment_id, by, checked.access, tuple(verbs), rerun_begun=True, silent=True)
        for command in checked.resumed:
            answer = answer.accepting(command, self._state.overrides)
        if answer.accepted:
            store.owe(self._connection, self._repo_id, self._number, answer)

    def unmark(self, number: int, original: int) -> None:
        """Take a duplicate's tests back from the issues that had taken them over."""
        if issue_links.unmark(self._connection, self._repo_id, number, original):
            further = issue_links.chain(self._connection, self._repo_id, original)
            self._wake(number, original, *(mark.original for mark in further))

    def save(self) -> None:
        store.save_state(self._connection, self._repo_id, self._number, self._state)

    def _apply(self, command: Command, checked: Checked) -> str | None:
        """Return why the command could not be applied, if so."""
        last_event = self._last_event if checked.last_event is None else checked.last_event
        by, given = (
            checked.comment.author or "",
            CommandTime(checked.comment.created_at, last_event),
        )
        match command.verb:
            case Verb.DUPLICATE:
                original_id = checked.issue_ids[command.number]
                mark = DuplicateMark(self._number, command.number, original_id, by, given)
                return self._mark(mark, checked.comment.id)
            case Verb.NOT_DUPLICATE:
                if self._say(command.number, Override(True, by), checked.comment.id):
                    self.unmark(self._number, command.number)
                    self.unmark(command.number, self._number)
            case Verb.HOLD | Verb.UNHOLD:
                self._state = replace(self._state, hold_given=given)
            case Verb.FLAKY | Verb.NOT_FLAKY:
                self._state = replace(self._state, flaky_given=given)
        overrides = self._state.overrides.after(command, by)
        if command.verb is Verb.UNHOLD:
            fired = store.fired_workflows(self._connection, self._repo_id, self._number)
            overrides = replace(overrides, lifted=fired)
        if overrides.overfull:
            return f"An issue can have at most {MAX_ENTRIES} tests, jobs or suspects added by hand."
        self._state = replace(self._state, overrides=overrides)
        return None

    def _mark(self, mark: DuplicateMark, comment_id: int) -> str | None:
        onward = issue_links.chain(self._connection, self._repo_id, mark.original)
        if any(each.original == self._number for each in onward):
            return f"`#{mark.original}` is already a duplicate of this issue. Reopen it first."
        if not self._say(mark.original, Override(False, mark.by), comment_id):
            return f"A later command on `#{mark.original}` has overruled this one."
        for old in issue_links.chain(self._connection, self._repo_id, self._number)[:1]:
            self.unmark(old.number, old.original)
        issue_links.mark(self._connection, self._repo_id, mark)
        self._wake(*(each.original for each in onward))
        return None

    def _say(self, other: int, apart: Override[bool], comment_id: int) -> bool:
        self._wake(other)
        pair = (self._number, other)
        return issue_links.say_of_pair(self._connection, self._repo_id, *pair, apart, comment_id)

    def _wake(self, *numbers: int) -> None:
        others = {*self._state.to_wake, *numbers} - {self._number}
        self._state = replace(self._state, to_wake=tuple(sorted(others)))
