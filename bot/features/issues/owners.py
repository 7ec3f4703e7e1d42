"""Finds the code owners of an issue's failing files."""

from collections.abc import Sequence

from bot.context.repo import RepoContext
from bot.features.issues.paths import MAX_FILES, locate
from bot.github import TooLarge
from bot.history.sync.commits import head
from bot.history.sync.sources import Sources
from bot.model import Cause, TestId
from bot.parsing.codeowners import FILES, owners_of

MAX_OWNERS = 10  # GitHub assigns no more


async def find_owners(
    repo: RepoContext, tests: Sequence[TestId], causes: Sequence[Cause]
) -> tuple[str, ...]:
    """Of the tests' files, or else of the crash site's. Only if a workflow asks for them."""
    asked = any(w.then.assign_owners or w.then.mention_owners for w in repo.rules.workflows)
    newest = await head(repo) if asked else None
    if newest is None:
        return ()
    sources = Sources(repo)
    some = list({(test.file, test.scope): test for test in tests}.values())[:MAX_FILES]
    paths = [path for test in some if (path := (await sources.find(test, newest.sha)).path)]
    if not paths:
        sites = [cause.site.file for cause in causes[:1] if cause.site]
        paths = list((await locate(repo, [*(test.file for test in some), *sites])).values())[:1]
    text = await _codeowners(sources, newest.sha) if paths else ""
    pool = repo.services.pool
    found = [
        owner for path in paths for owner in await pool.once(text, path, owners_of, path, text)
    ]
    return tuple(dict.fromkeys(found))[:MAX_OWNERS]


async def _codeowners(sources: Sources, sha: str) -> str:
    await sources.files.tree(sha)  # then a file that is absent or unchanged costs no request
    for name in FILES:
        try:
            if (text := await sources.files.text(name, sha)) is not None:
                return text
        except TooLarge:
            break
    return ""
