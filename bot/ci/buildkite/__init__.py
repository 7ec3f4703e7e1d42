"""Buildkite as a CI provider."""

from bot.ci.buildkite.client import SCOPES, BuildkiteClient
from bot.ci.buildkite.payloads import Pipeline
from bot.ci.buildkite.provider import BuildkiteProvider

__all__ = ["SCOPES", "BuildkiteClient", "BuildkiteProvider", "Pipeline"]
