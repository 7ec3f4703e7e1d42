"""Cards of earlier releases open as they are, until the next look makes them anew."""

from sqlalchemy import select

from bot.db import tables
from bot.db.database import Database
from bot.features.issues.store import cards
from tests.db.released.test_upgrade import FOLDER, KIND, restore


async def test_old_cards_open_and_their_issues_are_due(database_url):
    def read(connection):
        rows = connection.execute(select(tables.issues).filter_by(closed_at=None)).all()
        listed = cards.still_open(connection, rows[0].repo_id)
        return rows, cards.details(connection, rows[0].repo_id, listed)

    restore(database_url, (FOLDER / f"0001.{KIND}.sql").read_text())
    db = await Database.open(database_url)
    still_open, details = await db.read(read)
    await db.close()

    assert {row.look_again_at == row.created_at for row in still_open} == {True}
    assert any(detail.tracks for detail in details.values())
