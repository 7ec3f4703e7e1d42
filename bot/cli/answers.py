"""What `ci-sheriff triage` prints about a run, a job or a pull request."""

from typing import Any

from bot.app.answers.model import Answer, OnMain, State
from bot.cli.explanations import explanation_json, explanation_text, in_order, line
from bot.markdown.words import plural
from bot.model import Repository
from bot.redaction import redact

_STATES = {
    State.RUNNING: "It is still running, and nothing has failed so far.",
    State.STOPPED: "No job failed, but some or all were cancelled or did not run.",
    State.PASSED: "It passed.",
    State.NOT_BUILT: "No CI run of this commit was found.",
}
_COUNTED = {
    OnMain.NEW: "new",
    OnMain.UNKNOWN: "cannot tell",
    OnMain.FAILING: "failing on main",
    OnMain.FIXED: "fixed on main",
    OnMain.FLAKY: "flaky",
}


def answer_json(answer: Answer, repository: Repository) -> dict[str, Any]:
    causes = in_order(answer.findings.causes)
    return {
        "repository": repository.full_name,
        "kind": answer.kind,
        "url": answer.url,
        "title": redact(answer.title),
        "sha": answer.sha,
        "branch": redact(answer.branch),
        "pull": answer.pull,
        "state": answer.state,
        "causes": [explanation_json(each, repository) for each in causes],
        "remarks": list(answer.remarks),
        "gaps": list(dict.fromkeys(answer.findings.gaps)),
    }


def answer_text(answer: Answer, repository: Repository) -> str:
    name = repository.full_name + (f"#{answer.pull}" if answer.pull else "")
    place = " on ".join(filter(None, (answer.sha[:7], answer.branch)))
    heading = "  ".join(filter(None, (name, line(redact(answer.title)), line(redact(place)))))
    parts = [f"{heading}\n{_summary(answer)}"]
    parts += [explanation_text(each, repository) for each in in_order(answer.findings.causes)]
    parts.append("\n".join(map(line, dict.fromkeys((*answer.remarks, *answer.findings.gaps)))))
    return "\n\n".join(filter(None, parts))


def _summary(answer: Answer) -> str:
    if answer.state is State.PASSED and answer.findings.gaps:
        return "Nothing failed in what could be read."
    if answer.state is not State.FAILED:
        return _STATES[answer.state]
    verdicts = [each.verdict for each in answer.findings.causes]
    counts = (f"{verdicts.count(it)} {words}" for it, words in _COUNTED.items() if it in verdicts)
    if len(verdicts) < 2:
        return "It failed."
    return f"It failed with {plural(len(verdicts), 'cause')}: {', '.join(counts)}."
