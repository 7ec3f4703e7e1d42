"""Follows the pull requests that say they fix an issue."""
