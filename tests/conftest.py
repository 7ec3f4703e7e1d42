import os
import uuid

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import NullPool, create_engine, make_url

from bot.store.database import Database

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

NOWHERE = "http://127.0.0.1:9"


@pytest.fixture(autouse=True, scope="session")
def _loopback_only():
    """Keep the developer's own credentials out, and every default address on this machine."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GITHUB_", "BUILDKITE_")) or name in ("DATABASE_URL", "RULES_PATH"):
                patch.delenv(name)
        patch.setenv("GITHUB_API_URL", NOWHERE)
        patch.setenv("BUILDKITE_API_URL", f"{NOWHERE}/v2")
        yield


@pytest.fixture
def database_url(tmp_path):
    """An empty database: SQLite, or a new one on the PostgreSQL server at TEST_DATABASE_URL."""
    server = os.environ.get("TEST_DATABASE_URL")
    if not server:
        yield f"sqlite:///{tmp_path}/test.db"
        return
    url = make_url(server).set(drivername="postgresql+psycopg")
    admin = create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    name = f"test_{uuid.uuid4().hex}"
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield url.set(drivername="postgresql", database=name).render_as_string(hide_password=False)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def db(database_url):
    database = await Database.open(database_url)
    yield database
    await database.close()
