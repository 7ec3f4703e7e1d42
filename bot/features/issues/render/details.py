"""The folded end of the comment: the trace, how to reproduce it, and how to steer the bot."""

from bot.features.issues.render import phrases
from bot.features.issues.render.unfolded import unfolded_table
from bot.features.issues.rows import rows_of
from bot.features.issues.triage import Triage
from bot.markdown import escape, words
from bot.markdown.addresses import issue_page_url
from bot.model import Cause
from bot.parsing.reproduce import reproduce

MAX_TRACE, MAX_TRACE_LINE, MAX_COMMANDS, MAX_COMMAND = 5000, 400, 8, 1000
COMMON_COMMANDS = ("status", "retriage", "track TEST", "duplicate #N", "not-duplicate #N", "hold")


def details_section(triage: Triage, max_trace: int = MAX_TRACE) -> str:
    causes = triage.evidence.report.causes
    # One case of each function is enough to see the failure.
    tests = [test for row in rows_of(triage.verdict) if (test := row.progress.series.test)]
    moved = {test.file: file for test, file in triage.history.renamed.items() if test.file}
    commands = [
        command
        for command in reproduce(tests or triage.evidence.report.tests, {**triage.paths, **moved})
        if len(command) <= MAX_COMMAND and escape.survives(command)
    ][:MAX_COMMANDS]
    trace = _trace(causes[0], max_trace) if causes and causes[0].step is None else ""
    parts = {
        "whole error": _whole_error(causes[0], trace, max_trace) if causes else "",
        "trace": trace,
        "tests and jobs": unfolded_table(triage),
        "command to reproduce": escape.fence("\n".join(commands), "sh") if commands else "",
        "bot commands": _bot_commands(triage),
    }
    parts = {name: part for name, part in parts.items() if part}
    summary = f"<details><summary>{', '.join(parts).capitalize()}</summary>"
    return "\n\n".join((summary, *parts.values(), "</details>"))


def _whole_error(cause: Cause, trace: str, limit: int) -> str:
    """What the headline leaves out, unless the trace has it."""
    error = words.error_text(cause)
    rest = error.removeprefix(words.headline(cause).removesuffix("…"))
    if all(line.strip() in trace for line in escape.plain(rest).split("\n")):
        return ""
    return escape.fence(error, limit=limit)


def _trace(cause: Cause, limit: int) -> str:
    lines = escape.plain(cause.excerpt).strip("\n").split("\n")
    lines = [line[:MAX_TRACE_LINE] + "…" * (len(line) > MAX_TRACE_LINE) for line in lines]
    if len(lines) < 2:
        return ""
    if sum(map(len, lines)) + len(lines) > limit:
        # Python puts the error last, and most other languages first.
        start, end = _within(lines, limit // 3), _within(lines[::-1], limit // 2)[::-1]
        lines = [*start, f"… {len(lines) - len(start) - len(end)} lines left out …", *end]
    return escape.fence("\n".join(lines))


def _within(lines: list[str], room: int) -> list[str]:
    for count, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            return lines[:count]
    return lines


def _bot_commands(triage: Triage) -> str:
    common = ", ".join(phrases.command(triage, each) for each in COMMON_COMMANDS)
    text = f"Comment {common}, or {phrases.command(triage, 'help')} for the rest."
    if triage.public_url:
        page = issue_page_url(triage.public_url, triage.repository.full_name, triage.number)
        text += f" See {escape.link('every decision on this issue', page)}."
    return text
