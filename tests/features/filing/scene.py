"""What filing makes of a table's history, through the stored summaries."""

from contextlib import closing

from bot.features.filing.due import due_failures
from bot.features.filing.snapshot import Snapshot, TurnedOn
from bot.features.issues.store import cards
from bot.history.model.landing import LONG_AGO
from bot.history.store import summaries
from tests.features.table import REPOSITORY
from tests.history.stored import Copy

ALWAYS_ON = TurnedOn(LONG_AGO, None)


def snapshot_of(database, repo, turned_on=ALWAYS_ON):
    with database.engine.connect() as connection, closing(connection.begin_nested()):  # rolled back
        Copy(repo, REPOSITORY.id).update(connection)
        main = summaries.load(connection, REPOSITORY.id)
        coverage = cards.coverage(cards.still_open(connection, REPOSITORY.id))
    rules, jobs = repo.rules, tuple(key.name for key in main.jobs)
    due = due_failures(
        main.failing, main.flaked, main.last_failed, coverage, rules.filing, turned_on
    )
    return Snapshot(repo.now, REPOSITORY, rules, tuple(due), jobs=jobs)
