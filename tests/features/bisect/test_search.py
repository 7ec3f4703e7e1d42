"""The search, against made-up results."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.bisect import SUBJECT
from bot.features.bisect.search import Ending, Search, Step
from bot.features.suspects.blame import WindowCommit
from bot.features.suspects.trials import Finding

WORLD, FLAKE = 0, 1000


def bisect(size, breaks_at, top=None, *, untestable=(), ends_known=True, flakes=(), **options):
    """Commit 0 comes before the window. `flakes` are the runs that fail by chance, from 0.

    Returns the ended search, and the commits that it ran.
    """
    commits = tuple(WindowCommit(str(n), None, "") for n in range(size + 1))
    weights = tuple(size if n == top else 1 for n in range(1, size + 1))
    known = (Step("0", Finding.GOOD), Step(str(size), Finding.BAD, fresh=True))
    subject = SUBJECT if ends_known else replace(SUBJECT, began=None)
    repeats, ran = options.pop("repeats", 0), []
    search = Search("ada", subject, commits, weights, known * ends_known, repeats).concluded()
    while not search.ending:
        place = int(search.next_commit())
        finding = Finding.BAD if place >= breaks_at or len(ran) in flakes else Finding.GOOD
        finding = Finding.NO_BUILD if place in untestable else finding
        search = search.after(Step(str(place), finding, fresh=True, probe="id", **options))
        ran.append(place)
    return search, ran


@pytest.mark.parametrize("top", [None, 1, 17, 40])
def test_any_culprit_among_40_is_proved_within_12_runs_whatever_the_top_suspect(top):
    for culprit in range(1, 41):
        search, ran = bisect(40, culprit, top)
        assert (search.culprit.sha, search.is_proven, len(ran) <= 12) == (str(culprit), True, True)
        assert culprit - 1 in ran


def test_a_right_suspect_saves_runs():
    assert len(bisect(40, 17, 17)[1]) <= 5 < len(bisect(40, 17)[1])


def test_failures_on_main_since_save_runs():
    assert bisect(1, 1, repeats=3)[1] == [0, 1]
    assert len(bisect(1, 1)[1]) > 2


@pytest.mark.parametrize("runs", range(6))
def test_an_outage_that_ends_half_way_confirms_nobody(runs):
    assert bisect(8, FLAKE, flakes=range(runs), repeats=5)[0].culprit is None


@pytest.mark.parametrize("flake", range(4))
def test_a_failure_by_chance_on_the_way_does_not_mislead_it(flake):
    assert bisect(40, 33, 12, flakes=[flake])[0].culprit.sha == "33"


@pytest.mark.parametrize("size", [1, 2, 40])
def test_when_everything_fails_now_the_world_has_changed(size):
    search, ran = bisect(size, WORLD, top=1)
    assert (search.ending, search.culprit, ran[-1]) == (Ending.WORLD, None, 0)


@pytest.mark.parametrize("size", [1, 2, 40])
def test_when_nothing_fails_again_it_is_a_flake(size):
    search, ran = bisect(size, FLAKE, top=1)
    assert (search.ending, search.culprit, ran[-1]) == (Ending.FLAKE, None, size)


def test_probes_that_never_fail_neither_confirm_the_last_commit_nor_make_a_flake():
    search, _ = bisect(8, FLAKE, repeats=5, apart=True)
    assert (search.ending, search.culprit) == (Ending.NOT_REPRODUCED, None)


@pytest.mark.parametrize("culprit", [5, 35])
def test_a_stretch_that_cannot_be_tested_does_not_use_up_the_runs(culprit):
    search, ran = bisect(40, culprit, untestable=range(14, 27))
    assert (search.culprit.sha, len(ran) <= 14) == (str(culprit), True)


@pytest.mark.parametrize(
    ("culprit", "ending"), [(0, Ending.EARLIER), (1, Ending.FOUND), (9, Ending.NOT_REPRODUCED)]
)
def test_ends_that_were_not_seen_are_run_and_not_assumed(culprit, ending):
    assert bisect(8, culprit, ends_known=False)[0].ending is ending


@given(st.integers(1, 30), st.integers(1, 30), st.sets(st.integers(0, 30)), st.booleans())
def test_a_culprit_is_named_only_with_proof_and_is_never_lost(culprit, top, untestable, known):
    search, _ = bisect(30, culprit, top, untestable=untestable, ends_known=known)
    assert str(culprit) in [each.sha for each in search.left]
    if untestable.isdisjoint({culprit, culprit - 1}):
        assert search.culprit.sha == str(culprit)
    else:
        assert search.ending is Ending.NARROWED
