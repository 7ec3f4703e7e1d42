"""The top of the comment: what went wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from urllib.parse import quote

from bot.features.issues.evidence import whole_function
from bot.features.issues.other_error import OtherError
from bot.features.issues.render import phrases
from bot.features.issues.triage import Triage
from bot.markdown import escape, words
from bot.model import Cause, Frame, LogState

MAX_OTHER_CAUSES, MAX_STEP_NAME, MAX_EXCERPT_LINE = 4, 130, 200


def cause_section(triage: Triage) -> str:
    causes = triage.evidence.report.causes
    if not causes:
        return "**No error found.** Paste the trace or link the failed job, and it is read again."
    root, others = causes[0], [cause for cause in causes[1:] if not cause.wrapper]
    details = _details(triage, root, with_tests=bool(others))
    if url := triage.evidence.source_url:
        details.append(f"read from {escape.link('the log', url)}")
    headline = f"**{escape.code(words.headline(root))}**"
    parts = ["\n".join(filter(None, (headline, ", ".join(details))))]
    if root.step is not None and not root.wrapper and (excerpt := _excerpt(root)):
        parts.append(excerpt)
    if root.wrapper and root.step is not None and triage.evidence.source_url:
        parts.append("The step printed nothing that says why it failed.")
    elif root.wrapper:
        parts.append("This only says that something else failed. The whole log would show what.")
    if others:
        lines = [
            " ".join((words.error(cause, 200), ", ".join(_details(triage, cause, with_tests=True))))
            for cause in others
        ]
        parts.append("**Also failing:**\n" + words.bullets(lines, MAX_OTHER_CAUSES))
    return "\n\n".join(parts)


def other_errors_section(triage: Triage) -> str:
    others = triage.other_errors
    alike: dict[object, list[OtherError]] = {}
    for each in others.found:
        job = each.series.job
        key = each.series.test, job and job.pipeline, words.error_text(each.causes[0])
        alike.setdefault(key, []).append(each)
    onset = phrases.onset(triage)
    dated = {onset.first.position} if onset else set()
    lines = [_other_error(triage, legs, dated) for legs in alike.values()]
    if not lines:
        return ""
    lead = "**It now fails with another error.**"
    if others.everywhere:
        lead += " What was suspected of the earlier one no longer applies."
    return f"{lead}\n{words.bullets(lines, MAX_OTHER_CAUSES)}"


def unread_links_section(triage: Triage) -> str:
    lines = [
        f"{escape.link('A linked log', log.link.url)} "
        f"{'is not shown' if log.state is LogState.READ else 'was not read'}: "
        f"{escape.text(log.problem, 200)}."
        for log in triage.linked
        if log.problem
    ]
    lines = list(dict.fromkeys(lines))
    return lines[0] if len(lines) == 1 else words.bullets(lines, 5)


def _other_error(triage: Triage, legs: Sequence[OtherError], dated: set[int]) -> str:
    """`dated` gathers the commits that the comment already gives as a failure's first."""
    other = min(legs, key=lambda each: each.first.order)
    cause, subject = other.causes[0], phrases.subject(triage, *(each.series for each in legs))
    # Its line numbers are of a later commit than the one that files are linked at.
    details = _details(replace(triage, paths={}), cause, with_tests=False)
    error = ", ".join((words.error(cause, 200), *details))
    since = "" if other.first.position in dated else f", since {phrases.run_link(other.first)}"
    dated.add(other.first.position)
    return f"{subject} fails with {error}{since}"


def _details(triage: Triage, cause: Cause, *, with_tests: bool) -> list[str]:
    details = list(_place(triage, cause.site)) if cause.site else []
    details += _step(cause)
    if cause.reported_as and cause.reported_as != cause.type:
        details.append(f"reported as {escape.code(cause.reported_as, 100)}")
    if with_tests and cause.tests:
        names = dict.fromkeys(test.name or whole_function(test).id for test in cause.tests)
        details.append("fails " + words.listing([escape.code(name, 100) for name in names], 2))
    return details


def _step(cause: Cause) -> list[str]:
    command = cause.step and escape.code(cause.step, MAX_STEP_NAME)
    # Actions calls a step without a name "Run" and its command.
    if cause.step_name not in ("", f"Run {cause.step}"):
        name = escape.code(cause.step_name, MAX_STEP_NAME)
        return [f"in the step {name} ({command})" if command else f"in the step {name}"]
    return [f"in the step {command}"] if command else []


def _excerpt(cause: Cause) -> str:
    lines = escape.plain(cause.excerpt).strip("\n").split("\n")
    shown = (line[:MAX_EXCERPT_LINE] + "…" * (len(line) > MAX_EXCERPT_LINE) for line in lines)
    return escape.fence("\n".join(shown)) if len(lines) > 1 else ""


def _place(triage: Triage, site: Frame) -> Iterable[str]:
    label = escape.code(f"{site.file}:{site.line}" if site.line else site.file, words.MAX_NAME)
    url = None
    if path := triage.paths.get(site.file):
        ref = triage.source_ref or triage.repository.default_branch
        url = f"{triage.repository.html_url}/blob/{quote(ref)}/{quote(path, errors='replace')}"
        url += f"#L{site.line}" if site.line else ""
    if site.function:
        return f"in {escape.code(site.function, 100)}", escape.link(label, url)
    return (f"at {escape.link(label, url)}",)
