"""A quick seeded part of `benchmarks.closing`."""

import pytest

from benchmarks.closing.histories import compose, modes
from benchmarks.closing.play_in_sandbox import play_in_sandbox
from benchmarks.closing.scoring import score, score_seed
from benchmarks.day.simulation import simulation


def test_nothing_is_closed_or_reopened_wrongly_and_fixed_tests_close():
    scores = [score_seed(seed, mode) for seed, mode in enumerate(modes() * 12)]
    assert [each for each in scores if each.wrong] == []
    fixed = [each for each in scores if each.closed_in_time is not None]
    assert sum(each.closed_in_time for each in fixed) >= 0.95 * len(fixed) > 100


@pytest.mark.parametrize("mode", ["pytest", "go test"])
async def test_the_whole_bot_does_as_its_core_does(mode):
    seed = next(seed for seed in range(100) if score_seed(seed, mode).closed_in_time)
    history = compose(seed, mode)
    async with simulation() as world:
        played = score(history, await play_in_sandbox(world, history))
    assert (played.wrong, played.closed_in_time) == ((), True)
