"""The sample projects. Their sources are strings, so that no tool of ours takes them for ours."""

from .python import PYTEST, TOX, UNITTEST

RUNNERS = {runner.name: runner for runner in (PYTEST, TOX, UNITTEST)}
