"""The `History` that an issue would be given, from commits and runs in memory.

It stands in for the database and for GitHub's contents. All judgement is the bot's own.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache

from bot.history.model.comparisons import comparisons
from bot.history.model.gone_jobs import FEWEST_ABSENCES, Lineup, is_gone
from bot.history.model.job_moves import Span, new_names, numbered_alike
from bot.history.model.job_names import matching_jobs, unseen_jobs
from bot.history.model.renames import Rename
from bot.history.model.reverts import find_reverts
from bot.history.model.siblings import builds_to_list
from bot.history.model.signature import signature
from bot.history.model.unstored import own_causes, with_report
from bot.model import (
    Build,
    Cause,
    Definition,
    History,
    Job,
    JobKey,
    JobState,
    LinkedLog,
    Report,
    Run,
    Targets,
    TestId,
    Trigger,
)
from bot.parsing.definitions import describe
from bot.parsing.definitions.configuration import (
    MAX_NAMED,
    NAMING_DEPTH,
    configuration_files,
    named_files,
)
from bot.parsing.definitions.locate import defines, has_source, in_folders, source_files

Tree = frozenset[tuple[str, str]]  # each file's path and text


@dataclass(frozen=True, eq=False)
class Commit:
    position: int
    at: datetime
    tree: Tree = frozenset()
    title: str = ""
    renames: tuple[tuple[str, str], ...] = ()

    @property
    def sha(self) -> str:
        return f"{self.position:07x}".ljust(40, "c")


@dataclass(eq=False)
class JobRun:
    commit: Commit
    build: Build
    job: Job
    report: Report | None  # None: its log is unread
    _runs: dict[object, Run] = field(default_factory=dict, init=False)

    @property
    def causes(self) -> tuple[Cause, ...]:
        return own_causes(self.report or Report(), self.job.state)

    def run(self, tests: tuple[TestId, ...], renames: tuple[Rename, ...]) -> Run:
        key = tests, renames, id(self.report), id(self.job), id(self.build)
        if key not in self._runs:
            self._runs = {key: self._run(tests, renames)}
        return self._runs[key]

    def _run(self, tests: tuple[TestId, ...], renames: tuple[Rename, ...]) -> Run:
        bare, report = Run(self.build, self.job, self.commit.position, self.commit.at), self.report
        if report is None:
            return bare
        every = {**report.results, **report.executions}
        names = {test: test for test in every if any(map(test.overlaps, tests))}
        for rename in renames:
            names |= {test: rename.backward(test) for test in every if test.overlaps(rename.new)}
        return with_report(bare, report, names)


def history_of(
    commits: Sequence[Commit],
    job_runs: Iterable[JobRun],
    targets: Targets,
    linked: Sequence[LinkedLog] = (),
) -> History:
    own = [each for each in job_runs if each.build.trigger is not Trigger.ELSEWHERE]
    keys, tests = frozenset(each.job.key for each in own), targets.tests
    named = {name: _matching(name, keys) for name in (*targets.jobs, *targets.seen_in)}
    whole = {name: named[name] for name in targets.jobs}
    pointed = {log.job.key for log in linked if log.job} & keys
    home = pointed.union(*(named[name] for name in targets.seen_in))
    renames = (
        _renames(commits, tests, (each.run(tests, ()) for each in own))
        if any(c.renames for c in commits)
        else ()
    )
    failed = (test for each in own if each.report for test in each.report.tests)
    known = (*tests, *dict.fromkeys(f for f in failed if any(t.covers(f) for t in tests)))
    runs = [each.run(known, renames) for each in own]
    test_jobs = {run.job.key for run in runs if run.results or run.groups} | (
        home if tests else set()
    )
    spans = _spans(runs)
    heirs = {
        k: new_names(k, spans, gone=_is_gone(k, runs, 1)) for k in test_jobs.union(*whole.values())
    }
    for key in test_jobs:
        heirs[key] |= numbered_alike({key, *heirs[key]}, keys) - {key}
    mine = set(heirs).union(*heirs.values())
    kept = [run for run in runs if run.job.key in mine]
    if reverts := find_reverts((commit.position, commit.title) for commit in commits):
        kept = [replace(run, reverts=reverts) for run in kept]
    quotable = [each for each in own if each.job.key in mine and each.build.disclosable]
    history = History(
        tuple(kept),
        whole,
        frozenset(home),
        frozenset(key for key in mine if _is_gone(key, runs, FEWEST_ABSENCES)),
        unseen_jobs(targets.seen_in, named, linked=bool(pointed)),
        heirs,
        max((commit.position for commit in commits), default=None),
        renamed={rename.tracked: rename.path for rename in renames},
        last_build_at=max((each.build.created_at for each in own), default=None),
        causes={signature(cause): cause for each in quotable for cause in each.causes},
        lineups={
            ref: frozenset((e.job.key.name, e.job.state) for e in own if e.build.ref == ref)
            for ref in builds_to_list(kept)
        },
    )
    return _with_definitions(history, commits, tests, renames)


_matching = lru_cache(maxsize=1024)(matching_jobs)


def _spans(runs: Iterable[Run]) -> dict[JobKey, Span]:
    positions = defaultdict(list)
    for run in runs:
        positions[run.job.key].append(run.position)
    return {key: (min(its), max(its)) for key, its in positions.items()}


def _is_gone(key: JobKey, runs: Sequence[Run], fewest: int) -> bool:
    builds: dict[Build, set[tuple[str, JobState]]] = defaultdict(set)
    for run in sorted(runs, key=lambda run: run.position):
        if run.job.key.pipeline == key.pipeline:
            builds[run.build].add((run.job.key.name, run.job.state))
    lineups = [Lineup(build.trigger, frozenset(jobs)) for build, jobs in builds.items()]
    triggers = {run.build.trigger for run in runs if run.job.key == key}
    return is_gone(key.name, triggers, lineups[::-1], fewest)


def _renames(
    commits: Sequence[Commit], tests: Sequence[TestId], runs: Iterable[Run]
) -> tuple[Rename, ...]:
    seen = [(run.position, result.test) for run in runs for result in run.results]
    found = []
    for test in tests:
        position, named = next((each for each in seen if test.covers(each[1])), (1, test))
        placed = replace(test, runner=named.runner)
        if not test.file:
            placed = replace(placed, file=named.file, scope=named.scope or test.scope)
        path = _locate(placed, commits[position - 1].tree)[0]
        for old, new in (rename for commit in commits[position:] for rename in commit.renames):
            if old == path:
                found.append(Rename(test, placed, path := new))
    return tuple(found)


def _with_definitions(
    history: History, commits: Sequence[Commit], tests: Sequence[TestId], renames: Sequence[Rename]
) -> History:
    trees = {commit.sha: commit.tree for commit in commits}
    found: dict[str, dict[TestId, Definition]] = defaultdict(dict)
    for test, (function, commands, shas) in comparisons(tests, history):
        moves = (each.forward(function) for each in renames if each.tracked == test)
        names = *in_folders(function, commands), function, *moves
        for sha in shas:
            found[sha][function] = _definition(names, function.runner, commands, trees[sha])
    runs = (
        replace(run, definitions=tuple(found[run.build.sha].items()))
        if run.build.sha in found
        else run
        for run in history.runs
    )
    return replace(history, runs=tuple(runs))


def _locate(test: TestId, tree: Tree) -> tuple[str | None, bool]:
    files = dict(tree)
    paths = source_files(test, files) if has_source(test) else []
    defining = next((path for path in paths if _defines(path, files[path], test)), None)
    return defining or next(iter(paths), None), defining is not None


@lru_cache(maxsize=1_000)
def _definition(
    names: tuple[TestId, ...], runner: str | None, commands: tuple[str, ...], tree: Tree
) -> Definition:
    """`runner` is part of the key, as tests compare equal without it."""
    files = dict(tree)
    located = [(name, *_locate(name, tree)) for name in names]
    test, path, _ = max(located, key=lambda each: (each[2], each[1] is not None))
    texts = {name: files[name] for name in configuration_files(test, path, files)}
    for _ in range(NAMING_DEPTH):
        named = _named(path, commands, frozenset(texts.items()))
        others = [name for name in named if name in files and name not in texts]
        texts |= {name: files[name] for name in others[:MAX_NAMED]}
    texts |= {path: files[path]} if path else {}
    return _describe(test, runner, path, frozenset(texts.items()))


_defines = lru_cache(maxsize=10_000)(defines)


@lru_cache(maxsize=10_000)
def _named(path: str | None, commands: tuple[str, ...], texts: Tree) -> list[str]:
    return named_files(path, commands, dict(sorted(texts)))


@lru_cache(maxsize=10_000)
def _describe(test: TestId, runner: str | None, path: str | None, texts: Tree) -> Definition:
    return describe(test, path, dict(texts))
