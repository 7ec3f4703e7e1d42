"""What a test's own notes say that it did. No log is read for this."""

from .model import Fact, Outcome


def facts(notes: str, green: bool) -> tuple[Fact, ...]:
    """One for each place in which the test started. Each line of `notes` is `PLACE EVENT`."""
    tries: dict[str, list[str]] = {}  # how far each try came
    for line in notes.splitlines():
        place, event = line.split()
        if event == "start":
            tries.setdefault(place, []).append(event)
        else:
            tries[place][-1] = event
    return tuple(_fact(place, reached, green) for place, reached in tries.items())


def _fact(place: str, reached: list[str], green: bool) -> Fact:
    if reached[0] == "end":
        return Fact(place, Outcome.PASSED)
    cause = "first" if reached[0] == "start" else "second"
    if reached[-1] == "end":
        return Fact(place, Outcome.RETRIED, cause)
    return Fact(place, Outcome.MASKED if green else Outcome.FAILED, cause)
