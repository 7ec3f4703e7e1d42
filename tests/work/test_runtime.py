import pytest

from bot.settings import Settings
from bot.work.runtime import fleeting_disk


@pytest.mark.parametrize(
    ("url", "environ", "warned"),
    [
        ("sqlite:///a.db", {"DYNO": "web.1"}, True),
        ("sqlite:///a.db", {}, False),
        ("postgres://127.0.0.1/a", {"DYNO": "web.1"}, False),
    ],
)
def test_sqlite_on_a_disk_that_does_not_last_gets_a_warning(url, environ, warned):
    assert ("Heroku" in (fleeting_disk(Settings(database_url=url), environ) or "")) == warned
