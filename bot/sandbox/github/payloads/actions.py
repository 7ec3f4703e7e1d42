"""Workflows, runs, jobs and artifacts."""

from datetime import timedelta

from bot.sandbox.clock import iso
from bot.sandbox.github.actions import CONCLUSIONS, Artifact, Attempt, Job, Run, Workflow
from bot.sandbox.github.payloads.accounts import links, minimal_repository, user
from bot.sandbox.github.payloads.commits import simple_commit
from bot.sandbox.github.pulls import pulls_of
from bot.sandbox.wire import Json

RETENTION = timedelta(days=90)


def workflow(it: Workflow) -> Json:
    return {
        "id": it.id,
        "node_id": f"W_{it.id}",
        "name": it.name,
        "path": it.path,
        "state": "active",
        "url": f"{it.repo.api_url}/actions/workflows/{it.id}",
        "html_url": f"{it.repo.url}/blob/{it.repo.default_branch}/{it.path}",
        "badge_url": f"{it.repo.url}/actions/workflows/{it.file}/badge.svg",
        **dict.fromkeys(("created_at", "updated_at"), iso(it.repo.created_at)),
    }


def _progress(conclusion: str | None) -> Json:
    return {"status": "completed" if conclusion else "in_progress", "conclusion": conclusion}


def _pull_requests(it: Run) -> list[Json]:
    """Those that are open from the run's branch, as they are now. Empty for a fork."""
    if it.source is not it.repo:
        return []
    repo = {"id": it.repo.id, "url": it.repo.api_url, "name": it.repo.name}
    return [
        {
            "id": pull.id,
            "number": pull.number,
            "url": f"{it.repo.api_url}/pulls/{pull.number}",
            "head": {"ref": it.branch, "sha": pull.head.sha, "repo": repo},
            "base": {"ref": pull.base_branch, "sha": pull.base.sha, "repo": repo},
        }
        for pull in pulls_of(it.repo)
        if (pull.state, pull.source, pull.branch) == ("open", it.repo, it.branch)
    ]


def run(it: Run, attempt: Attempt) -> Json:
    url, before = f"{it.repo.api_url}/actions/runs/{it.id}", attempt.number - 1
    return {
        "id": it.id,
        "node_id": f"WFR_{it.id}",
        "name": it.workflow.name,
        "path": it.workflow.path,
        "workflow_id": it.workflow.id,
        "display_title": it.title,
        "event": it.event,
        "head_branch": it.branch,
        "head_sha": it.commit.sha,
        "head_commit": simple_commit(it.commit),
        "repository": minimal_repository(it.repo),
        "head_repository": minimal_repository(it.source),
        "pull_requests": _pull_requests(it),
        "run_number": it.number,
        "run_attempt": attempt.number,
        "previous_attempt_url": f"{url}/attempts/{before}" if before else None,
        "check_suite_id": it.id,
        "check_suite_node_id": f"CS_{it.id}",
        "created_at": iso(it.attempts[0].started_at),
        "run_started_at": iso(attempt.started_at),
        "updated_at": iso(attempt.updated_at),
        "url": url,
        "html_url": it.url,
        **dict.fromkeys(("actor", "triggering_actor"), user(it.repo.hub, it.actor)),
        **links(url, "jobs logs check_suite cancel rerun artifacts workflow"),
        **_progress(attempt.conclusion),
    }


def job(it: Job) -> Json:
    api = it.run.repo.api_url
    times = {"started_at": iso(it.started_at), "completed_at": iso(it.completed_at)}
    states = it.result.steps or {f"Run {it.name}": it.result.state}
    steps = [
        {"name": name, "number": number, **_progress(CONCLUSIONS[state]), **times}
        for number, (name, state) in enumerate(states.items(), 1)
    ]
    return {
        "id": it.id,
        "node_id": f"CR_{it.id}",
        "name": it.name,
        "run_id": it.run.id,
        "run_attempt": it.attempt,
        "workflow_name": it.run.workflow.name,
        "head_branch": it.run.branch,
        "head_sha": it.commit.sha,
        "url": f"{api}/actions/jobs/{it.id}",
        "run_url": f"{api}/actions/runs/{it.run.id}",
        "check_run_url": f"{api}/check-runs/{it.id}",
        "html_url": it.url,
        "created_at": iso(it.run.attempts[it.attempt - 1].started_at),
        "steps": steps if it.result.started and it.conclusion != "skipped" else [],
        "labels": ["ubuntu-latest"],
        **dict.fromkeys(("runner_id", "runner_name", "runner_group_id", "runner_group_name")),
        **times,
        **_progress(it.conclusion),
    }


def annotation(of: Job, message: str) -> Json:
    return {
        "path": ".github",
        "blob_href": f"{of.run.repo.url}/blob/{of.commit.sha}/.github",
        "annotation_level": "failure",
        "message": message,
        **dict.fromkeys(("start_line", "end_line"), 1),
        **dict.fromkeys(("start_column", "end_column")),
        **dict.fromkeys(("title", "raw_details"), ""),
    }


def artifact(of: Run, it: Artifact) -> Json:
    url = f"{of.repo.api_url}/actions/artifacts/{it.id}"
    return {
        "id": it.id,
        "node_id": f"AR_{it.id}",
        "name": it.name,
        "size_in_bytes": len(it.content),
        "url": url,
        "archive_download_url": f"{url}/zip",
        "expired": it.expired,
        "expires_at": iso(it.created_at + RETENTION),
        **dict.fromkeys(("created_at", "updated_at"), iso(it.created_at)),
    }
