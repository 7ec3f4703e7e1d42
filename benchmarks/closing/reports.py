"""The issue, as people write it: in the form, or in a sentence or two."""

from dataclasses import dataclass, field
from random import Random

from .model import JOB_URL, Report
from .timeline import Timeline

LABEL = "ci-failure"
JENKINS = "https://jenkins.example.com/job/shop-arm64/812/console"


@dataclass
class Text:
    tests: list[str] = field(default_factory=list)
    job: str = ""
    link: str = ""
    error: str = ""
    remark: str = ""
    ticked: bool = False


def about_test(
    timeline: Timeline,
    *,
    linked: bool | None = None,
    remark: str = "",
    flaky: bool = False,
    unseen: str | None = None,
) -> None:
    """File it now. `unseen` is "test", "job" or "Jenkins", for something that CI never runs."""
    rng, suite = timeline.rng, timeline.suite
    text = Text([suite.test], remark=remark)
    failure = _last_failure(timeline)
    if linked is None:
        linked = rng.random() < 0.5
    link = failure if linked else None
    text.link = JOB_URL if link else ""
    if failure and rng.random() < 0.4:
        text.job = timeline.builds[failure[0]].jobs[failure[1]].name
    if rng.random() < 0.8:
        text.error = next(run.error for run in suite.takes["broken"].runs if run.exit)
    if unseen == "test":
        text.tests.append(suite.unrun_test)
    elif unseen == "job":
        text.job = f"mi325_1: {timeline.wiring.job}"
    elif unseen == "Jenkins":
        text.job, text.link = "shop-arm64", JENKINS
        text.remark = "This is on Jenkins."
    labels, rate = _call_flaky(timeline, text) if flaky else ((), None)
    title = rng.choice(("[CI Failure]: {}", "{} fails on main", "CI is red")).format(suite.test)
    timeline.details.append("linked" if link else "not linked")
    timeline.report = Report(
        time=timeline.now,
        title=title,
        body=_form(text) if unseen or text.ticked else _body(rng, text),
        labels=(LABEL, *labels),
        link=link,
        about="test",
        cause="first",
        flaky=flaky,
        stated_rate=rate,
        unseen=unseen and (suite.unrun_test if unseen == "test" else text.job),
    )


def about_job(timeline: Timeline, cause: str) -> None:
    failure = _last_failure(timeline)
    assert failure
    job = timeline.builds[failure[0]].jobs[failure[1]].name
    remark = "It keeps running out of time." if cause == "time limit" else ""
    timeline.report = Report(
        time=timeline.now,
        title=f"[CI Failure]: {job}",
        body=_form(Text(job=job, remark=remark)),
        labels=(LABEL,),
        link=None,
        about="job",
        cause=cause,
    )


def _last_failure(timeline: Timeline) -> tuple[int, int] | None:
    for number in reversed(range(len(timeline.builds))):
        build = timeline.builds[number]
        if build.finished <= timeline.now and any(fact.cause for fact in build.facts):
            for index, job in enumerate(build.jobs):
                if job.conclusion != "success":
                    return number, index
    return None


def _call_flaky(timeline: Timeline, text: Text) -> tuple[tuple[str, ...], float | None]:
    how = timeline.rng.choice(("in words", "flaky-test", "flaky", "ticked"))
    timeline.details.append(f"flaky:{how}")
    if how == "in words":
        text.remark = "It is flaky, one run in five."
        return (), 0.2
    text.ticked = how == "ticked"
    return (() if text.ticked else (how,)), None


def _body(rng: Random, text: Text) -> str:
    if rng.random() < 0.6:
        return _form(text)
    job = f" in the job `{text.job}`" if text.job else ""
    parts = (
        f"`{text.tests[0]}` fails on main{job}. {text.remark}".strip(),
        text.link,
        text.error and f"```\n{text.error}\n```",
    )
    return "\n\n".join(part for part in parts if part)


def _form(text: Text) -> str:
    fields = {
        "Link to the failed job": text.link,
        "Failing tests": "\n".join(text.tests),
        "Failing job": text.job,
        "Basic information": f"- [{'x' if text.ticked else ' '}] Flaky test\n"
        "- [ ] Can be reproduced locally",
        "Log output": text.error and f"```text\n{text.error}\n```",
        "Additional context": text.remark,
    }
    return "\n\n".join(
        f"### {name}\n\n{value or '_No response_'}" for name, value in fields.items()
    )
