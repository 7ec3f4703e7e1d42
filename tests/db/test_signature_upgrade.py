"""What the first release stored under its signatures is found under today's."""

from sqlalchemy import insert, select

from bot.db.database import Database
from bot.db.tables import bisects, causes, issues
from bot.features.duplicates import store as duplicates
from bot.features.duplicates.decide import find_relatives
from bot.history.model.fingerprint import fingerprint
from bot.history.store import logs
from tests.db.released.story import START
from tests.db.released.test_upgrade import FOLDER, KIND, restore
from tests.db.test_bisect_upgrade import stored_search
from tests.failures import log_of
from tests.parsing.recordings import pasted


async def test_bisects_and_the_index_of_issues(database_url):
    def begin_a_bisect(connection):
        cause = connection.execute(select(*causes.c["repo_id", "job_id", "signature"])).first()
        state = stored_search(signatures=[cause.signature])
        connection.execute(insert(bisects).values(repo_id=cause.repo_id, number=1, state=state))
        return cause

    restore(database_url, (FOLDER / f"0001.{KIND}.sql").read_text())
    old = Database(database_url)
    cause = await old.run(begin_a_bisect)
    await old.close()

    db, new = await Database.open(database_url), fingerprint(pasted(log_of()))
    state = await db.read(lambda connection: connection.scalar(select(bisects.c.state)))
    logged = (await db.read(logs.causes_of, [cause.job_id]))[cause.job_id]
    indexed = await db.read(duplicates.candidates, cause.repo_id, new.keys(), START)
    versions = await db.read(lambda c: set(c.scalars(select(issues.c.signature_version))))
    await db.close()

    (signature,) = state["search"]["subject"]["signatures"]
    assert cause.signature.startswith("v1:") and signature in [each.signature for each in logged]
    assert [each.number for each in find_relatives(9, new, indexed).duplicates] == [1, 2]
    assert versions == {1}  # so the sweep reads them again
