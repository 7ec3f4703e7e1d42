"""Reads tracked tests' definitions at the commits where a pass may count."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from bot.context.pool import OverBudget
from bot.context.repo import RepoContext
from bot.db import cache
from bot.github import TooLarge
from bot.history.model.comparisons import Comparison, comparisons
from bot.history.model.renames import Rename
from bot.history.sync.sources import Sources
from bot.model import Definition, History, Run, TestId
from bot.parsing.definitions import describe
from bot.parsing.definitions.configuration import (
    MAX_NAMED,
    NAMING_DEPTH,
    configuration_files,
    named_files,
)
from bot.parsing.definitions.locate import has_source, in_folders
from bot.parsing.syntax.sources import folders_above

_DEFINITION = TypeAdapter(Definition)


async def with_definitions(
    repo: RepoContext,
    sources: Sources,
    tests: Sequence[TestId],
    history: History,
    renames: Sequence[Rename],
) -> tuple[Run, ...]:
    found: dict[str, dict[TestId, Definition]] = defaultdict(dict)
    for test, wanted in comparisons(tests, history):
        moves = (each.forward(wanted.function) for each in renames if each.tracked == test)
        inside = in_folders(wanted.function, wanted.commands)
        names = [name for name in (*inside, wanted.function, *moves) if has_source(name)]
        keys = {sha: _key(wanted, names, sha) for sha in wanted.commits}
        known = await repo.db.read(cache.get_many, repo.ref.id, keys.values(), repo.now())
        for sha, key in keys.items():
            if key not in known:
                definition = await _read(repo, sources, wanted, names, sha)
                known[key] = _DEFINITION.dump_python(definition, mode="json")
                await repo.cache(key, known[key])
            found[sha][wanted.function] = _DEFINITION.validate_python(known[key])
    return tuple(
        replace(run, definitions=tuple(found[run.build.sha].items()))
        if run.build.sha in found
        else run
        for run in history.runs
    )


def _key(wanted: Comparison, names: Sequence[TestId], sha: str) -> str:
    return cache.key("definition", wanted.function, names, wanted.commands, sha)


async def _read(
    repo: RepoContext, sources: Sources, wanted: Comparison, names: Sequence[TestId], sha: str
) -> Definition:
    """`names` are the test's, before and after its file moved."""
    files, test, path = sources.files, wanted.function, None
    for name in names:
        found = await sources.find(name, sha)
        if found.defined or (found.path and not path):
            test, path = name, found.path
        if found.defined:
            break
    try:
        nearby = await files.paths_in(folders_above(path), sha)
        texts = await _texts(sources, configuration_files(test, path, nearby), sha)
        pool, context = repo.services.pool, (path, wanted.commands)
        for _ in range(NAMING_DEPTH):
            named = await pool.once(repr(texts), context, named_files, *context, dict(texts))
            there = await files.paths_in((each.rpartition("/")[0] for each in named), sha)
            others = [each for each in named if each in there and each not in texts]
            texts |= await _texts(sources, others[:MAX_NAMED], sha)
        texts |= await _texts(sources, [path] if path else [], sha)
        return await pool.once(repr(texts), (test, test.runner, path), describe, test, path, texts)
    except (TooLarge, OverBudget):
        return Definition()


async def _texts(sources: Sources, paths: Sequence[str], sha: str) -> dict[str, str]:
    return {path: await sources.files.text(path, sha) or "" for path in paths}
