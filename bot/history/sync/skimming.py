"""A cold start leaves the green runs of Actions for later, where they can only add passes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection

from bot.ci.actions.runs import is_clean
from bot.ci.provider import BuildJobs
from bot.history.store import builds
from bot.model import Build, BuildRef, Job, JobKey, JobState

_UNTROUBLED = (JobState.PASSED, JobState.NOT_RUN, JobState.RUNNING)


@dataclass(slots=True)
class Skim:
    left_out: set[Build] = field(default_factory=set)
    edges: set[Build] = field(default_factory=set)  # green, and next to one that is left out
    troubled: set[Build] = field(default_factory=set)


def skim(listed: Iterable[Build]) -> Skim:
    """Of each kind it keeps the newest, the troubled, and those beside them."""
    kinds, found = defaultdict(list), Skim()
    for build in dict.fromkeys(each for each in listed if each.ref.provider == "actions"):
        kinds[build.ref.pipeline, build.trigger].append(build)
    for kind in kinds.values():
        kind.sort(key=lambda build: (build.created_at, build.ref.number), reverse=True)
        for n, build in enumerate(kind):
            if not is_clean(build):
                found.troubled.add(build)
            elif n and all(map(is_clean, around := kind[n - 1 : n + 2])):
                found.left_out.add(build)
                found.edges.update(around)
    found.edges -= found.left_out
    return found


def hides_nothing(
    connection: Connection, repo_id: int, skimmed: Skim, fetched: Mapping[BuildRef, BuildJobs]
) -> bool:
    """A green run may have skipped the job that failed, whose pass is then in one left out."""

    def jobs(build: Build) -> Collection[Job]:
        if build.ref in fetched:
            return fetched[build.ref].jobs
        stored = builds.get(connection, repo_id, build.ref)
        return stored[1].values() if stored else ()

    troubled: dict[str, set[JobKey]] = defaultdict(set)
    for build in skimmed.troubled | skimmed.edges:  # a green one may allow a job to fail
        troubled[build.ref.pipeline] |= {j.key for j in jobs(build) if j.state not in _UNTROUBLED}
    return all(
        troubled[build.ref.pipeline] <= {j.key for j in jobs(build) if j.state is JobState.PASSED}
        for build in skimmed.edges
    )
