"""A local stand-in for GitHub and Buildkite."""
