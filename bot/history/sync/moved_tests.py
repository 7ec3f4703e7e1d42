"""What became of tracked tests in main's source: still there, moved or deleted."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from bot.history.model.renames import Rename
from bot.history.store.chain import MainCommit
from bot.history.sync.sources import Sources
from bot.model import JobState, Run, TestId
from bot.parsing.definitions.locate import has_source

MAX_MOVES = 4  # of one file, one after another
MAX_PLACES = 4  # files that one name fits


@dataclass(frozen=True, slots=True)
class Fate:
    renames: tuple[Rename, ...] = ()  # each step of a move, the latest last
    deleted: bool = False


async def find_fate(
    sources: Sources, test: TestId, runs: Collection[Run], head: MainCommit
) -> Fate:
    """`runs` carry the names that their logs gave."""
    newest: dict[TestId, Run] = {}
    for run in sorted(runs, key=lambda run: run.position):
        newest |= {_placed(test, r.test): run for r in run.results if test.covers(r.test)}
    places = list(newest or [test])
    if len(places) > MAX_PLACES or not all(map(has_source, places)):
        return Fate()
    fates: list[Fate] = []
    for place in places:  # the oldest first, so a later name is met as a step of its move
        if any(rename.new.covers(place) for fate in fates for rename in fate.renames):
            continue
        last = newest.get(place)
        if last and _is_current(last, runs, head):
            fates.append(Fate())
        else:
            seen_at = last.build.sha if last else None
            fates.append(await _follow(sources, test, place, seen_at, head.sha))
    renames = tuple(rename for fate in fates for rename in fate.renames)
    return Fate(renames, all(fate.deleted for fate in fates))


def _is_current(last: Run, runs: Iterable[Run], head: MainCommit) -> bool:
    """Whether the test's last result is main's newest, but for runs that will soon say more."""
    later = [run for run in runs if run.job.key == last.job.key and run.position > last.position]
    reaches_head = max(run.position for run in (last, *later)) >= head.position
    return reaches_head and all(run.job.state is JobState.RUNNING for run in later)


def _placed(test: TestId, named: TestId) -> TestId:
    """The tracked test, with what the log knows of where it is."""
    if test.file or test.name is None:
        return replace(test, runner=test.runner or named.runner)
    return replace(test, file=named.file, scope=named.scope or test.scope, runner=named.runner)


async def _follow(
    sources: Sources, tracked: TestId, test: TestId, seen_at: str | None, head: str
) -> Fate:
    """Deleted only if it was once found: a generated or inherited test never is."""
    moves: list[Rename] = []
    once_defined = False
    if seen_at:
        await sources.learn_home(test, seen_at)
    for _ in range(MAX_MOVES):
        name = moves[-1].new if moves else test
        now = await sources.find(name, head)
        if now.defined:
            return Fate(tuple(moves))
        then = await sources.find(name, seen_at) if seen_at and not moves else None
        once_defined |= bool(then and then.defined)
        path = (then and then.path) or now.path or name.file
        if path is None:
            break
        exists = await sources.exists(path, head)
        if exists and once_defined:
            break
        change, before = await sources.last_change(path, head)
        if change is None and seen_at:
            change = await sources.change_between(path, seen_at, head)
        if before and not once_defined:
            once_defined = (await sources.find(name, before)).defined
        if exists or change is None or change.previous_path != path:
            break
        moves.append(Rename(tracked, test, change.path))
    else:
        once_defined = False  # it may be defined wherever the file went next
    return Fate(tuple(moves), once_defined)
