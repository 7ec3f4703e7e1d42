from datetime import UTC, datetime

import pytest

from bot.features.filing import store
from bot.features.filing.decide import LATE_WRITE
from bot.features.filing.snapshot import Filed
from tests.features.table import REPOSITORY

NOW = datetime(2026, 3, 2, tzinfo=UTC)


@pytest.mark.parametrize(
    ("first", "second", "allowed"),
    [
        (Filed(("a", "b"), NOW), Filed(("b", "c"), NOW), False),
        (Filed(("a",), NOW, number=1), Filed(("a",), NOW), False),
        (Filed((), NOW), Filed((), NOW), False),
        (Filed(("a",), NOW), Filed(("b",), NOW), True),
        (Filed(("a",), NOW), Filed(("a",), NOW + LATE_WRITE), True),
    ],
    ids=["one cause", "answered meanwhile", "the list", "another cause", "never answered"],
)
async def test_of_two_workers_only_one_may_ask_for_an_issue(db, first, second, allowed):
    assert await db.run(store.save, REPOSITORY.id, first, first.at)
    assert await db.run(store.save, REPOSITORY.id, second, second.at) is allowed
