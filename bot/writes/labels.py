"""Creates labels, and puts them on issues."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import structlog

from bot.context.repo import RepoContext
from bot.errors import MissingPermission, ServiceError
from bot.rules.schema import Labels

log = structlog.get_logger()

_LOOKS = {
    "trigger": ("b60205", "A failure on main, triaged by ci-sheriff"),
    "flaky": ("fbca04", "Fails only sometimes, so it needs more passes to close"),
    "keep_open": ("0052cc", "ci-sheriff never closes this issue"),
    "ignore": ("ededed", "ci-sheriff leaves this issue alone"),
    "possible_duplicate": ("cfd3d7", "An older open issue has the same failure"),
    "verifying": ("0e8a16", "Has passed on main, but not often enough yet"),
    "not_running": ("d93f0b", "The test no longer runs on main"),
    "needs_log": ("d876e3", "The report shows no test, job or error"),
}
_CATEGORY_LOOK = ("f9d0c4", "The kind of error at the root of the failure")
_WORKFLOW_LOOK = ("c5def5", "Added by a ci-sheriff workflow")


async def ensure_labels(repo: RepoContext) -> None:
    """Create the labels that people steer the bot with. The others are made on first use."""
    names = repo.rules.labels
    wanted = [name for name in (names.trigger, names.flaky, names.keep_open, names.ignore) if name]
    if not repo.dry_run:
        await create_missing(repo, wanted)


async def add_labels(repo: RepoContext, number: int, names: Sequence[str]) -> list[str]:
    """Returns those that were added, as the repository spells them."""
    names = await create_missing(repo, names)
    with unless_refused():
        await repo.api.add_labels(number, names)
        return names
    return []


async def create_missing(repo: RepoContext, names: Sequence[str]) -> list[str]:
    """Return the names as the repository spells them."""
    existing: dict[str, str] = {}
    with unless_refused():
        existing = {name.casefold(): name for name in await repo.api.labels()}
    for name in names:
        if name.casefold() not in existing:
            with unless_refused():
                await repo.api.create_label(name, *_look(name, repo.rules.labels))
    return [existing.get(name.casefold(), name) for name in names]


@contextmanager
def unless_refused() -> Iterator[None]:
    """A label or an assignee that GitHub refuses is not worth failing the triage for."""
    try:
        yield
    except ServiceError as error:
        if error.transient or isinstance(error, MissingPermission):
            raise
        log.warning("a change was refused", error=str(error))


def _look(name: str, labels: Labels) -> tuple[str, str]:
    for role, look in _LOOKS.items():
        if getattr(labels, role) == name:
            return look
    before, slot, after = (labels.category or "").partition("{category}")
    is_category = slot and name.startswith(before) and name.endswith(after)
    return _CATEGORY_LOOK if is_category else _WORKFLOW_LOOK
