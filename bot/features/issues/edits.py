"""When the triage comment is edited: at once if a reader would act differently, else rarely."""

from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256

from bot.features.commands.definitions import Verb
from bot.features.duplicates.render import relatives_section
from bot.features.issues.render.closed import in_the_past
from bot.features.issues.render.comment import triage_comment
from bot.features.issues.render.results import ROUTINE_HOURS
from bot.features.issues.rows import STILL_READING, Row, rows_of
from bot.features.issues.snapshot import Facts, Snapshot, Written
from bot.features.issues.triage import Triage
from bot.features.issues.verdict.result import State
from bot.history.model.observations import BARRIERS, Mark
from bot.history.model.visibility import private_jobs, quotable, visible_mark
from bot.writes.markers import MARKER, text_of, written_at
from bot.writes.plan import Plan, PutComment

ROUTINE_INTERVAL = timedelta(hours=ROUTINE_HOURS)
# These say the same while a test only goes on as it was.
STEADY_SECTIONS = (
    "links",
    "names",
    "suspects",
    "bisect",
    "fixes",
    "workflows",
    "overrides",
    "rules",
)


def plan_comment(snapshot: Snapshot, triage: Triage, parts: Mapping[str, str]) -> Plan:
    facts, last, text = snapshot.facts, snapshot.written, triage_comment(triage, parts)
    provisional = any(each.why in STILL_READING for each in triage.verdict.obstacles)
    if not triage.stays_open:  # this edit is its last, unless the close does not come about
        text, provisional = in_the_past(text), True
    gist = _digest(_gist(facts, triage, parts))
    # Not whether it is blocked now, which may change with every build.
    blocked = any(row.was_blocked for row in triage.verdict.progress)
    written = Written(_digest(text.strip()), gist, provisional, blocked)
    existing = [_digest(text_of(comment)) for comment in facts.thread.marked(MARKER)]
    if last == written and existing == [written.digest]:
        return Plan()
    as_left = last and existing == [last.digest] and not last.provisional
    asked = triage.transition or facts.commands.asks(Verb.RETRIAGE)
    if asked or not (last and as_left and last.gist == written.gist):
        return Plan((PutComment(text, written),))
    # One build may leave out the jobs of hundreds of issues, so that edit is rationed too.
    due = facts.now if blocked > last.blocked else written_at(facts.thread) + ROUTINE_INTERVAL
    return Plan((PutComment(text, written, routine=True),)) if due <= facts.now else Plan((), due)


def _gist(facts: Facts, triage: Triage, parts: Mapping[str, str]) -> str:
    verdict, rules, rows = triage.verdict, triage.rules, rows_of(triage.verdict)
    # Then a result that is still to be read keeps nothing from closing.
    goes_on_failing = verdict.state is State.FAILING and all(map(_has_just_failed, rows))
    obstacles = [
        (each.why, each.series and (each.series.test, each.series.job_name), each.unproven)
        for each in verdict.obstacles
        if not (goes_on_failing and each.why in STILL_READING)
    ]
    return ascii(
        (
            [parts[topic] for topic in STEADY_SECTIONS],
            triage.reruns and (triage.reruns.comment_id, triage.reruns.ending),
            relatives_section(triage.relatives.without_a_crowd(), rules.duplicates.max_listed),
            (facts.reading.evidence, facts.targets, facts.fingerprint.signatures),
            (verdict.state, verdict.flakiness, obstacles, [*map(_row, rows)]),
            (rules.close, rules.analytics, rules.commands, triage.repository, triage.public_url),
            (list(triage.analytics.values()), triage.paths, triage.history.renamed),
            sorted(private_jobs(triage.history.runs, triage.linked)),
        )
    )


def _row(row: Row) -> object:
    marks = [mark for seen in row.recent if (mark := visible_mark(seen)) is not Mark.UNREAD]
    causes = [sorted(seen.root_causes) for seen in row.failures[-1:] if quotable([seen.run])]
    passing = bool(row.progress.passes)
    return row.test, row.cases, row.progress.series.job_name, marks[-1:], causes, passing


def _has_just_failed(row: Row) -> bool:
    ended = [seen for seen in row.progress.series.observations if seen.mark is not Mark.RUNNING]
    return any(seen.mark in BARRIERS for seen in ended[-1:])


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:32]
