"""Users, repositories, the App and its installations."""

from typing import Any
from urllib.parse import quote, urlsplit

from bot.sandbox.clock import iso
from bot.sandbox.github.accounts import User
from bot.sandbox.github.hub import BaseRepo, Hub, Installation
from bot.sandbox.wire import Json

_USER_LINKS = (
    "events followers following gists organizations received_events repos starred subscriptions"
)
_REPO_LINKS = """archive assignees blobs branches collaborators comments commits compare contents
contributors deployments downloads events forks git_commits git_refs git_tags hooks issue_comment
issue_events issues keys labels languages merges milestones notifications pulls releases stargazers
statuses subscribers subscription tags teams trees"""
_REPO_COUNTS = """forks forks_count open_issues open_issues_count size stargazers_count watchers
watchers_count"""


def links(base: str, names: str) -> Json:
    """The `*_url` fields that the schema requires and nothing here follows."""
    return {f"{name}_url": f"{base}/{name}" for name in names.split()}


def user(hub: Hub[Any], account: User) -> Json:
    url = f"{hub.api_url}/users/{quote(account.login)}"
    return {
        "login": account.login,
        "id": account.id,
        "node_id": f"U_{account.id}",
        "type": account.type,
        "site_admin": False,
        "gravatar_id": "",
        "avatar_url": f"{hub.url}/avatars/{account.id}",
        "url": url,
        "html_url": f"{hub.url}/{quote(account.login)}",
        **links(url, _USER_LINKS),
    }


def profile(hub: Hub[Any], account: User) -> Json:
    return {
        **user(hub, account),
        **dict.fromkeys(("bio", "blog", "company", "email", "hireable", "location", "name")),
        **dict.fromkeys(("followers", "following", "public_gists", "public_repos"), 0),
        **dict.fromkeys(("created_at", "updated_at"), iso(account.created_at)),
    }


def repository_stub(repo: BaseRepo) -> Json:
    return {
        "id": repo.id,
        "node_id": f"R_{repo.id}",
        "name": repo.name,
        "full_name": repo.full_name,
        "private": repo.private,
    }


def minimal_repository(repo: BaseRepo) -> Json:
    """As inside a workflow run: no default branch."""
    return {
        **repository_stub(repo),
        "owner": user(repo.hub, repo.owner),
        "description": None,
        "fork": repo.parent is not None,
        "url": repo.api_url,
        "html_url": repo.url,
        **links(repo.api_url, _REPO_LINKS),
    }


def repository(repo: BaseRepo) -> Json:
    host = urlsplit(repo.url).hostname
    return {
        **minimal_repository(repo),
        "default_branch": repo.default_branch,
        "visibility": "private" if repo.private else "public",
        "archived": repo.archived,
        "clone_url": f"{repo.url}.git",
        "git_url": f"git://{host}/{repo.full_name}.git",
        "ssh_url": f"git@{host}:{repo.full_name}.git",
        "svn_url": repo.url,
        "topics": [],
        "has_issues": repo.has_issues,
        **dict.fromkeys(("has_projects", "has_wiki", "has_pages", "has_downloads"), False),
        **dict.fromkeys(("has_discussions", "disabled"), False),
        **dict.fromkeys(("homepage", "language", "license", "mirror_url")),
        **dict.fromkeys(_REPO_COUNTS.split(), 0),
        **dict.fromkeys(("created_at", "updated_at", "pushed_at"), iso(repo.created_at)),
    }


def app(hub: Hub[Any]) -> Json:
    return {
        "id": hub.app.id,
        "node_id": f"A_{hub.app.id}",
        "slug": hub.app.slug,
        "name": hub.app.slug,
        "client_id": hub.app.client_id,
        "owner": user(hub, hub.user("maintainer")),
        "description": None,
        "permissions": hub.app.permissions,
        # The published schema of this list predates `installation_target`.
        "events": [event for event in hub.app.events if event != "installation_target"],
        **dict.fromkeys(("external_url", "html_url"), f"{hub.url}/apps/{hub.app.slug}"),
        **dict.fromkeys(("created_at", "updated_at"), iso(hub.bot.created_at)),
    }


def installation(installed: Installation) -> Json:
    hub = installed.hub
    return {
        "id": installed.id,
        "app_id": hub.app.id,
        "app_slug": hub.app.slug,
        "account": user(hub, installed.account),
        "target_id": installed.account.id,
        "target_type": installed.account.type,
        "repository_selection": "selected",
        "single_file_name": None,
        "permissions": installed.permissions,
        "events": hub.app.events,
        "access_tokens_url": f"{hub.api_url}/app/installations/{installed.id}/access_tokens",
        "repositories_url": f"{hub.api_url}/installation/repositories",
        "html_url": f"{hub.url}/settings/installations/{installed.id}",
        "suspended_at": iso(installed.suspended_at),
        "suspended_by": user(hub, hub.user("maintainer")) if installed.suspended_at else None,
        **dict.fromkeys(("created_at", "updated_at"), iso(installed.created_at)),
    }
