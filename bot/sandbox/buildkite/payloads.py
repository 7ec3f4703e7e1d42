"""Buildkite's JSON, shaped after its documentation."""

from datetime import datetime

from bot.sandbox.buildkite.builds import Artifact, Build, Job, Pipeline, Suite, SuiteTest
from bot.sandbox.wire import Json

EXIT_STATUSES = {"passed": 0, "failed": 1, "timed_out": -1, "canceled": -1}


def _time(moment: datetime | None) -> str | None:
    return moment.strftime("%Y-%m-%dT%H:%M:%S.000Z") if moment else None


def in_webhook(data: Json) -> Json:
    """Webhooks have written their times unlike the API."""
    times = {key: value for key, value in data.items() if key.endswith("_at") and value}
    return data | {key: f"{value[:10]} {value[11:19]} UTC" for key, value in times.items()}


def pipeline(it: Pipeline) -> Json:
    """As inside a build or webhook, where the documentation shows no `visibility`."""
    return {
        "id": it.id,
        "name": it.slug,
        "slug": it.slug,
        "url": it.api_url,
        "web_url": it.url,
        "builds_url": f"{it.api_url}/builds",
        "repository": it.repository,
        "default_branch": it.repo.default_branch,
        "archived_at": None,
    }


def full_pipeline(it: Pipeline) -> Json:
    return {**pipeline(it), "visibility": "public" if it.public else "private"}


def build(it: Build) -> Json:
    """Without jobs or pipeline, as in a webhook."""
    pull = it.pull and {
        "id": str(it.pull.number),
        "base": it.pull.base_branch,
        "repository": f"{it.pull.source.url}.git",
    }
    queued = it.branch.startswith("gh-readonly-queue/") and not it.pull
    return {
        "id": it.id,
        "number": it.number,
        "url": f"{it.pipeline.api_url}/builds/{it.number}",
        "web_url": it.url,
        "state": it.state,
        "blocked": it.blocked,
        "message": it.commit.message,
        "commit": it.commit.sha,
        "branch": it.branch,
        "source": it.source,
        "env": {},
        "meta_data": {},
        "pull_request": pull or (None if it.number % 2 else {}),  # both forms are documented
        "merge_queue": {"base_branch": it.pipeline.repo.default_branch} if queued else None,
        "rebuilt_from": None,
        "finished_at": _time(it.finished_at),
        **dict.fromkeys(("created_at", "scheduled_at", "started_at"), _time(it.created_at)),
    }


def _job_url(it: Job) -> str:
    return f"{it.build.pipeline.api_url}/builds/{it.build.number}/jobs/{it.id}"


def job(it: Job) -> Json:
    data: Json = {"id": it.id, "type": it.type, "state": it.state, "step_key": it.step.key}
    if it.type == "script":
        return data | _script(it)
    if it.type == "trigger":
        return data | {"name": it.name, "web_url": it.url, "async": False}
    if it.type == "waiter":
        return data
    return data | {
        "label": it.name,
        "web_url": None,
        "unblockable": it.state == "blocked",
        "unblocked_at": _time(it.finished_at),
        "unblock_url": f"{_job_url(it)}/unblock",
    }


def _script(it: Job) -> Json:
    index, total = it.shard or (None, None)
    return {
        "name": it.name,
        "step": {"id": it.step_id},
        "command": it.step.command,
        "web_url": it.url,
        "build_url": f"{it.build.pipeline.api_url}/builds/{it.build.number}",
        "log_url": f"{_job_url(it)}/log",
        "raw_log_url": f"{_job_url(it)}/log.txt",
        "artifacts_url": f"{_job_url(it)}/artifacts",
        "artifact_paths": ";".join(each.path for each in it.artifacts),
        "exit_status": EXIT_STATUSES.get(it.state),
        "soft_failed": it.soft_failed,
        "created_at": _time(it.build.created_at),
        "started_at": _time(it.started_at),
        "finished_at": _time(it.finished_at),
        "retried": it.retried_in is not None,
        "retried_in_job_id": it.retried_in and it.retried_in.id,
        "retries_count": it.retries or None,
        "retry_source": it.retry_of and {"job_id": it.retry_of.id, "retry_type": "manual"},
        "parallel_group_index": index,
        "parallel_group_total": total,
    }


def artifact(of: Job, it: Artifact) -> Json:
    url, (folder, _, name) = f"{_job_url(of)}/artifacts/{it.id}", it.path.rpartition("/")
    return {
        "id": it.id,
        "job_id": of.id,
        "url": url,
        "download_url": f"{url}/download",
        "state": "finished",
        "path": it.path,
        "dirname": folder or ".",
        "filename": name,
        "file_size": len(it.content),
    }


def suite(it: Suite) -> Json:
    return {"id": it.id, "slug": it.slug, "name": it.slug, "web_url": it.url}


def suite_test(it: SuiteTest) -> Json:
    file = it.scope.partition("::")[0]
    return {
        "id": it.id,
        "web_url": it.url,
        "scope": it.scope,
        "name": it.name,
        "location": f"{file}:1",
        "file_name": file,
        "labels": [],
    }
