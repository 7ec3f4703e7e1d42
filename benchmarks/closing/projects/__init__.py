"""The sample projects. Their sources are strings, so that no tool of ours takes them for ours."""

from .go import GO
from .java import GRADLE, MAVEN
from .javascript import JEST, MOCHA, TURBO, VITEST
from .python import PYTEST, TOX, UNITTEST
from .rust import CARGO

RUNNERS = {
    runner.name: runner
    for runner in (PYTEST, TOX, UNITTEST, GO, CARGO, JEST, VITEST, MOCHA, TURBO, MAVEN, GRADLE)
}
