"""Reads an issue's bisect, and the probes that its next moves need."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

import structlog

from bot.context.repo import RepoContext
from bot.errors import TROUBLE, ServiceError
from bot.features.bisect import store
from bot.features.bisect.decide import decide
from bot.features.bisect.opening import Bisectable
from bot.features.bisect.probe_logs import read_logs
from bot.features.bisect.search import Search
from bot.features.bisect.snapshot import BisectSnapshot, ProbeState
from bot.features.commands.batch import BisectRequest
from bot.features.suspects.trials import Finding
from bot.model import Probe, Trigger
from bot.writes.plan import StartResult

MAX_PROBES = 10  # in one look; each costs requests, of which Buildkite allows 50 a minute

log = structlog.get_logger()


async def load(repo: RepoContext, number: int, requests: Sequence[BisectRequest]) -> BisectSnapshot:
    state = await repo.db.read(store.load, repo.ref.id, number)
    providers = frozenset(name for name, each in repo.providers.items() if each.can_probe)
    known = BisectSnapshot(state, tuple(requests), providers)
    if not may_move(known, auto=repo.rules.bisect.auto):
        return known
    issue = repo.ref.id, number, repo.now()
    spent, others = (
        await repo.db.read(store.spent, *issue),
        await repo.db.read(store.other_issues, *issue),
    )
    return replace(known, spent=spent, others=others)


def may_move(known: BisectSnapshot, *, auto: bool) -> bool:
    search = known.state.search
    return bool(auto or known.requests or (search and not search.ending))


async def with_probes(
    repo: RepoContext,
    issue: Bisectable,
    known: BisectSnapshot,
    started: Mapping[str, StartResult],
    now: datetime,
) -> BisectSnapshot:
    while len(known.probes) < MAX_PROBES and not known.trouble:
        if (lacks := decide(issue, known, started, now).lacks) is None:
            break
        search, probe = lacks
        try:
            state = await _read_probe(repo, issue, search, probe)
        except TROUBLE as error:
            log.warning("a bisect has to wait", reason=str(error))
            return replace(known, trouble=error)
        known = replace(known, probes={**known.probes, probe.id: state})
    return known


async def _read_probe(
    repo: RepoContext, issue: Bisectable, search: Search, probe: Probe
) -> ProbeState:
    provider = repo.providers.get(search.subject.provider)
    if provider is None or not provider.can_probe:
        raise ServiceError("the bot is no longer set up to run the job there", 424)
    if (found := await provider.find_probe(probe)) is None:
        return ProbeState(void=Finding.NO_BUILD)
    whole = found.whole
    if whole and whole.build.finished and whole.build.trigger is Trigger.ELSEWHERE:
        return await read_logs(repo, whole, probe, search.subject, issue.history)
    return ProbeState(whole, found.startable)
