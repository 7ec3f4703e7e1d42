from dataclasses import replace

import pytest

from bot.features.suspects.differences import Difference, Drift
from bot.features.suspects.drift.render import drift_section
from bot.model.environment import Kind

NUMPY = Difference(Kind.PYTHON, "numpy", "1.26.4", "2.0.0", named=True, known=True)


def test_the_named_one_then_a_few_others():
    others = [Difference(Kind.NPM, f"p{n}", "1", "2") for n in range(6)]
    python = Difference(Kind.TOOLCHAIN, "Python", "3.11.9", "3.12.1", commits=("b" * 40,))
    drift = Drift(
        (NUMPY, python, *others), 3, "https://ci.example.com/1", "https://ci.example.com/2"
    )
    assert drift_section(drift).split("\n") == [
        "**What else changed** between the [last pass](https://ci.example.com/1) "
        "and the [first failure](https://ci.example.com/2):",
        "- `numpy` 1.26.4 → 2.0.0, and no commit in the range changes it. "
        "The failure points at it.",
        "- Also Python 3.11.9 → 3.12.1 (in `bbbbbbb`); `p0` 1 → 2; `p1` 1 → 2; `p2` 1 → 2; "
        "`p3` 1 → 2; and 5 more.",
    ]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"known": False}, "may have brought in"),
        ({"commits": ("a" * 40,)}, "changed in `aaaaaaa`"),
        ({"doubtful": True}, "may have another cause"),
        ({"after": "@ada <b>"}, "`@ada` &lt;b>"),
    ],
)
def test_wording(changes, words):
    assert words in drift_section(Drift((replace(NUMPY, **changes),)))


def test_nothing_worth_reading():
    assert drift_section(Drift()) == ""
    assert drift_section(Drift((Difference(Kind.SYSTEM, "tzdata", "2024a", "2024b"),))) == ""


def test_a_commit_that_changes_many_packages_is_named_once():
    bumped = [Difference(Kind.NPM, name, "1", "2", commits=("a" * 40,)) for name in "pq"]
    assert "`p` 1 → 2 (in `aaaaaaa`); `q` 1 → 2 (in the same commit)." in drift_section(
        Drift(tuple(bumped))
    )
