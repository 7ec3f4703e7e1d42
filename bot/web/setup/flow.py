"""The pages that register an App through GitHub's manifest flow, while there is none."""

import asyncio
import json
import os
import secrets
from pathlib import Path
from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.app.disk import fleeting_host
from bot.errors import ServiceError
from bot.github import NewApp, convert_manifest
from bot.github.http import open_session
from bot.settings import Settings, is_local, secured
from bot.web import health
from bot.web.addresses import origin
from bot.web.setup import credentials
from bot.web.setup.manifest import Answers
from bot.web.setup.needs import EVENTS

PATH = "/setup"

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
)


class SetUp:
    """`finished` gets the new variables. The token is good until then, and for this start only."""

    def __init__(self, settings: Settings, env_file: Path) -> None:
        self.token = secrets.token_urlsafe(24)
        self.finished: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()
        self._settings = settings
        self._env_file = env_file.absolute()
        self._sent: dict[str, Answers] = {}  # by the state that GitHub will hand back
        self._converting = asyncio.Lock()

    def application(self) -> web.Application:
        app = web.Application()
        app.add_routes(
            [
                web.get("/healthz", health.alive),
                web.get(PATH, self._ask),
                web.post(PATH, self._review),
                web.get(f"{PATH}/done", self._finish, allow_head=False),
                web.route("*", "/{rest:.*}", _not_ready),
            ]
        )
        return app

    async def _ask(self, request: web.Request) -> web.Response:
        if not self._admits(request):
            return self._refusal()
        here = origin(request)
        public_url = self._settings.public_url or ("" if is_local(here) else here)
        answers = Answers(f"ci-sheriff-{secrets.token_hex(2)}", public_url)
        return self._page("form.html", answers=answers, problems=[])

    async def _review(self, request: web.Request) -> web.Response:
        if not self._admits(request):
            return self._refusal()
        form = {name: str(value).strip() for name, value in (await request.post()).items()}
        answers = Answers(
            form.get("name", ""),
            secured(form.get("public_url", "").rstrip("/")),
            form.get("organization", "").removeprefix("@"),
            "rerun" in form,
            "notes" in form,
        )
        server = self._settings.github_server_url
        if problems := answers.problems(server) + self._saving_problems():
            return self._page("form.html", 400, answers=answers, problems=problems)
        self._sent[state := secrets.token_urlsafe(24)] = answers
        # The code that GitHub sends back buys the App's key. Of the addresses that leave this
        # machine, only the public one is known to have TLS.
        here = origin(request)
        back = here if here.startswith("http:") else answers.public_url
        return self._page(
            "review.html",
            answers=answers,
            events=EVENTS,
            action=f"{answers.registration_url(server)}?state={state}",
            manifest=json.dumps(answers.manifest(f"{back}{PATH}/done")),
        )

    async def _finish(self, request: web.Request) -> web.Response:
        async with self._converting:
            answers = self._sent.get(request.query.get("state", ""))
            code = request.query.get("code")
            if answers is None or not code or self.finished.done():
                return self._refusal()
            try:
                async with open_session() as session:
                    app = await convert_manifest(session, self._settings.github_api_url, code)
            except ServiceError as error:
                return self._page("failed.html", 502, error=error)
            return self._adopt(app, answers)

    def _adopt(self, app: NewApp, answers: Answers) -> web.Response:
        variables = credentials.variables_for(app, answers.public_url)
        host = fleeting_host()
        at_risk = f"{host} does not keep files" if host else None
        try:
            credentials.save(self._env_file, variables)
        except (OSError, UnicodeError) as error:
            at_risk = f"{self._env_file} could not be written ({error})"
        self.finished.set_result(variables)
        return self._page(
            "done.html",
            app_url=app.url or f"{self._settings.github_server_url}/apps/{app.slug}",
            env_file=self._env_file,
            at_risk=at_risk,
            lines=credentials.as_lines(variables),
            own_secret=not app.webhook_secret,
            shadowed=[n for n, value in variables.items() if (os.getenv(n) or value) != value],
        )

    def _saving_problems(self) -> list[str]:
        try:
            credentials.check_writable(self._env_file)
        except OSError as error:
            return [
                f"The credentials could not be saved in {self._env_file.parent}: {error.strerror}. "
                "Start ci-sheriff in a folder that it may write to."
            ]
        return []

    def _admits(self, request: web.Request) -> bool:
        given = request.query.get("token", "").encode(errors="replace")
        return secrets.compare_digest(given, self.token.encode()) and not self.finished.done()

    def _refusal(self) -> web.Response:
        return self._page("refused.html", 403)

    def _page(self, template: str, status: int = 200, **values: Any) -> web.Response:
        nonce = secrets.token_urlsafe(12)
        headers = {
            # No form-action: GitHub may send the form on through a sign-in at another host.
            "Content-Security-Policy": f"default-src 'none'; style-src 'nonce-{nonce}'; "
            "base-uri 'none'; frame-ancestors 'none'",
            "Referrer-Policy": "no-referrer",  # the address holds the token
            "Cache-Control": "no-store",
        }
        text = _TEMPLATES.get_template(template).render(nonce=nonce, **values)
        return web.Response(status=status, text=text, content_type="text/html", headers=headers)


async def _not_ready(request: web.Request) -> web.Response:
    text = (
        "ci-sheriff has no GitHub App yet. Open the set-up address that it printed at start-up.\n"
    )
    return web.Response(status=503, text=text)
