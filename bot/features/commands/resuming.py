"""Takes a bisect or a series of runs up again, after the state that held it was lost. No I/O.

Neither starts a job twice: a bisect finds its runs by their ids, and a series counts all runs
since the command.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.features.commands.checker import Checked
from bot.features.commands.definitions import Verb
from bot.features.commands.parser import Command, Mistake
from bot.features.commands.replay import CommentTrace, Treatment

# How the bot's comment shows that it had not been stopped.
_SHOWN = {
    Verb.BISECT: re.compile(r"(?m)^\*\*Bisect(?:ing|ed)\*\*"),
    Verb.RERUN_TIMES: re.compile(r"(?m)^\*\*Reruns:\*\* (\d+) of up to (?!\1 )\d+ .* asked\.$"),
}


def starting(
    steps: Sequence[Command | Mistake], trace: CommentTrace, how: Treatment
) -> list[Command]:
    """Those of a replayed comment that the bot took up."""
    taken_up = how is Treatment.REPLAY and trace.reactions == {"+1"}
    return [s for s in steps if taken_up and isinstance(s, Command) and s.verb in _SHOWN]


def resumed(found: Sequence[Checked], comment: str) -> list[Checked]:
    """Of each kind, only the last command can still stand."""
    last = {
        step.verb: (checked.comment.id, step)
        for checked in found
        for step in checked.started
        if isinstance(step, Command) and _SHOWN[step.verb].search(comment)
    }
    return [
        replace(checked, resumed=tuple(s for at, s in last.values() if at == checked.comment.id))
        for checked in found
    ]
