"""A local stand-in for GitHub and Buildkite. It imports nothing from the rest of the bot."""

from bot.sandbox.buildkite.builds import Build, Pipeline
from bot.sandbox.buildkite.steps import Block, Excluded, Step, Trigger, Wait, gated
from bot.sandbox.github.actions import Run
from bot.sandbox.github.checkout_log import checkout
from bot.sandbox.github.git import Commit
from bot.sandbox.github.issues import Comment, Issue
from bot.sandbox.github.pulls import Pull
from bot.sandbox.github.repo import Repo
from bot.sandbox.markdown import render
from bot.sandbox.results import Result, failed, passed
from bot.sandbox.server import Sandbox

__all__ = [
    "Block",
    "Build",
    "Comment",
    "Commit",
    "Excluded",
    "Issue",
    "Pipeline",
    "Pull",
    "Repo",
    "Result",
    "Run",
    "Sandbox",
    "Step",
    "Trigger",
    "Wait",
    "checkout",
    "failed",
    "gated",
    "passed",
    "render",
]
