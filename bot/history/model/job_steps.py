"""A job that failed has passed only when the step that failed runs and succeeds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.history.model.observations import Mark, Observation
from bot.history.model.places import SCRIPTS, definition_of
from bot.history.model.steps import (
    ALIKE,
    failed_names,
    is_same,
    similarity,
    was_removed,
    was_skipped,
)
from bot.history.model.triggers import Triggers
from bot.model import FAILING_STATES, Run, Step
from bot.parsing.options import commands_in, ignores_failure


def weigh_steps(observations: Iterable[Observation]) -> list[Observation]:
    weighed = []
    # The last for each step since the job was sound, with the steps that were usual then.
    failures: dict[tuple[str, ...], tuple[Run, Sequence[Step]]] = {}
    usual: Sequence[Step] = ()  # of the last green run, in which some may have failed
    triggers = Triggers()
    for seen in map(triggers.admit, observations):
        if seen.own:
            failures = {} if triggers.healed else failures
            failures[tuple(failed_names(seen.run))] = seen.run, usual
        elif seen.mark is Mark.PASSED:
            marks = {_best(failed, seen.shards, steps) for failed, steps in failures.values()}
            mark = next((each for each in _WORST_FIRST if each in marks), Mark.PASSED)
            seen = replace(seen, mark=mark, own=mark is Mark.FAILED)
            if seen.clears and not seen.repeat:
                usual = seen.run.layout.steps
        if not seen.repeat:
            triggers.note(seen)
        weighed.append(seen)
    return weighed


_WORST_FIRST = (Mark.FAILED, Mark.SKIPPED, Mark.REPLAYED, Mark.PASSED)


def _best(failed: Run, shards: Sequence[Run], usual: Sequence[Step]) -> Mark:
    """Some steps run in only one shard."""
    marks = {_judge(failed, run, usual) for run in shards}
    return Mark.FAILED if Mark.FAILED in marks else max(marks, key=_WORST_FIRST.index)


def _judge(failed: Run, later: Run, usual: Sequence[Step]) -> Mark:
    names = failed_names(failed)
    if any(name in names and state in FAILING_STATES for name, state in later.job.steps):
        return Mark.FAILED
    steps = [step for step in failed.layout.steps if step.failed]
    steps = [
        s for s in steps if not any(u.failed and u.command == s.command for u in usual)
    ] or steps[-1:]
    kept_name = any(name in names for name, _ in later.job.steps)
    if was_skipped(failed, later) or was_removed(failed, later):
        # It may only have reported that an earlier step failed.
        found = [_in_log(failed, step, later, usual, kept_name=False) for step in steps[:-1]]
        return min(
            (mark or Mark.SKIPPED for mark in found), key=_WORST_FIRST.index, default=Mark.SKIPPED
        )
    mark = _in_log(failed, steps[-1], later, usual, kept_name=kept_name) if steps else None
    # Under another name, only that step shows it to be the same job.
    renamed = later.job.key != failed.job.key
    return mark or (Mark.SKIPPED if renamed and not kept_name else Mark.PASSED)


def _is_silenced(failed: Run, step: Step, later: Run, own: Step) -> bool:
    """A command has only been taken out of it, or it or its scripts ignore one more failure."""
    then, now = (definition_of(SCRIPTS, [run]) for run in (failed, later))
    return (
        commands_in(own.command) < commands_in(step.command)
        or ignores_failure(own.command) > ignores_failure(step.command)
        or bool(then and now and now.ignored > then.ignored)
    )


def _in_log(
    failed: Run, step: Step, later: Run, usual: Sequence[Step], *, kept_name: bool
) -> Mark | None:
    """None when the log has no step that is surely this one."""
    now = later.layout.steps
    if not (step.command and any(each.command for each in now)):
        return Mark.FAILED if any(each.failed for each in now) else None
    itself = max(usual, key=lambda each: similarity(each, step), default=step)
    known = [each for each in usual if not is_same(each, itself) or similarity(each, step) < ALIKE]
    others = [each for each in (*failed.layout.steps, *known) if not is_same(each, step)]

    def is_another(each: Step) -> bool:
        closeness = similarity(each, step)
        return any(similarity(each, other) > max(closeness, ALIKE) for other in others)

    fitting = [each for each in now if each.command and not is_another(each)]
    if not fitting:
        return None if kept_name else Mark.SKIPPED
    closeness = max(similarity(each, step) for each in fitting)
    if closeness < ALIKE:  # rewritten: any of the new steps may be it
        return Mark.FAILED if any(each.failed for each in fitting) else None
    own = [each for each in fitting if similarity(each, step) == closeness]
    if any(each.failed for each in own):
        return Mark.FAILED
    if _is_silenced(failed, step, later, own[0]):
        return Mark.SKIPPED
    tasks = {place.environment for place in failed.layout.places if place.failed}
    places = [p for p in later.layout.places if now[p.step] in own and p.environment in tasks]
    return Mark.REPLAYED if places and all(place.replayed for place in places) else Mark.PASSED
