"""What an issue's body, its comments and the logs that they link to say."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.context.repo import RepoContext
from bot.errors import ServiceError
from bot.features.commands.overrides import Overrides
from bot.features.commands.parser import command_lines, mentions
from bot.features.issues.evidence import fill_gaps, may_add_to, weigh
from bot.features.issues.form import as_logged
from bot.features.issues.named_issues import real_issues
from bot.features.issues.proposals import proposed, settle
from bot.features.issues.recalled import Recalled, read_waiting
from bot.features.issues.snapshot import Reported
from bot.features.issues.store import issues
from bot.github import Role
from bot.github.threads import Comment, Thread
from bot.history.model.names import Resolution
from bot.history.model.visibility import withhold_log
from bot.history.sync.links import NO_ANSWER, follow_links
from bot.history.sync.names import Names
from bot.history.sync.privacy import check_for_issue
from bot.model import LinkedLog, LogState, Report, Targets, TestId
from bot.model.source import Source
from bot.parsing.issue import parse_issue
from bot.writes.markers import MARKER

# Anyone can comment, so what a long thread may cost is bounded.
MAX_COMMENTS, MAX_ROLE_CHECKS = 100, 10


async def read_report(
    repo: RepoContext, thread: Thread, overrides: Overrides, *, refresh: bool
) -> Reported:
    comments = [c for c in thread.comments[:MAX_COMMENTS] if await _is_remark(repo, thread, c)]
    texts = [(thread.issue.title, thread.issue.body), *(("", each.body) for each in comments)]
    body, *reports = await parse_texts(repo, texts)
    remarks = list(zip(comments, reports, strict=True))
    trusted = await _trusted(repo, thread, body, remarks)
    text = fill_gaps(body, trusted)
    unconfirmed = await check_for_issue(
        repo,
        thread.issue.number,
        report=(text, overrides.targets(Targets())),
        activity=[c.id for c in thread.comments if not thread.is_ours(c.author)]
        + [e.created_at for e in thread.events if not thread.is_ours(e.actor)],
        has_comment=bool(thread.marked(MARKER)),
        refresh=refresh,
    )
    linked = tuple(
        replace(withhold_log(log, NO_ANSWER), state=LogState.UNREAD)
        if log.build and log.build.ref.pipeline in unconfirmed
        else log
        for log in await follow_links(repo, text.links, refresh=refresh)
    )
    body = as_logged(body, thread.issue.body, linked)
    blamed = dict.fromkeys(pull for _, report in remarks for pull in report.blamed_pulls)
    known = Names(repo, thread.issue.number, unconfirmed, refresh=refresh)
    names = await _resolve(known, body, trusted, linked, overrides)
    text = fill_gaps(body, trusted, names)
    text = replace(text, related=await real_issues(repo, thread.issue.number, text.related))
    evidence, recalled = weigh(body, text, linked, names), await _recall(repo, thread)
    evidence = replace(evidence, targets=recalled.widen(evidence, text, linked))
    return Reported(evidence, linked, tuple(blamed), unconfirmed, recalled, known.complete)


async def _resolve(
    known: Names,
    body: Report,
    comments: Sequence[Report],
    linked: Sequence[LinkedLog],
    overrides: Overrides,
) -> list[Resolution]:
    """The body's proposals, and the comments' if that leaves no test."""
    reports = (*comments, *(log.report for log in linked if log.report))
    shown = [test for each in reports for test in each.tests if test.source >= Source.OUTPUT]
    withheld = [test for log in linked for test in log.withheld_tests]
    names: dict[TestId, Resolution] = {}
    for is_body, texts in ((True, [body]), (False, comments)):
        text = fill_gaps(body, comments, list(names.values()))
        for test in proposed(texts, overrides):
            if test not in names and (is_body or test in text.tests):
                names[test] = settle(test, await known.knowledge(test), shown, withheld)
    return list(names.values())


async def _recall(repo: RepoContext, thread: Thread) -> Recalled:
    """The bot's comment on an issue that the database lacks is all that is left of its history."""
    if stored := await repo.db.read(issues.get, repo.ref.id, thread.issue.number):
        return stored.lifecycle.recalled
    own = thread.marked(MARKER)
    moved = any(event.event == "transferred" for event in thread.events)  # with other jobs
    return read_waiting(own[0].body) if own and not moved else Recalled()


async def _is_remark(repo: RepoContext, thread: Thread, comment: Comment) -> bool:
    if comment.author is None or thread.is_ours(comment.author):
        return False
    if comment.author_is_bot and comment.author != thread.issue.author:
        return False
    body, prefix = comment.body, repo.rules.commands.prefix
    if not mentions(body, prefix):
        return True
    return not await repo.services.pool.once(body, prefix, command_lines, body, prefix)


async def _trusted(
    repo: RepoContext, thread: Thread, body: Report, remarks: list[tuple[Comment, Report]]
) -> list[Report]:
    """Those by the author or by people with triage rights that may add something."""
    trusted = {thread.issue.author: True}
    found = []
    for comment, report in remarks:
        if comment.author is None or not may_add_to(body, report):
            continue
        if comment.author not in trusted and len(trusted) <= MAX_ROLE_CHECKS:
            trusted[comment.author] = await _may_triage(repo, comment.author)
        if trusted.get(comment.author):
            found.append(report)
    return found


async def _may_triage(repo: RepoContext, login: str) -> bool:
    try:
        return await repo.api.role(login) >= Role.TRIAGE
    except ServiceError as error:
        if error.transient:
            raise
        return False


async def parse_texts(repo: RepoContext, texts: Iterable[tuple[str, str]]) -> list[Report]:
    """Each is a title and a body. Pasted text proves no pass, so the reports have no results."""
    once, rules, project = repo.services.pool.once, repo.rules, repo.project
    context = project, hash(rules.errors)
    return [
        replace(
            await once(text, (title, context), parse_issue, title, text, rules, project), results={}
        )
        for title, text in texts
    ]
