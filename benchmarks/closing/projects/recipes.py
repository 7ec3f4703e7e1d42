"""Which versions of a project are recorded in a setting, and what each must turn out to be."""

from collections.abc import Iterator
from dataclasses import dataclass

from .edits import Edit
from .runner import Runner, Setting


@dataclass(frozen=True)
class Recipe:
    name: str
    edit: Edit
    green: bool
    passes: bool  # whether the tracked test truly does, in every place
    luck: str | None = None  # "always" or "once" bad
    touches: str = "cart"  # which part of the shop its commit changed
    earlier: "Recipe | None" = None  # runs first, and leaves its cache


def recipes(runner: Runner, name: str, setting: Setting) -> Iterator[Recipe]:
    if setting.cache is not None:
        yield from _cached(runner, setting)
        return
    code = runner.code
    broken = code["legacy" if setting.layout in ("pair", "environments") else "broken"]
    yield Recipe("good", (), True, True)
    yield Recipe("broken", broken, False, False)
    yield Recipe("fixed", code["fixed"], True, True)
    for hides, padding in ((setting.hides, runner.add_one), (setting.file_hides, runner.add_three)):
        for how, edit in hides.items():
            yield Recipe(f"hidden:{how}", broken + edit, True, False)
            yield Recipe(f"hidden:{how}, tests added", broken + padding + edit, True, False)
    for how, edit in setting.retries.items():
        yield Recipe(f"retried:{how}", code["racy"] + edit, True, False, "once")
    for how, edit in setting.noise.items():
        yield Recipe(f"fixed:{how}", code["fixed"] + edit, True, True)
    if "renamed" in setting.noise:
        yield Recipe("broken:renamed", broken + setting.noise["renamed"], False, False)
    if name == "plain":
        yield Recipe("fixed:tests added", code["fixed"] + runner.add_three, True, True)
        yield Recipe("fixed:neighbour added", code["fixed"] + runner.add_one, True, True)
        yield Recipe("second", code["second"], False, False)
        yield Recipe("lucky", code["racy"], True, True)
        yield Recipe("unlucky", code["racy"], False, False, "always")
    if setting.layout == "affected":
        yield Recipe("elsewhere:broken", broken, True, False, touches="stock")
        yield Recipe("elsewhere:fixed", code["fixed"], True, False, touches="stock")


def _cached(runner: Runner, setting: Setting) -> Iterator[Recipe]:
    code = runner.code
    good = Recipe("good", (), True, True)
    unlucky = Recipe("unlucky", code["racy"], False, False, "always", earlier=good)
    lucky = Recipe("lucky", code["racy"], True, True, earlier=unlucky)
    broken = Recipe("broken", code["broken"], False, False, earlier=good)
    fixed = Recipe("fixed", code["fixed"], True, True, earlier=broken)
    yield from (good, unlucky, lucky, broken, fixed)
    # Bad luck shows that a replay does not run the test.
    for first in (good, lucky, fixed):
        yield Recipe(f"replayed:{first.name}", first.edit, True, False, "always", earlier=first)
    uncached = code["fixed"] + setting.noise["uncached"]
    yield Recipe("fixed:uncached", uncached, True, True, earlier=fixed)
