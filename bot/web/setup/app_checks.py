"""What `doctor` asks GitHub: the key, permissions, events, webhook and installations."""

from collections.abc import AsyncIterator, Iterator

import aiohttp

from bot.errors import RetryLater, ServiceError
from bot.github import AppInfo, GitHubApp, HookDelivery, Installation
from bot.model import RepoRef
from bot.rules import REPOSITORY_FILE, Rules, RulesError, lay_over
from bot.settings import Settings, secured
from bot.web.setup.checks import CheckResult, app_of
from bot.web.setup.needs import (
    EVENTS,
    NOTES,
    PERMISSIONS,
    PULL_EVENT,
    RERUN,
    SIGN_IN_PATH,
    WEBHOOK_PATH,
)

MAX_REPOSITORIES = 50  # of each installation; reading one's rules file costs a request
_PERMISSIONS_PAGE = "In the App's settings, under Permissions & events"


async def check_app(
    settings: Settings, rules: Rules, session: aiohttp.ClientSession
) -> AsyncIterator[CheckResult]:
    if not settings.github_app_id:
        mend = "Run `ci-sheriff serve` and open the address that it prints."
        yield CheckResult("fail", "key", "No GitHub App is configured.", mend)
        return
    if settings.public_url_was_http:
        yield _plain_public_url(settings)
    app = app_of(settings, session)
    try:
        info = await app.info()
    except (ServiceError, RetryLater) as error:
        yield _refused_key(error)
        return
    yield CheckResult("ok", "key", f"GitHub knows it as the App {info.slug}.")
    for finding in (*_permissions(info), _events(info)):
        yield finding
    try:
        yield await _webhook(app, settings)
        async for finding in _installations(app, info, rules):
            yield finding
    except (ServiceError, RetryLater) as error:
        yield CheckResult("fail", "GitHub", f"The checks were cut short: {error}", "Try again.")


def _plain_public_url(settings: Settings) -> CheckResult:
    url = settings.public_url
    mend = (
        f"Serve the bot over TLS, and set PUBLIC_URL to {url}. "
        f"In the App's settings, set the callback URL to {url}{SIGN_IN_PATH}."
    )
    if settings.buildkite_webhook_token:
        mend += f" In Buildkite, set the webhook's URL to {url}/webhooks/buildkite."
    return CheckResult("warn", "settings", "PUBLIC_URL says http, and the bot uses https.", mend)


def _refused_key(error: ServiceError | RetryLater) -> CheckResult:
    if isinstance(error, ServiceError) and error.status in (401, 404):
        mend = (
            "Check GITHUB_APP_ID, GITHUB_API_URL and this machine's clock, "
            "or generate a new private key in the App's settings."
        )
        return CheckResult("fail", "key", str(error), mend)
    mend = "Check GITHUB_API_URL and the network, and try again."
    return CheckResult("fail", "key", f"Cannot ask GitHub: {error}", mend)


def _permissions(info: AppInfo) -> Iterator[CheckResult]:
    missing = [each for each in PERMISSIONS if not each.is_in(info.permissions)]
    for name, level, purpose in missing:
        text = f"The App lacks {name}: {level}, needed {purpose}."
        yield CheckResult("fail", "permissions", text, f"{_PERMISSIONS_PAGE}, grant it.")
    if not missing:
        but = "" if RERUN.is_in(info.permissions) else f" It takes actions: write {RERUN.purpose}."
        yield CheckResult("ok", "permissions", f"The App has all that it needs.{but}")
    if spare := sorted(info.permissions.keys() - {each.name for each in PERMISSIONS}):
        text = f"The bot has no use for {', '.join(spare)}."
        yield CheckResult("warn", "permissions", text, f"{_PERMISSIONS_PAGE}, take that away.")


def _events(info: AppInfo) -> CheckResult:
    if missing := [event for event in EVENTS if event not in info.events]:
        text = f"The App does not get {', '.join(missing)}."
        return CheckResult("fail", "events", text, f"{_PERMISSIONS_PAGE}, subscribe to them.")
    but = "" if PULL_EVENT in info.events else f" With {PULL_EVENT}, fixes would show sooner."
    return CheckResult("ok", "events", f"The App gets all that it needs.{but}")


async def _webhook(app: GitHubApp, settings: Settings) -> CheckResult:
    """Goes by GitHub's own record of deliveries: only GitHub can tell whether it gets through."""
    wanted = (settings.public_url or "https://YOUR-HOST") + WEBHOOK_PATH
    mend = f"In the App's settings, make the webhook active and set its URL to {wanted}."
    config = await app.hook_config()
    if config is None or not config.url:
        return CheckResult("fail", "webhook", "The App has no webhook address.", mend)
    if secured(config.url) != config.url:
        text = f"GitHub delivers to {config.url}, so issues and comments travel unencrypted."
        url = wanted if settings.public_url else secured(config.url)
        mend = f"In the App's settings, set the webhook's URL to {url}."
        return CheckResult("fail", "webhook", text, mend)
    last = await anext(app.deliveries(), None)
    if last and (last.event, last.status_code) == ("ping", 503):
        last = None  # GitHub greets a new App while the set-up page is still being served
    if last and not last.succeeded:
        text = f"The last delivery to {config.url} failed."
        return CheckResult("fail", "webhook", text, _mend_delivery(last, wanted))
    if config.url != wanted and (settings.public_url or not config.url.endswith(WEBHOOK_PATH)):
        text = f"GitHub delivers to {config.url}, which is right only if that forwards here."
        return CheckResult("warn", "webhook", text, mend)
    state = "The last one was taken." if last else "It has sent nothing lately."
    return CheckResult("ok", "webhook", f"GitHub delivers to {config.url}. {state}")


def _mend_delivery(delivery: HookDelivery, wanted: str) -> str:
    if delivery.status_code == 401:
        return "It got 401: make GITHUB_WEBHOOK_SECRET and the App's webhook secret the same."
    got = delivery.status_code or "no answer"
    return f"It got {got}: check that the bot is ready, and that GitHub can reach it at {wanted}."


async def _installations(app: GitHubApp, info: AppInfo, rules: Rules) -> AsyncIterator[CheckResult]:
    installations = await app.installations()
    if not installations:
        mend = f"Install it at {info.url}/installations/new."
        yield CheckResult("warn", "installation", "The App is not installed anywhere.", mend)
    for each in installations:
        if problem := _installation_problem(each, info):
            yield problem
            continue
        repos = await app.repositories(each.id)
        text = (
            f"{each.account}: {len(repos)} {'repository' if len(repos) == 1 else 'repositories'}."
        )
        if len(repos) > MAX_REPOSITORIES:
            text += f" The rules files of the first {MAX_REPOSITORIES} are checked."
        yield CheckResult("ok", "installation", text)
        for repo in repos[:MAX_REPOSITORIES]:
            layered, finding = await _repository_rules(app, repo, rules)
            if finding:
                yield finding
            if layered.pull_requests.notes and not NOTES.is_in(each.permissions):
                yield _no_notes(repo, each, info)


def _no_notes(repo: RepoRef, installation: Installation, info: AppInfo) -> CheckResult:
    text = f"Notes on pull requests stay off in {repo.full_name}: it lacks pull_requests: write."
    mend = f"An owner of {installation.account} can accept it in its settings, under GitHub Apps."
    if not NOTES.is_in(info.permissions):
        mend = f"{_PERMISSIONS_PAGE}, grant it. {mend}"
    return CheckResult("warn", "permissions", text, mend)


def _installation_problem(installation: Installation, info: AppInfo) -> CheckResult | None:
    account, page = installation.account, "in its settings, under GitHub Apps"
    if installation.suspended_at:
        text = f"{account} has suspended the App."
        return CheckResult(
            "warn", "installation", text, f"An owner of {account} can undo that {page}."
        )
    waiting = [
        f"{each.name}: {each.level}"
        for each in PERMISSIONS
        if each.is_in(info.permissions) and not each.is_in(installation.permissions)
    ]
    if waiting:
        text = f"{account} has not accepted {', '.join(waiting)}."
        return CheckResult("fail", "installation", text, f"An owner of {account} can do so {page}.")
    return None


async def _repository_rules(
    app: GitHubApp, repo: RepoRef, rules: Rules
) -> tuple[Rules, CheckResult | None]:
    name = f"{repo.full_name}/{REPOSITORY_FILE}"
    try:
        content = await app.repo(repo).file(REPOSITORY_FILE)
        if content is None:
            return rules, None
        layered = lay_over(rules, content, name, operator=False)
    except RulesError as error:
        return rules, CheckResult("fail", "rules", str(error), "Mend it on the default branch.")
    except ServiceError as error:
        return rules, CheckResult(
            "fail", "rules", f"Cannot read {name}: {error}", "Check the App's access."
        )
    return layered, CheckResult("ok", "rules", f"{name} is valid.")
