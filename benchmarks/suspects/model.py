"""A conditional logit: each choice is among some rows, of which one is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from operator import mul

STEPS, CLOSE_ENOUGH = 30, 0.005


@dataclass(frozen=True)
class Choice:
    rows: Sequence[Sequence[float]]  # the right one first
    weight: float


def fit(choices: Sequence[Choice], prior: Sequence[float], pull: Sequence[float]) -> list[float]:
    """Newton's method. Each weight is drawn towards its `prior`, as strongly as its `pull` says."""
    weights, size = list(prior), len(prior)
    columns = list(zip(*(row for choice in choices for row in choice.rows), strict=True))
    counts = [choice.weight for choice in choices]
    right = [_dot(counts, [choice.rows[0][i] for choice in choices]) for i in range(size)]
    for _ in range(STEPS):
        shares = [_shares(choice.rows, weights) for choice in choices]
        mass = [c.weight * part for c, parts in zip(choices, shares, strict=True) for part in parts]
        means = [
            [_dot(parts, column) for column in zip(*choice.rows, strict=True)]
            for choice, parts in zip(choices, shares, strict=True)
        ]
        squares, centres = (
            _products(columns, mass),
            _products(list(zip(*means, strict=True)), counts),
        )
        curve = [
            [squares[i][j] - centres[i][j] + pull[i] * (i == j) for j in range(size)]
            for i in range(size)
        ]
        slope = [
            right[i] - _dot(mass, columns[i]) + pull[i] * (prior[i] - weights[i])
            for i in range(size)
        ]
        step = _solve(curve, slope)
        longest = max(map(abs, step))
        weights = [w + each / max(1, longest) for w, each in zip(weights, step, strict=True)]
        if longest < CLOSE_ENOUGH:
            break
    return weights


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(map(mul, a, b))


def _shares(rows: Sequence[Sequence[float]], weights: Sequence[float]) -> list[float]:
    odds = [exp(_dot(row, weights)) for row in rows]
    total = sum(odds)
    return [each / total for each in odds]


def _products(columns: Sequence[Sequence[float]], mass: Sequence[float]) -> list[list[float]]:
    scaled = [list(map(mul, column, mass)) for column in columns]
    half = [[_dot(one, other) for other in columns[: i + 1]] for i, one in enumerate(scaled)]
    return [[half[max(i, j)][min(i, j)] for j in range(len(half))] for i in range(len(half))]


def _solve(matrix: list[list[float]], values: list[float]) -> list[float]:
    """Gauss-Jordan. The matrix is positive definite, so no pivot is zero."""
    rows = [[*row, value] for row, value in zip(matrix, values, strict=True)]
    for index in range(len(rows)):
        pivot = [each / rows[index][index] for each in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]
