"""The steps of a job that come before and after its tests."""

from dataclasses import dataclass
from functools import cache

from .recordings import Suite


@dataclass(frozen=True)
class Action:
    uses: str
    inputs: tuple[tuple[str, str], ...] = ()
    output: str = ""


@dataclass(frozen=True)
class Command:
    run: str
    output: str = ""


CHECKOUT = "actions/checkout@v4"
SYNCING = "Syncing repository: shop/shop\n"
TOOLS: dict[str, tuple[Action | Command, ...]] = {
    "python": (
        Action("actions/setup-python@v5", (("python-version", "3.11"),)),
        Command("pip install -q pytest pytest-xdist pytest-rerunfailures tox"),
    ),
    "go": (Action("actions/setup-go@v5", (("go-version", "stable"), ("cache", "false"))),),
    "rust": (Command("rustup default stable"),),
    "javascript": (
        Action("actions/setup-node@v4", (("node-version", "20"),)),
        Command("npm install --silent"),
    ),
    "java": (
        Action("actions/setup-java@v4", (("distribution", "temurin"), ("java-version", "17"))),
    ),
}
LINT = Command("git diff --check")
AFTER = Command("du -sh .", "1.2M\t.\n")


@cache
def before_tests(suite: Suite) -> tuple[Action | Command, ...]:
    inputs: tuple[tuple[str, str], ...] = ()
    if suite.layout == "affected":
        inputs = (("fetch-depth", "2"),)
    elif suite.cache == "":
        inputs = (("clean", "false"),)
    steps = (Action(CHECKOUT, inputs, SYNCING), *TOOLS[suite.language])
    if not suite.cache:
        return steps
    keys = (("path", suite.cache), ("key", "tests-${{ github.sha }}"), ("restore-keys", "tests-"))
    return (*steps, Action("actions/cache@v4", keys, "Cache restored successfully\n"))


def upload(suite: Suite) -> Action | None:
    if not suite.junit:
        return None
    name = "junit-${{ github.job }}-${{ strategy.job-index }}"
    return Action("actions/upload-artifact@v4", (("name", name), ("path", suite.junit)))
