"""What one process shares among all its tasks."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

import aiohttp
from cachetools import LRUCache, TTLCache

from bot.ci.buildkite import BuildkiteClient
from bot.context.issue_filter import FILTER_SECONDS, IssueFilter
from bot.context.pacing import WritePacer
from bot.context.pool import ProcessPool
from bot.db.database import Database
from bot.github import GitHubApp, TokenGitHub
from bot.github.http import open_session
from bot.github.threads import Pull, Stamp, Thread
from bot.queue.tasks import Queue
from bot.rules import Rules, load_rules
from bot.settings import Settings

Clock = Callable[[], datetime]

OWN_WORKFLOW = ".github/workflows/ci-sheriff.yml"
CACHED_REPOSITORIES = 4096
CACHED_CHARACTERS = 16_000_000  # of threads
CACHED_PATHS, CACHED_SOURCE = 30_000, 3_000_000  # the second in characters
PACKAGES_SECONDS = 3600  # a project rarely gains a top-level package
PULLS_SECONDS = 60  # for which a single pass goes by one list of them


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(eq=False)
class Services:
    settings: Settings
    db: Database
    queue: Queue
    github: GitHubApp | TokenGitHub
    http: aiohttp.ClientSession  # carries no credentials
    rules: Rules  # the packaged ones and the operator's
    buildkite: BuildkiteClient | None = None
    now: Clock = utc_now
    on_write: Callable[[int | None, str], None] = lambda number, what: None
    # A single pass: there are no pages to link, and all that is stored may have been lost.
    serverless: bool = False
    rebuilding: bool = False  # other issues are yet to be read, so an edit might be undone again
    skims: bool = False  # a first look at main may leave green builds for later
    own_workflows: frozenset[str] = frozenset({OWN_WORKFLOW})  # that run the bot, and not CI
    pool: ProcessPool = field(default_factory=ProcessPool)
    packages: TTLCache[int, frozenset[str]] = field(
        default_factory=lambda: TTLCache(CACHED_REPOSITORIES, PACKAGES_SECONDS)
    )
    filters: TTLCache[int, IssueFilter] = field(
        default_factory=lambda: TTLCache(CACHED_REPOSITORIES, FILTER_SECONDS)
    )
    pulls: TTLCache[int, list[Pull]] = field(default_factory=lambda: TTLCache(1, PULLS_SECONDS))
    # By the repository's id and the issue's number.
    threads: LRUCache[tuple[int, int], tuple[Stamp, Thread]] = field(
        default_factory=lambda: LRUCache(CACHED_CHARACTERS, lambda known: _size(known[1]))
    )
    # By the repository's id and a commit's hash, or a blob's.
    trees: LRUCache[tuple[int, str], dict[str, str]] = field(
        default_factory=lambda: LRUCache(
            CACHED_PATHS, lambda paths: min(len(paths) + 1, CACHED_PATHS)
        )
    )
    blobs: LRUCache[tuple[int, str], str] = field(
        default_factory=lambda: LRUCache(CACHED_SOURCE, lambda text: len(text) + 200)
    )

    @property
    def is_app(self) -> bool:
        return isinstance(self.github, GitHubApp)

    @property
    def app(self) -> GitHubApp:
        if not isinstance(self.github, GitHubApp):
            raise TypeError("only a GitHub App can do this")
        return self.github

    @property
    def pacer(self) -> WritePacer:
        return WritePacer(self.db, self.settings.github_write_interval)


@asynccontextmanager
async def open_services(
    settings: Settings, db: Database, queue: Queue, *, now: Clock = utc_now, as_app: bool = True
) -> AsyncIterator[Services]:
    """Without `as_app`, GitHub is reached with GITHUB_TOKEN."""
    rules = load_rules(settings.rules_path)
    async with open_session() as http:
        github = _github_app(settings, db, http) if as_app else token_github(settings, http)
        services = Services(
            settings, db, queue, github, http, rules, _buildkite(settings, http), now
        )
        try:
            yield services
        finally:
            await services.pool.close()


def _github_app(settings: Settings, db: Database, http: aiohttp.ClientSession) -> GitHubApp:
    return GitHubApp(
        http,
        app_id=settings.github_app_id or "",
        private_key=settings.private_key,
        api_url=settings.github_api_url,
        server_url=settings.github_server_url,
        pacer=WritePacer(db, settings.github_write_interval),
    )


def token_github(settings: Settings, http: aiohttp.ClientSession) -> TokenGitHub:
    return TokenGitHub(
        http,
        token=settings.github_token.get_secret_value() if settings.github_token else None,
        api_url=settings.github_api_url,
        server_url=settings.github_server_url,
    )


def _buildkite(settings: Settings, http: aiohttp.ClientSession) -> BuildkiteClient | None:
    if not settings.buildkite_api_token:
        return None
    token = settings.buildkite_api_token.get_secret_value()
    return BuildkiteClient(http, token=token, api_url=settings.buildkite_api_url)


def _size(thread: Thread) -> int:
    texts = (thread.issue.body, *(comment.body for comment in thread.comments))
    return min(sum(map(len, texts)) + 1000 * (len(texts) + len(thread.events)), CACHED_CHARACTERS)
