"""Tests, and their outcome in every log that was read."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Connection,
    Row,
    Text,
    any_,
    false,
    func,
    insert,
    literal,
    or_,
    select,
)

from bot.db.schema import batches, lookup
from bot.db.tables import OUTCOME_CODES, OUTCOMES, TALLIED, jobs, outcomes, tests
from bot.history.store.codec import digest, dump_executions, load_executions
from bot.history.store.joins import IS_TROUBLE, RUNS_ON_MAIN, lock_history
from bot.model import Execution, Outcome, Report, TestId

# A folder can stand for every test there is. Past this, only those that ever failed are added.
MAX_QUIET_TESTS = 300

Stored = tuple[int, str | None]  # an outcome's code, and the executions
Digested = Mapping[Stored, Mapping[int, TestId]]


class Named(NamedTuple):
    test_id: int
    outcome: Outcome | None  # None: the log gave only totals for this file or package
    executions: tuple[Execution, ...]


def test_of(row: Row[Any]) -> TestId:
    return TestId(row.text, row.file, row.name, row.scope, row.parameters, row.runner)


def digested(report: Report) -> Digested:
    """Hashing a large suite takes a while, so it can be done outside the transaction."""
    found: dict[Stored, dict[int, TestId]] = defaultdict(dict)
    for test in {**report.results, **report.executions}:
        outcome = report.results.get(test)
        code = TALLIED if outcome is None else OUTCOME_CODES[outcome]
        stored = code, dump_executions(report.executions.get(test, ()), outcome)
        found[stored][digest(test.id, test.file, test.name, test.scope, test.case)] = test
    return found


def introduce(connection: Connection, repo_id: int, named: Mapping[int, TestId]) -> None:
    """Store the tests that are new, which is most of the work of `save`, ahead of it."""
    lock_history(connection, repo_id)
    _add_new(connection, repo_id, named)


def save(connection: Connection, repo_id: int, job_id: int, results: Digested) -> None:
    """The caller holds the repository's history lock."""
    for outcome, named in results.items():
        if _add_outcomes(connection, repo_id, job_id, outcome, named) < len(named):
            new = _add_new(connection, repo_id, named)
            _add_outcomes(connection, repo_id, job_id, outcome, new)


def matching(connection: Connection, repo_id: int, target: TestId) -> dict[int, TestId]:
    """The stored tests that `target` stands for, and the files or packages that may hold them."""
    query = select(tests).where(tests.c.repo_id == repo_id).order_by(tests.c.id)
    candidates = connection.execute(query.where(_may_match(target)))
    found = {row.id: test for row in candidates if target.overlaps(test := test_of(row))}
    if len(found) > MAX_QUIET_TESTS:
        found = _sample(connection, repo_id, found)
    return found | _containers(connection, repo_id, [target, *found.values()])


def tests_by_id(connection: Connection, ids: Collection[int]) -> dict[int, TestId]:
    rows = connection.execute(select(tests).where(tests.c.id.in_(ids)).order_by(tests.c.id))
    return {row.id: test_of(row) for row in rows}


def with_relatives(
    connection: Connection, repo_id: int, named: Mapping[int, TestId]
) -> dict[int, TestId]:
    """These stored tests, and those whose results may speak for them."""
    found = _containers(connection, repo_id, named.values()) | dict(named)
    for container in (test for test in named.values() if test.name is None):
        found |= matching(connection, repo_id, container)
    return found


def keys_running(connection: Connection, test_ids: Collection[int]) -> dict[int, bool]:
    """The ids of the job keys that named these tests on main, and whether they ran any."""
    ran = (outcomes.c.outcome != OUTCOME_CODES[Outcome.SKIPPED]).label("ran")
    source = RUNS_ON_MAIN.join(outcomes, outcomes.c.job_id == jobs.c.id)
    query = select(jobs.c.key_id, ran).select_from(source).distinct()
    found: dict[int, bool] = {}
    for batch in batches(test_ids):
        for row in connection.execute(query.where(outcomes.c.test_id.in_(batch))):
            found[row.key_id] = found.get(row.key_id, False) or bool(row.ran)
    return found


def of_jobs(
    connection: Connection, test_ids: Collection[int], job_ids: Collection[int]
) -> dict[int, list[Named]]:
    """For each job, the tests that it named."""
    found = defaultdict(list)
    query = select(*outcomes.c["job_id", "test_id", "outcome", "executions"]).where(
        outcomes.c.job_id.between(min(job_ids, default=0), max(job_ids, default=0))
    )
    for batch in batches(test_ids):
        these = query.where(outcomes.c.test_id.in_(batch)).order_by(outcomes.c.test_id)
        for job_id, test_id, code, text in connection.execute(these):
            if job_id in job_ids:
                outcome = OUTCOMES.get(code)
                found[job_id].append(Named(test_id, outcome, load_executions(text, outcome)))
    return found


class TestIndex:
    """Tells quickly whether any of a log's many tests overlaps a tracked one."""

    def __init__(self, named: Iterable[TestId]) -> None:
        self._by_name: dict[str | None, list[TestId]] = defaultdict(list)
        self._places: dict[tuple[str | None, str | None], TestId] = {}
        for test in named:
            self._by_name[test.name].append(test)
            self._places[test.file, test.scope] = test

    def overlaps(self, target: TestId) -> bool:
        candidates: Iterable[TestId]
        if target.name is None:
            candidates = self._places.values()
        elif "*" in target.name:
            candidates = (test for group in self._by_name.values() for test in group)
        else:
            names = (*target.possible_names, None)
            candidates = (test for name in names for test in self._by_name.get(name, ()))
        return any(map(target.overlaps, candidates))


def _among(connection: Connection, repo_id: int, digests: Collection[int]) -> ColumnElement[bool]:
    """One parameter, however many they are: binding each costs more than the query."""
    if connection.dialect.name == "sqlite":
        listed = func.json_each(json.dumps(list(digests))).table_valued("value")
        among: ColumnElement[bool] = tests.c.digest.in_(select(listed.c.value))
    else:
        among = tests.c.digest == any_(literal(list(digests), ARRAY(BigInteger)))
    return (tests.c.repo_id == repo_id) & among


def _add_new(connection: Connection, repo_id: int, found: Mapping[int, TestId]) -> list[int]:
    """The digests of those that were not stored yet."""
    known = set(
        connection.scalars(select(tests.c.digest).where(_among(connection, repo_id, found)))
    )
    if new := [key for key in found if key not in known]:
        connection.execute(insert(tests), [_row(repo_id, key, found[key]) for key in new])
    return new


def _add_outcomes(
    connection: Connection, repo_id: int, job_id: int, outcome: Stored, digests: Collection[int]
) -> int:
    """For those of the tests that are stored. Returns how many they are."""
    values = literal(job_id, BigInteger), literal(outcome[0]), literal(outcome[1], Text)
    rows = select(tests.c.repo_id, tests.c.id, *values).where(_among(connection, repo_id, digests))
    rows = rows.order_by(tests.c.id)  # the table's own order, so each page is written once
    add = insert(outcomes).from_select(
        ["repo_id", "test_id", "job_id", "outcome", "executions"], rows
    )
    return connection.execute(add, execution_options={"preserve_rowcount": True}).rowcount


def _row(repo_id: int, key: int, test: TestId) -> dict[str, Any]:
    return {
        "repo_id": repo_id,
        "digest": key,
        "name_digest": digest(test.name),
        "text": test.id,
        "file": test.file,
        "name": test.name,
        "scope": test.scope,
        "parameters": test.case,
        "runner": test.runner,
    }


def _may_match(target: TestId) -> ColumnElement[bool]:
    """A cheap filter that lets through at least what `TestId.covers` accepts."""
    if target.name is not None:
        if "*" not in target.name:
            return tests.c.name_digest.in_([digest(name) for name in target.possible_names])
        return tests.c.name.contains(max(target.name.split("*"), key=len), autoescape=True)
    parts = ((tests.c.file, target.file, r"[/*]"), (tests.c.scope, target.scope, r"[/.:]"))
    return or_(
        false(),
        *(
            column.contains(_last_piece(text, separators), autoescape=True)
            for column, text, separators in parts
            if text
        ),
    )


def _last_piece(text: str, separators: str) -> str:
    return next(filter(None, reversed(re.split(separators, text))), "")


def _sample(connection: Connection, repo_id: int, found: Mapping[int, TestId]) -> dict[int, TestId]:
    query = select(outcomes.c.test_id).where(outcomes.c.repo_id == repo_id, IS_TROUBLE).distinct()
    kept = found.keys() & set(connection.scalars(query))
    kept.update(list(found)[:MAX_QUIET_TESTS])
    # One from each file, so that a name which fits several files still shows that.
    kept.update(list({test.file: key for key, test in found.items()}.values())[:MAX_QUIET_TESTS])
    return {key: test for key, test in found.items() if key in kept}


def _containers(connection: Connection, repo_id: int, held: Iterable[TestId]) -> dict[int, TestId]:
    places = {(test.file, test.scope): test for test in held}.values()
    rows = lookup(connection, tests, repo_id=repo_id, name_digest=digest(None))
    return {row.id: test for row in rows if any(map((test := test_of(row)).covers, places))}
