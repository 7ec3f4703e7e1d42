"""What the store holds about an issue's tests and jobs, read in one go."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from bot.history.model.job_moves import may_succeed, new_names, numbered_alike
from bot.history.model.job_names import matching_jobs, unseen_jobs
from bot.history.model.renames import Rename
from bot.history.model.siblings import builds_to_list
from bot.history.store import builds, chain, lineups, logs, outcomes, runs
from bot.history.store.last_failures import old_failures
from bot.history.sync.links import names_job
from bot.model import FAILING_STATES, History, JobKey, LinkedLog, Run, Targets, TestId, Trigger


@dataclass(frozen=True, slots=True)
class Selection:
    runs: Mapping[int, Run]  # by row id
    keys: Mapping[JobKey, int]  # the jobs that matter, with the ids of their keys
    test_jobs: frozenset[JobKey]  # those of them that a tracked test may be in
    whole_jobs: Mapping[str, frozenset[JobKey]]
    home_jobs: frozenset[JobKey]
    unseen_jobs: tuple[str, ...]
    heirs: Mapping[JobKey, frozenset[JobKey]]
    lost: bool  # nothing says in which job some test runs


def select_runs(
    connection: Connection,
    repo_id: int,
    targets: Targets,
    linked: Sequence[LinkedLog],
    renames: Sequence[Rename],
) -> Selection:
    keys = builds.main_keys(connection, repo_id)
    titles = builds.pipeline_titles(connection, repo_id)
    pointed = {log.job.key for log in linked if log.job}
    named = {
        name: _nearest(matching_jobs(name, keys, titles), pointed)
        for name in (*targets.jobs, *targets.seen_in)
    }
    whole = {name: named[name] for name in targets.jobs}
    home = {key for name in targets.seen_in for key in named[name]}
    linked_homes = _linked_homes(targets.tests, linked) & keys.keys()
    unseen = unseen_jobs(targets.seen_in, named, linked=bool(linked_homes))
    home |= linked_homes
    tests: dict[int, TestId] = {}
    old_names: dict[TestId, TestId] = {}
    running: set[int] = set()
    lost = False
    for target in targets.tests:
        found = outcomes.matching(connection, repo_id, target)
        for rename in (rename for rename in renames if rename.tracked == target):
            moved = outcomes.matching(connection, repo_id, rename.new)
            found |= moved
            old_names |= {test: rename.backward(test) for test in moved.values()}
        seen = outcomes.keys_running(connection, found)
        tests |= found
        running |= seen.keys()
        lost |= not home and not any(seen.values())
    recalled = {name for _, name in targets.needed_in}
    likely = home.union(*(matching_jobs(name, keys) for name in recalled))
    test_jobs = {key for key in keys if keys[key] in running or (targets.tests and key in likely)}
    heirs = _renamed(connection, repo_id, test_jobs.union(*whole.values()), keys)
    for key in test_jobs:
        heirs[key] |= numbered_alike({key, *heirs[key]}, keys) - {key}
    test_jobs = test_jobs.union(*(heirs[key] for key in test_jobs))
    mine = {key: keys[key] for key in test_jobs.union(*whole.values(), *heirs.values())}
    latest = (runs.latest_of(connection, key_id) for key_id in sorted(mine.values()))
    as_a_whole = {keys[key] for its in whole.values() for key in its}
    older = old_failures(connection, repo_id, tests, as_a_whole)
    loaded = runs.load(connection, repo_id, [*older, *latest], tests, old_names)
    return Selection(
        loaded, mine, frozenset(test_jobs), whole, frozenset(home), unseen, heirs, lost
    )


def to_history(connection: Connection, repo_id: int, found: Selection) -> History:
    """All but what only the repository's source can tell."""
    triggers: dict[JobKey, set[Trigger]] = {key: set() for key in found.keys}
    for run in found.runs.values():
        triggers[run.job.key].add(run.build.trigger)
    return History(
        tuple(found.runs.values()),
        found.whole_jobs,
        found.home_jobs,
        runs.gone_jobs(connection, repo_id, triggers),
        unseen_jobs=found.unseen_jobs,
        heirs=found.heirs,
        head=newest.position if (newest := chain.head(connection, repo_id)) else None,
        last_build_at=builds.last_finished_at(connection, repo_id),
        causes=logs.by_signature(connection, found.runs),
        lineups=lineups.of_builds(connection, repo_id, builds_to_list(found.runs.values())),
    )


def _renamed(
    connection: Connection, repo_id: int, wanted: Collection[JobKey], keys: Mapping[JobKey, int]
) -> dict[JobKey, frozenset[JobKey]]:
    """What each of these jobs is called now."""
    gone = runs.gone_jobs(connection, repo_id, dict.fromkeys(wanted, tuple(Trigger)), fewest=1)
    found: dict[JobKey, frozenset[JobKey]] = {}
    for key in wanted:
        others = [each for each in keys if may_succeed(key, each, gone=key in gone)]
        spans = {k: s for k in (key, *others) if others and (s := runs.span(connection, keys[k]))}
        found[key] = new_names(key, spans, gone=key in gone) if key in spans else frozenset()
    return found


def _nearest(fits: frozenset[JobKey], linked: Collection[JobKey]) -> frozenset[JobKey]:
    """Several pipelines may have a job of that name; a link says which is meant."""
    pipelines = {key.pipeline for key in fits if key in linked}
    return frozenset(key for key in fits if not pipelines or key.pipeline in pipelines)


def _linked_homes(tests: Sequence[TestId], linked: Sequence[LinkedLog]) -> set[JobKey]:
    """A link to a whole build also leads to jobs that failed for other reasons."""
    failed = [(log.job.key, log) for log in linked if log.job and log.job.state in FAILING_STATES]
    showing = {
        key
        for key, log in failed
        if log.report and any(a.overlaps(b) for a in log.report.tests for b in tests)
    }
    only_one = len({key for key, _ in failed}) == 1
    return showing | {
        key
        for key, log in failed
        if names_job(log.link) or (only_one and not (log.report and log.report.tests))
    }
