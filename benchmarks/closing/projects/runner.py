"""What a sample project says about itself.

Every project is a shop with the test files `cart`, `stock` and `users`, of three tests each. The
tracked test is in `cart` and has two assertions. It appends `PLACE start`, `PLACE half` and
`PLACE end` to the file `$WITNESS` before, between and after them, and that file is the truth.
Racy code goes wrong while the file `$WITNESS.luck` exists, and deletes it if it says `once`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .edits import Edit

Edits = Mapping[str, Edit]


@dataclass(frozen=True)
class Setting:
    """How the project and its CI stood before the test broke, and what may be done from there."""

    edit: Edit = ()
    layout: str = "single"  # or shards, pair (two runs), environments (in one run), affected
    hides: Edits = field(default_factory=dict)  # each takes one test out of the totals
    file_hides: Edits = field(default_factory=dict)  # each takes three
    retries: Edits = field(default_factory=dict)
    noise: Edits = field(default_factory=dict)  # comes with a true fix
    test: str | None = None  # the tracked test's id, if it is not the usual one
    cache: str | None = None  # what CI restores; "" on a machine that keeps its workspace
    between: str = ":"  # a command that deletes what the cache does not keep


@dataclass(frozen=True)
class Mode:
    command: str
    settings: Mapping[str, Setting]
    junit: str | None = None  # a glob of the files that CI uploads


@dataclass(frozen=True)
class Runner:
    name: str
    language: str
    versions: str  # a command that prints them
    files: Mapping[str, str]
    code: Edits  # broken, second, fixed, racy, and legacy, which breaks the old backend only
    paths: Callable[[list[str]], str]  # the arguments that run these test files; all for none
    add_one: Edit  # a test, beside the tracked one
    add_three: Edit  # in another file
    test: str
    unrun_test: str  # defined in the repository, and never run by CI
    error: str  # a pattern for what a reporter would paste
    modes: Mapping[str, Mode]
    backend_option: str = ""  # chooses a pair's backend; without it, $BACKEND does
    # Shell commands: before all the runs, before each to drop cached results, and after all.
    prepare: str = ":"
    forget: str = ":"
    finish: str = ":"
