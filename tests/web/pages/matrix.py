"""A matrix of twelve legs."""

from tests.shop import green

LEGS = [
    f"test ({system}-latest, 3.{minor})"
    for system in ("ubuntu", "macos", "windows")
    for minor in range(10, 14)
]


def matrix(result):
    return dict.fromkeys(LEGS, result)


def on_windows(result, elsewhere=None):
    return {leg: result if "windows" in leg else elsewhere or green() for leg in LEGS}
