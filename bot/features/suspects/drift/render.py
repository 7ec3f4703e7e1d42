"""The comment's section on what changed besides the code."""

from bot.features.suspects.differences import Difference, Drift
from bot.markdown.escape import code, link, text
from bot.markdown.words import listing
from bot.model.environment import Kind

MAX_NAMED, MAX_OTHERS, MAX_COMMITS = 3, 5, 3
MAX_NAME, MAX_VERSION = 100, 60


def drift_section(drift: Drift) -> str:
    named = [each for each in drift.differences if each.named][:MAX_NAMED]
    # The system's packages get updates every day.
    rest = [
        each for each in drift.differences if each not in named and each.kind is not Kind.SYSTEM
    ]
    others = rest[:MAX_OTHERS]
    if not (named or others):
        return ""
    cited: set[str] = set()
    rows = [f"- {_step(each)}{_origin(each, cited)}. {_evidence(each)}" for each in named]
    if others:
        more = drift.omitted + len(drift.differences) - len(named) - len(others)
        steps = "; ".join(
            _step(each) + (f" (in {_commits(each, cited)})" if each.commits else "")
            for each in others
        )
        rows.append(f"- {'Also ' if named else ''}{steps}{f'; and {more} more' if more else ''}.")
    green, red = link("last pass", drift.green_url), link("first failure", drift.red_url)
    return "\n".join([f"**What else changed** between the {green} and the {red}:", *rows])


def _step(each: Difference) -> str:
    name = code(each.name, MAX_NAME)
    if each.kind in (Kind.TOOLCHAIN, Kind.RUNNER):
        name = text(each.name, MAX_NAME)
    elif each.kind is Kind.CONTAINER:
        name = f"image {name}"
    show = code if each.kind in (Kind.RUNNER, Kind.CONTAINER) else text
    return f"{name} {show(each.before, MAX_VERSION)} → {show(each.after, MAX_VERSION)}"


def _origin(each: Difference, cited: set[str]) -> str:
    if each.commits:
        return f", changed in {_commits(each, cited)}"
    if each.known:
        return ", and no commit in the range changes it"
    return ", which a commit in the range may have brought in"


def _evidence(each: Difference) -> str:
    return (
        "The failure involves it, but may have another cause."
        if each.doubtful
        else "The failure points at it."
    )


def _commits(each: Difference, cited: set[str]) -> str:
    """One commit often changes many packages. `cited` gathers those that have been named."""
    new = [sha for sha in dict.fromkeys(each.commits) if sha not in cited]
    again = ["the same commit" if len(cited) == 1 else "a commit above"]
    names = [code(sha[:7]) for sha in new] + again * (not cited.isdisjoint(each.commits))
    cited.update(new[:MAX_COMMITS])
    return listing(names, MAX_COMMITS)
