"""The shipped issue form and rules files."""

from pathlib import Path

import yaml

from bot.parsing.issue import parse_issue
from tests.features.main_branch import PROJECT
from tests.shop import ERROR, OTHER_ERROR, TEST, TRIGGER, green, red, report, trace

EXAMPLES = Path(__file__).parents[3] / "examples"


def filled_in(flaky=False, **answers):
    """The body that GitHub makes of the shipped issue form."""
    form, parts = yaml.safe_load((EXAMPLES / "ci-failure.yml").read_text()), []
    for field in form["body"]:
        shown, answer = field["attributes"], answers.get(field["id"], "_No response_")
        if options := shown.get("options"):
            answer = "\n".join(f"- [{'x' if flaky else ' '}] {each['label']}" for each in options)
        elif "render" in shown:
            answer = f"```{shown['render']}\n{answers.get(field['id'], '')}\n```"
        parts.append(f"### {shown['label']}\n\n{answer}")
    return {"title": f"{form['title']}red", "body": "\n\n".join(parts), "labels": form["labels"]}


def test_each_field_of_the_issue_form_is_read(repo):
    build = repo.land(green(), red())
    form = filled_in(link="https://github.com/acme/shop/actions/runs/7/job/8")
    (link,) = parse_issue(form["title"], form["body"], repo.rules, PROJECT).links
    assert link.job_id == 8
    linked = repo.report(**form, links=[repo.main.run_of(build)])
    typed = repo.report(**filled_in(tests=TEST, log=trace(OTHER_ERROR), flaky=True))
    whole = repo.report(**filled_in(job="tests"))
    empty = repo.report(**filled_in())
    assert ERROR in linked.said and OTHER_ERROR in typed.said
    assert all(TEST in issue.said for issue in (linked, typed))
    assert "sheriff:needs-log" in empty.labels
    repo.land(green(), green())
    states = [issue.state for issue in (linked, whole, typed, empty)]
    assert (states, "flaky" in typed.labels) == (["closed", "closed", "open", "open"], True)


def test_the_example_for_pytest_on_actions(repo):
    repo.set_rules((EXAMPLES / "pytest-actions/ci-sheriff.yml").read_text())
    body = report(error="RuntimeError: No matching distribution found for prices")
    issue = repo.report(body, "[CI failure] pip", labels=[])
    assert issue.labels == {*TRIGGER, "cause:install", "dependencies"}
    assert "Compare pip freeze" in issue.said


def test_the_example_for_a_large_project_on_buildkite(repo):
    repo.set_rules((EXAMPLES / "large-buildkite/ci-sheriff.yml").read_text())
    error = "AssertionError: accuracy 0.4 is below 0.6"
    repo.land({"Release": green()}, {"Release": red(error)})
    issue = repo.report(report(error=error), "[CI Failure]: accuracy", labels=[])
    assert issue.labels == {*TRIGGER, "cause:accuracy", "release-blocker"}
    assert "on hold by a workflow" in issue.said
    assert "https://ci.example.com/tests?branch=main&q=test_total" in issue.rendered.links
