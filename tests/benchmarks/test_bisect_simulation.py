"""The simulation of bisects, on a small sample."""

from random import Random

from benchmarks.bisect import Range, flake_aware, measure, plain

DICE = Random(0)
CASES = [Range.draw(DICE) for _ in range(200)]


def test_the_search_sees_through_what_misleads_plain_bisection():
    own, usual = measure(flake_aware(16), CASES, 1), measure(plain, CASES, 1)
    assert own.right > 0.96 > 0.6 > usual.right
    assert own.innocent <= 0.01 < 0.4 < usual.innocent


def test_plain_bisection_is_right_when_there_is_a_culprit_and_no_flake():
    cases = [Range(size, size // 2, 0, 1, 0.5) for size in range(2, 50)]
    assert measure(plain, cases, 1).right == 1
