"""The Buildkite side of the sandbox."""
