"""A bisect that an earlier release stored goes on, or keeps its result."""

import pytest
from sqlalchemy import insert, select, text

from bot.db.database import Database
from bot.db.tables import bisects, repositories
from bot.features.bisect import store
from bot.features.bisect.search import Ending
from tests.db.released.story import START
from tests.db.released.test_upgrade import FOLDER, KIND, restore

SHAS = [letter * 40 for letter in "abcde"]
BUILD = {"provider": "buildkite", "pipeline": "acme/ci", "number": 7}


def stored_search(*findings, ending=None, signatures=()):
    """As the first release wrote it. `findings` are by commit; ... is one not tried."""
    job = {"pipeline": "acme/ci", "name": "tests"}
    steps = [
        {"sha": sha, "finding": finding, "url": f"http://127.0.0.1/{sha}", "releases": None}
        | {"build": None if finding else BUILD, "since": None if finding else START.isoformat()}
        for sha, finding in zip(SHAS, findings, strict=False)
        if finding is not ...
    ]
    search = {
        "by": "maintainer",
        "subject": {"job": job, "test": None, "cases": [], "signatures": [*signatures]},
        "commits": [{"sha": sha, "pull": None, "title": "", "author": None} for sha in SHAS],
        "favourite": SHAS[2],
        "steps": steps,
        "ending": ending,
        "detail": "",
        "old_pass": True,
    }
    return {"search": search, "replies": {}}


async def upgraded(database_url, state):
    def begin(connection):
        repo_id = connection.scalar(select(repositories.c.id))
        connection.execute(insert(bisects).values(repo_id=repo_id, number=1, state=state))
        start = text("INSERT INTO bisect_starts VALUES (:repo, 1, :sha, '2026-01-01 00:00:00')")
        connection.execute(start, {"repo": repo_id, "sha": SHAS[2]})
        return repo_id

    restore(database_url, (FOLDER / f"0001.{KIND}.sql").read_text())
    old = Database(database_url)
    repo_id = await old.run(begin)
    await old.close()
    db = await Database.open(database_url)
    found = await db.read(store.load, repo_id, 1), await db.read(store.spent, repo_id, 1, START)
    await db.close()
    return found[0].search, found[1]


async def test_a_running_one_awaits_the_job_that_it_has_paid_for(database_url):
    search, spent = await upgraded(
        database_url, stored_search("good", "no-build", None, ..., "bad")
    )
    assert (search.subject.provider, search.awaited.build.number) == ("buildkite", 7)
    assert spent.probes == {search.awaited.probe} == {SHAS[2]}
    assert max(search.weights) == search.weights[1] > search.weights[0]
    assert [each.sha for each in search.left] == SHAS[1:]


@pytest.mark.parametrize(
    ("findings", "culprit", "proven"),
    [
        (("good", "good", "bad", ..., "bad"), SHAS[2], True),
        (("good", "bad", "bad", ..., "bad"), SHAS[1], False),
        (("good", ..., ..., "good", "bad"), SHAS[4], False),
    ],
    ids=["proof", "an old pass", "a lone failure"],
)
async def test_a_result_is_kept_and_is_proof_only_if_it_would_be_today(
    database_url, findings, culprit, proven
):
    search, _ = await upgraded(database_url, stored_search(*findings, ending="found"))
    assert (search.ending, search.culprit.sha, search.is_proven) == (Ending.FOUND, culprit, proven)
