import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.errors import InputError
from bot.store.database import Database
from bot.store.schema import all_tables


def differences(connection):
    return compare_metadata(MigrationContext.configure(connection), all_tables())


async def test_migrations_build_the_declared_tables(db):
    assert await db.read(differences) == []


async def test_a_database_from_a_newer_release_is_refused(db):
    await db.run(lambda c: c.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer ci-sheriff"):
        await Database.open(db.url)
