"""What actions/checkout prints in a job's log."""

_GIT = "[command]/usr/bin/git"
_END = "##[group]Removing auth\n##[endgroup]\n"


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
{_END}"""


def split_checkouts(log: str) -> tuple[str, str]:
    """The checkouts that a log starts with, and the job's own output."""
    checkouts, end, output = log.rpartition(_END)
    return checkouts + end, output
