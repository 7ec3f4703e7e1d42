"""Fits the ranking's weights: a conditional logit, in which each window has one culprit."""

from collections.abc import Sequence
from math import exp, log
from operator import mul

# Few cases cannot tell similar signals apart, so all weights are drawn towards one value.
PRIOR, PULL = 2.0, 1.0
STEPS = 20

Rows = Sequence[Sequence[float]]  # each change's strengths; the culprit's come first


def shares(rows: Rows, weights: Sequence[float]) -> list[float]:
    odds = [exp(sum(map(mul, row, weights))) for row in rows]
    total = sum(odds)
    return [each / total for each in odds]


def surprise(rows: Rows, weights: Sequence[float]) -> float:
    return -log(shares(rows, weights)[0])


def fit(windows: Sequence[Rows]) -> list[float]:
    """Newton's method, one weight at a time."""
    weights = [PRIOR] * len(windows[0][0])
    columns = [list(zip(*rows, strict=True)) for rows in windows]
    blame = [shares(rows, weights) for rows in windows]
    for _ in range(STEPS):
        for index, weight in enumerate(weights):
            slope, curve = PULL * (PRIOR - weight), PULL
            for window, parts in zip(columns, blame, strict=True):
                weighted = list(map(mul, parts, window[index]))
                mean = sum(weighted) / sum(parts)
                slope += window[index][0] - mean
                curve += sum(map(mul, weighted, window[index])) / sum(parts) - mean**2
            step = max(-1.0, min(1.0, slope / curve))
            weights[index] += step
            blame = [
                [part * exp(step * value) for part, value in zip(parts, window[index], strict=True)]
                for window, parts in zip(columns, blame, strict=True)
            ]
    return weights
