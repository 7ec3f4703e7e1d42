import pytest

from bot.markdown.words import headline
from bot.model import Cause

MORE = "Then it goes on" + " and on" * 15


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("it is short. So it stays.", "it is short. So it stays."),
        (f"the price list has no currency. {MORE}", "the price list has no currency."),
        (f"the price list has no currency\n{MORE}", "the price list has no currency"),
        (f"Failed. The list has no currency. {MORE}", "Failed. The list has no currency."),
        (f"name a currency for it, e.g. EUR. {MORE}", "name a currency for it, e.g. EUR."),
        (f"it can't read 'the price list. EUR'. {MORE}", "it can't read 'the price list. EUR'."),
        (f"these prices have no currency:\ntea. {MORE}", "these prices have no currency:\ntea."),
        ("x" * 500, "x" * 187 + "…"),
    ],
)
def test_a_long_headline_ends_with_its_first_sentence(message, expected):
    assert headline(Cause("ValueError", message)) == f"ValueError: {expected}"
