"""What actions/checkout prints in a job's log."""

_GIT = "[command]/usr/bin/git"


def checkout(commit_sha: str) -> str:
    """The lines for that commit, to put before a job's output. All use one working directory."""
    return f"""\
Syncing repository: acme/shop
##[group]Getting Git version info
Working directory is '/home/runner/work/shop/shop'
{_GIT} version
git version 2.51.0
##[endgroup]
##[group]Fetching the repository
{_GIT} -c protocol.version=2 fetch --no-tags --prune --depth=1 origin {commit_sha}
 * branch            {commit_sha} -> FETCH_HEAD
##[endgroup]
##[group]Checking out the ref
{_GIT} checkout --progress --force {commit_sha}
Note: switching to '{commit_sha}'.
HEAD is now at {commit_sha[:7]} Change something
##[endgroup]
{_GIT} log -1 --format=%H
{commit_sha}
"""
