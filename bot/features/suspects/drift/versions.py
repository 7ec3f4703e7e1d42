"""Compares versions as all ecosystems roughly agree to."""

import operator
import re
from enum import IntEnum

_RELEASE = re.compile(r"\d{1,20}(?:\.\d{1,20})*")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Step(IntEnum):
    MAJOR = 0
    MINOR = 1
    PATCH = 2


def release(version: str) -> tuple[int, ...]:
    found = _RELEASE.search(version)
    return tuple(map(int, found[0].split("."))) if found else ()


def identity(version: str) -> tuple[tuple[int, ...], str]:
    """The same for 1.17 and 1.17.0, and for 2024.06.2 and 2024.6.2."""
    return _padded(release(version)), _RELEASE.sub("", version, count=1)


def step(before: str, after: str) -> Step:
    old, new = _padded(release(before)), _padded(release(after))
    if old[0] >= 2000:
        return Step.PATCH if old[:2] == new[:2] else Step.MINOR  # a new year breaks nothing
    if old[0] != new[0]:
        return Step.MAJOR
    return Step.PATCH if old[1] == new[1] else Step.MINOR


def allows(sign: str, bound: str, version: str) -> bool:
    """Whether a requirement such as `<2`, `^1.4` or a plain `3.12` admits the version."""
    limit, own = release(bound), _padded(release(version))
    if sign in _ORDERS:
        return bool(_ORDERS[sign](own, _padded(limit)))
    fixed = {"^": 1 if limit[0] else 2, "~": 2, "~=": len(limit) - 1, "~>": len(limit) - 1}
    if sign in fixed:
        return own >= limit and own[: fixed[sign]] == _padded(limit)[: fixed[sign]]
    return (own[: len(limit)] == limit) != (sign == "!=")


def _padded(numbers: tuple[int, ...]) -> tuple[int, ...]:
    return numbers + (0,) * (6 - len(numbers))
