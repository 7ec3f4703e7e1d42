"""Issues, comments, labels, events and pull requests."""

from urllib.parse import quote

from bot.sandbox.clock import iso
from bot.sandbox.github.accounts import User
from bot.sandbox.github.git import Commit
from bot.sandbox.github.hub import BaseRepo
from bot.sandbox.github.issues import Comment, Event, Issue, Label, Reaction
from bot.sandbox.github.payloads.accounts import app, links, repository, user
from bot.sandbox.github.pulls import Pull
from bot.sandbox.wire import Json

REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes")
_PULL_LINKS = "comments commits statuses html issue review_comments review_comment self"


def label(repo: BaseRepo, it: Label) -> Json:
    return {
        "id": it.id,
        "node_id": f"LA_{it.id}",
        "url": f"{repo.api_url}/labels/{quote(it.name, safe='')}",
        "name": it.name,
        "color": it.color,
        "description": it.description,
        **dict.fromkeys(("archived_at", "archived_by")),
        "default": False,
    }


def _authorship(repo: BaseRepo, author: User) -> Json:
    # Private members of an organisation arrive like this, so the field proves nothing.
    association = "CONTRIBUTOR" if author in repo.roles else "NONE"
    return {"user": user(repo.hub, author), "author_association": association}


def _via_app(repo: BaseRepo, author: User) -> Json:
    return {"performed_via_github_app": app(repo.hub) if author is repo.hub.bot else None}


def _reactions(url: str, given: list[str]) -> Json:
    counts = {content: given.count(content) for content in REACTIONS}
    return {"url": f"{url}/reactions", "total_count": len(given), **counts}


def _shared_with_pulls(it: Issue) -> Json:
    assignees = [user(it.repo.hub, assignee) for assignee in it.assignees]
    return {
        "id": it.id,
        "node_id": f"I_{it.id}",
        "number": it.number,
        "html_url": it.url,
        "title": it.title,
        "body": it.body,
        "state": it.state,
        "locked": it.locked,
        "active_lock_reason": None,
        "labels": [label(it.repo, each) for each in it.label_objects],
        "assignee": assignees[0] if assignees else None,
        "assignees": assignees,
        "milestone": None,
        "created_at": iso(it.created_at),
        "updated_at": iso(it.updated_at),
        "closed_at": iso(it.closed_at),
        **_authorship(it.repo, it.author),
    }


def issue(it: Issue) -> Json:
    url = f"{it.repo.api_url}/issues/{it.number}"
    data = {
        **_shared_with_pulls(it),
        **links(url, "labels comments events timeline"),
        "url": url,
        "repository_url": it.repo.api_url,
        "state_reason": None if it.is_pull else it.state_reason,
        "comments": len(it.comments),
        "reactions": _reactions(url, []),
    }
    if isinstance(it, Pull):
        data["draft"] = it.draft
        data["pull_request"] = {
            "url": f"{it.repo.api_url}/pulls/{it.number}",
            "html_url": it.url,
            "diff_url": f"{it.url}.diff",
            "patch_url": f"{it.url}.patch",
            "merged_at": iso(it.merged_at),
        }
    return data


def full_issue(it: Issue) -> Json:
    """The REST API adds who closed it; webhooks do not."""
    return {**issue(it), "closed_by": user(it.repo.hub, it.closed_by) if it.closed_by else None}


def comment(it: Comment) -> Json:
    repo = it.issue.repo
    url = f"{repo.api_url}/issues/comments/{it.id}"
    return {
        "id": it.id,
        "node_id": f"IC_{it.id}",
        "url": url,
        "html_url": it.url,
        "issue_url": f"{repo.api_url}/issues/{it.issue.number}",
        "body": it.body,
        "created_at": iso(it.created_at),
        "updated_at": iso(it.updated_at),
        "reactions": _reactions(url, it.reactions),
        **_authorship(repo, it.author),
        **_via_app(repo, it.author),
    }


def reaction(repo: BaseRepo, it: Reaction) -> Json:
    return {
        "id": it.id,
        "node_id": f"RE_{it.id}",
        "user": user(repo.hub, it.user),
        "content": it.content,
        "created_at": iso(it.at),
    }


def event(repo: BaseRepo, it: Event) -> Json:
    data: Json = {
        "event": it.kind,
        "actor": user(repo.hub, it.actor),
        "created_at": iso(it.at),
        "id": it.id,
        "node_id": f"EV_{it.id}",
        "url": f"{repo.api_url}/issues/events/{it.id}",
        "commit_id": it.commit_id,
        "commit_url": it.commit_id and f"{repo.api_url}/commits/{it.commit_id}",
        **_via_app(repo, it.actor),
    }
    if it.label:
        data["label"] = {"name": it.label.name, "color": it.label.color}
    if it.state_reason:
        data["state_reason"] = it.state_reason
    if it.assignee:
        data |= {"assignee": user(repo.hub, it.assignee), "assigner": data["actor"]}
    if it.renamed:
        data["rename"] = {"from": it.renamed[0], "to": it.renamed[1]}
    if it.kind == "locked":
        data["lock_reason"] = None
    return data


def timeline_event(repo: BaseRepo, it: Event) -> Json:
    if it.source is None:
        return event(repo, it)
    source = issue(it.source) | {"repository": repository(it.source.repo)}
    return {
        "event": it.kind,
        "actor": user(repo.hub, it.actor),
        "created_at": iso(it.at),
        "updated_at": iso(it.at),
        "source": {"type": "issue", "issue": source},
    }


def _side(repo: BaseRepo, branch: str, commit: Commit) -> Json:
    return {
        "label": f"{repo.owner.login}:{branch}",
        "ref": branch,
        "sha": commit.sha,
        "repo": repository(repo),
        "user": user(repo.hub, repo.owner),
    }


def pull(it: Pull) -> Json:
    url = f"{it.repo.api_url}/pulls/{it.number}"
    return {
        **_shared_with_pulls(it),
        **links(url, "comments commits diff issue patch review_comment review_comments statuses"),
        "url": url,
        "_links": {name: {"href": url} for name in _PULL_LINKS.split()},
        "base": _side(it.repo, it.base_branch, it.base),
        "head": _side(it.source, it.branch, it.head),
        "merged_at": iso(it.merged_at),
        "merge_commit_sha": it.merge_commit.sha if it.landed else None,
        "auto_merge": None,
        "draft": it.draft,
        "requested_reviewers": [],
        "requested_teams": [],
    }


def full_pull(it: Pull) -> Json:
    changes = it.changes
    return {
        **pull(it),
        "merged": bool(it.landed),
        "merged_by": user(it.repo.hub, it.closed_by) if it.landed and it.closed_by else None,
        "mergeable": None,
        "mergeable_state": "unknown",
        "maintainer_can_modify": False,
        "comments": len(it.comments),
        "review_comments": 0,
        "commits": len(it.commits),
        "changed_files": len(changes),
        "additions": sum(change.count("+") for change in changes),
        "deletions": sum(change.count("-") for change in changes),
    }
