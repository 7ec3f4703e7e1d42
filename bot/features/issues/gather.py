"""Brings the ledger and the history up to date for one issue, and takes a snapshot of them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.context.repo import RepoContext
from bot.errors import TROUBLE
from bot.features.bisect import gather as bisect
from bot.features.commands.batch import CommandBatch
from bot.features.commands.definitions import Verb
from bot.features.commands.gather import read_commands
from bot.features.duplicates import store as duplicates
from bot.features.duplicates.decide import IndexedIssue
from bot.features.fixes.gather import closing_pull, find_fixes
from bot.features.fixes.render import names_a_fix
from bot.features.issues.assess import assess, reopening
from bot.features.issues.decide import bisectable, rerunnable_of
from bot.features.issues.lifecycle import observe
from bot.features.issues.other_threads import OtherThreads
from bot.features.issues.owners import find_owners
from bot.features.issues.paths import locate
from bot.features.issues.reports import read_report
from bot.features.issues.rows import rows_of
from bot.features.issues.snapshot import Facts, Leads, Reported, Snapshot
from bot.features.issues.store import issues
from bot.features.issues.triage import Triage
from bot.features.reruns import gather as reruns
from bot.features.suspects.gather import find_suspects
from bot.github.threads import Thread
from bot.history.model.fingerprint import Fingerprint, naming_key
from bot.history.model.flakiness import FLAKES_LAST
from bot.history.model.visibility import quoted_pipelines, withhold_pipelines
from bot.history.store import builds, pull_flakes
from bot.history.sync.analytics import analytics_urls
from bot.history.sync.assertions import locate_assertions
from bot.history.sync.commits import entered_at, head, position_of, sync_main
from bot.history.sync.links import follow_links
from bot.history.sync.loading import load_history
from bot.history.sync.old_retries import read_old_retries
from bot.model import History, LinkedLog, LogState, Report
from bot.parsing.issue.links import find_links
from bot.writes import storm_guard
from bot.writes.executor import StaleThread
from bot.writes.markers import MARKER
from bot.writes.plan import StartResult, Transition
from bot.writes.storm_guard import state_slots

NAME_ROUNDS = 3


async def gather(repo: RepoContext, thread: Thread, *, just_read: bool = True) -> Snapshot:
    issue, others = thread.issue, OtherThreads(repo, thread.issue)
    commands = await read_commands(repo, thread)
    if issue.is_open and await others.threads(commands.forgotten):
        commands = await read_commands(repo, thread)
    facts = await _read_issue(repo, thread, commands, refresh=commands.asks(Verb.RETRIAGE))
    facts = await _with_history(repo, facts)
    if issue.is_open:
        owners = await find_owners(repo, facts.targets.tests, facts.evidence.report.causes)
        facts = replace(facts, owners=owners)
    triage = assess(snapshot := await _with_candidates(repo, facts))
    if triage.verdict.flaky and triage.is_open and repo.services.skims:
        repo.services.skims = False  # its rate, and so its streak, comes from every pass
        facts = await _with_history(repo, facts)
        triage = assess(snapshot := await _with_candidates(repo, facts))
    if triage.transition and not just_read:
        raise StaleThread
    if triage.transition is Transition.CLOSE:
        # A webhook or the database may have been lost, so no close rests on what is stored alone.
        await others.duplicates()
        facts = replace(facts, commands=await read_commands(repo, thread))
        complete = others.complete
        if repo.services.serverless and repo.rules.pull_requests.notes and facts.targets.tests:
            jobs = (run.job.key for run in facts.history.runs)
            complete &= await read_old_retries(repo, jobs, facts.case.reported_at - FLAKES_LAST)
        facts = await _with_history(repo, facts, confirm=True, complete=complete)
        triage = assess(snapshot := await _with_candidates(repo, facts))
    if triage.transition is Transition.REOPEN and await others.find_unindexed():
        triage = assess(snapshot := replace(snapshot, index_is_current=False))
    if triage.transition:
        guard = repo.rules.operator.storm_guard
        slots = state_slots(guard, issue.number, triage.transition, facts.ordinal)
        until = await repo.db.read(storm_guard.full_until, repo.ref.id, slots, repo.now())
        snapshot = replace(snapshot, storm_until=until)
    snapshot = replace(
        snapshot,
        leads=await _leads(repo, facts, triage, just_read) if triage.is_open else Leads(),
        bisect=await bisect.load(repo, issue.number, facts.commands.bisect),
        written=await repo.db.read(issues.written, repo.ref.id, issue.number),
        to_wake=tuple(others.to_wake),
    )
    return await with_started(repo, snapshot, {})


async def with_started(
    repo: RepoContext, snapshot: Snapshot, started: Mapping[str, StartResult]
) -> Snapshot:
    """A bisect may go on to probes that have not been looked up."""
    if (facts := snapshot.facts).commands.has_reruns and not snapshot.reruns:
        wanted, number = rerunnable_of(facts, assess(snapshot)), facts.thread.issue.number
        snapshot = replace(snapshot, reruns=await reruns.load(repo, number, wanted, facts.commands))
    known, started = snapshot.bisect, {**snapshot.started, **started}
    if bisect.may_move(known, auto=repo.rules.bisect.auto):
        issue = bisectable(assess(snapshot))
        known = await bisect.with_probes(repo, issue, known, started, snapshot.facts.now)
    return replace(snapshot, bisect=known, started=started)


async def _read_issue(
    repo: RepoContext, thread: Thread, commands: CommandBatch, *, refresh: bool = False
) -> Facts:
    stored = await repo.db.read(issues.get, repo.ref.id, thread.issue.number)
    reading = await read_report(repo, thread, commands.overrides, refresh=refresh)
    noticed = partial(observe, thread, stored, reading.evidence.report, repo.now())
    lifecycle = noticed(None)
    if stored is None or lifecycle != replace(stored.lifecycle, text=lifecycle.text):
        lifecycle = noticed(await _fresh_head(repo))
    if stored is None:
        lifecycle = replace(
            lifecycle, recalled=reading.recalled, relapsed=reading.recalled.relapsed
        )
        if repo.services.serverless and not thread.issue.is_open:  # it may have closed just now
            lifecycle = replace(lifecycle, saw_it_close=True)
    if lifecycle.reported and lifecycle.reported.head:
        reading = await _located(repo, reading, lifecycle.reported.head)
    facts = Facts(repo.now(), repo.repository, repo.rules, thread, reading, lifecycle, commands)
    return replace(facts, stored=stored, rules_trusted=repo.rules_trusted)


async def _located(repo: RepoContext, reading: Reported, sha: str) -> Reported:
    """Pasted assertions are looked for in main as it was at the report."""
    report = reading.evidence.report
    causes = await locate_assertions(repo, report.causes, sha, ran_there=False)
    evidence = replace(reading.evidence, report=replace(report, causes=causes))
    return replace(reading, evidence=evidence)


async def _fresh_head(repo: RepoContext) -> str | None:
    """A stale head would make older commits look new, so it is a fresh one or none."""
    try:
        await sync_main(repo)
    except TROUBLE:
        return None
    newest = await head(repo)
    return newest.sha if newest else None


async def _with_history(
    repo: RepoContext, facts: Facts, *, confirm: bool = False, complete: bool = True
) -> Facts:
    """The logs that are read for a proposed name may show what it stands for."""
    for _ in range(NAME_ROUNDS):
        facts = await _with_runs(repo, facts, confirm=confirm, complete=complete)
        if not facts.reading.evidence.names:
            return facts
        again = await _read_issue(repo, facts.thread, facts.commands)
        if again.reading.evidence.names == facts.reading.evidence.names:
            return facts
        facts = again
    return await _with_runs(repo, facts, confirm=confirm, complete=False)


async def _with_runs(repo: RepoContext, facts: Facts, *, confirm: bool, complete: bool) -> Facts:
    thread, reading, lifecycle = facts.thread, facts.reading, facts.lifecycle
    if not (thread.issue.is_open or facts.reopen_until):
        return facts
    watched = (*facts.withheld_tests, *reading.evidence.set_aside)
    wanted = replace(facts.targets, tests=(*facts.targets.tests, *watched))
    refresh = facts.commands.asks(Verb.RETRIAGE) and not confirm
    load = partial(load_history, repo, thread.issue.number, wanted, reading.linked)
    history = await load(refresh=refresh, confirm=confirm, closed=not thread.issue.is_open)
    if thread.issue.is_open and (older := await _lost_failures(repo, facts, history)):
        complete &= all(log.state is not LogState.UNREAD for log in older)
        history = await load(confirm=confirm)
    if await _turned_private(repo, reading.linked):
        reading = await read_report(repo, thread, facts.commands.overrides, refresh=False)
        facts = replace(facts, reading=reading)
        return await _with_runs(repo, facts, confirm=confirm, complete=complete)
    history = withhold_pipelines(history, reading.unconfirmed)
    history = replace(history, complete=history.complete and complete and reading.names_checked)
    heads = {each.head for each in (lifecycle.reported, lifecycle.reopened) if each and each.head}
    changes: set[str | int | None] = {facts.fix}
    if not thread.issue.is_open and lifecycle.closed:
        heads.update(filter(None, [lifecycle.closed.head]))
        shows_fix = any(map(names_a_fix, (each.body for each in thread.marked(MARKER))))
        if not thread.closed_by_bot and (shows_fix or not facts.closing_commit):
            pull = await closing_pull(repo, thread, lifecycle.closed.head)
            facts = replace(facts, closing_pull=pull)
        changes.add(facts.closing_change)
    found: dict[str | int, int | None] = {sha: await position_of(repo, sha) for sha in heads}
    found |= {change: await entered_at(repo, change) for change in changes if change}
    positions = {key: position for key, position in found.items() if position is not None}
    newest = await head(repo) if confirm else None
    return replace(
        facts,
        now=repo.now(),
        history=history,
        pull_flakes=tuple(await repo.db.read(pull_flakes.load, repo.ref.id)),
        positions=positions,
        head=newest.sha if newest else None,
    )


async def _lost_failures(
    repo: RepoContext, facts: Facts, history: History
) -> tuple[LinkedLog, ...]:
    """Read the failures that the comment showed, if a lost database has left them out of reach."""
    jobs = (*(run.job for run in history.runs), *(log.job for log in facts.reading.linked))
    known = {job.url for job in jobs if job}
    lost = " ".join(url for url in facts.lifecycle.recalled.failures if url not in known)
    return await follow_links(repo, find_links(lost, repo.services.settings.github_server_url))


async def _turned_private(repo: RepoContext, linked: tuple[LinkedLog, ...]) -> bool:
    """Loading the history may have brought that news, after the links were followed."""
    quoted = quoted_pipelines((), linked)
    stored = await repo.db.read(builds.disclosable_pipelines, repo.ref.id) if quoted else {}
    return not all(stored.get(name, True) for name in quoted)


async def _with_candidates(repo: RepoContext, facts: Facts) -> Snapshot:
    found: dict[int, IndexedIssue] = {}
    prints = [facts.fingerprint, Fingerprint.from_json(facts.lifecycle.announced)]
    prints += [reopening(facts, facts.relapse).failure] if facts.relapse else []
    for keys in {each.keys() | {naming_key(facts.thread.issue.number)} for each in prints}:
        its = await repo.db.read(duplicates.candidates, repo.ref.id, keys, facts.searched_since)
        found |= {other.number: other for other in its}
    handed_over = (each.number for each in facts.commands.overrides.inherited)
    if named := [*handed_over, *facts.fingerprint.called_similar]:
        its = await repo.db.read(duplicates.indexed, repo.ref.id, named)
        found |= {other.number: other for other in its}
    return Snapshot(
        facts,
        tuple(found.values()),
        rules_problems=repo.rules_problems,
        public_url=repo.services.settings.public_url,
        folds_history=repo.services.serverless,
    )


async def _leads(repo: RepoContext, facts: Facts, triage: Triage, just_read: bool) -> Leads:
    report, case = triage.evidence.report, facts.case
    all_series = [row.progress.series for row in rows_of(triage.verdict)]
    site = report.causes[0].site if report.causes else None
    files = [site.file if site else None, *(test.file for test in triage.targets.tests)]
    signatures = case.signatures
    if other := triage.other_errors.traceable:
        # Nothing that the reporter wrote is about this error.
        report, signatures = Report(jobs=report.jobs, causes=other.causes), triage.signatures
    blame = await find_suspects(
        repo,
        report=replace(report, tests=triage.targets.tests),
        history=triage.history,
        results=triage.results,
        overrides=triage.overrides,
        reported_at=case.reported_at,
        reported_head=case.reported_head,
        signatures=signatures,
        blamed_in_thread=facts.reading.blamed_in_thread,
    )
    places = [(series.test, series.job) for series in all_series if series.job]
    failing = [(each.test, each.job) for each in facts.series if each.job]
    fixes, complete = await find_fixes(repo, facts.thread, facts.fix, failing, afresh=just_read)
    analytics = await analytics_urls(repo, triage.history, places)
    return Leads(blame, fixes, complete, analytics, await locate(repo, files))
