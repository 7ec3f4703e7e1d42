"""Stands in for GitHub's runner: plays a workflow and `action.yml` against the sandbox."""

import asyncio
import json
import os
import shutil
import sys
import sysconfig
import time
import venv
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import yaml

from bot.sandbox import Result, failed, passed
from tests.action.expressions import evaluate, fill

ROOT = Path(__file__).parents[2]
WORKFLOW = ".github/workflows/ci-sheriff.yml"
ACTION = yaml.load((ROOT / "action.yml").read_text(), yaml.BaseLoader)
# The one thing that is added to the Action's environment: it lives on the sandbox's time.
CLOCK = """
import datetime, os
import bot.context.services, bot.queue.engine

class Shifted(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.datetime.now(tz) + datetime.timedelta(0, float(os.environ["CLOCK_AHEAD"]))

bot.context.services.datetime = bot.queue.engine.datetime = Shifted
"""


@dataclass
class Pass:
    at: datetime
    run: object
    output: str
    summary: str
    requests: int  # that use up the token's quota
    seconds: float


def _files_in(folder):
    return {file.name: file.read_bytes() for file in Path(folder).glob("*")}


class Runner:
    def __init__(self, sandbox, repo, temp, *, install=True):
        """Without `install`, this interpreter's packages stand in for the pinned ones."""
        self.sandbox, self.repo, self.temp, self._install = sandbox, repo, temp, install
        self.events, self.passes, self.secrets = [], [], {}
        repo.emit = self._hear

    @property
    def workflow(self):
        return yaml.load(self.repo.head.files[WORKFLOW], yaml.BaseLoader)

    def _hear(self, event, action, by, **payload):
        """What the workflow's own token does starts no workflow."""
        hub = self.sandbox.github
        if event != "push" and hub.user(by).login != "github-actions[bot]":
            whole = {"action": action, "repository": self.repo, "sender": hub.user(by), **payload}
            text = json.dumps(whole, default=partial(hub._json_of, event, self.repo))
            self.events.append((event, json.loads(text)))

    def wakes(self, event, payload):
        """Whether it starts a runner."""
        workflow = self.workflow
        if event not in workflow["on"]:
            return False
        only = workflow["on"][event] if isinstance(workflow["on"][event], dict) else {}
        names = {"types": payload.get("action"), "workflows": payload.get(event, {}).get("name")}
        if any(key in only and name not in only[key] for key, name in names.items()):
            return False
        context = {"github": {"event_name": event, "event": payload}}
        return bool(evaluate(workflow["jobs"]["triage"]["if"], context))

    async def settle(self):
        """Of the events that have piled up, the concurrency group lets only the last through."""
        waking, self.events = [each for each in self.events if self.wakes(*each)], []
        return await self.play(*waking[-1]) if waking else None

    async def play(self, event="schedule", payload=None):
        repo, sandbox, job = self.repo, self.sandbox, self.workflow["jobs"]["triage"]
        run = repo.run({"triage": Result("running")}, workflow="ci-sheriff", event=event)
        granted = {k.replace("-", "_"): v for k, v in self.workflow["permissions"].items()}
        github = {"token": sandbox.github.workflow_token(repo, **granted), "action_path": ROOT}
        context = {"github": github, "runner": {"temp": self.temp}, "secrets": self.secrets}
        inputs = {name: each["default"] for name, each in ACTION["inputs"].items()}
        inputs |= job["steps"][-1].get("with", {})
        context |= {"inputs": {k: fill(v, context) for k, v in inputs.items()}, "steps": {}}
        (self.temp / "event.json").write_text(json.dumps(payload or {}))
        (self.temp / "summary.md").write_text("")
        shutil.rmtree(self.temp / "ci-sheriff/state", ignore_errors=True)
        first_call, started, output, ok = len(sandbox.wire.calls), time.monotonic(), "", True
        for step in ACTION["runs"]["steps"]:
            if evaluate(step["if"], context) if "if" in step else ok:
                step_ok, said = await self._step(step, context, run, event)
                ok, output = ok and step_ok, output + said
        run.job("triage").finish(passed(output) if ok else failed(output))
        calls = [c for c in sandbox.wire.calls[first_call:] if c.service == "github"]
        counted, seconds = sum(c.status != 304 for c in calls), time.monotonic() - started
        summary = (self.temp / "summary.md").read_text()
        self.passes.append(Pass(sandbox.now(), run, output, summary, counted, seconds))
        return self.passes[-1]

    async def _step(self, step, context, run, event):
        given = {name: fill(value, context) for name, value in step.get("with", {}).items()}
        match step.get("uses", "").partition("@")[0]:
            case "actions/setup-python":
                context["steps"][step["id"]] = {"outputs": {"python-path": sys.executable}}
            case "actions/upload-artifact":
                if files := _files_in(given["path"]):
                    run.upload(given["name"], files)
            case "" if "venv" in step["run"]:
                return await self._install_once(step, context)
            case "":
                return await self._shell(step, context, self._variables(event, run))
            case other:
                raise NotImplementedError(other)
        return True, ""

    async def _install_once(self, step, context):
        home = self.temp / "ci-sheriff"
        if home.exists():
            return True, ""
        ok, output = await self._shell(step, context, os.environ) if self._install else (True, "")
        if not self._install:
            venv.create(home, symlinks=True)
        (packages,) = home.glob("lib/python*/site-packages")
        (packages / "shifted_clock.py").write_text(CLOCK)
        borrowed = "" if self._install else sysconfig.get_path("purelib")
        (packages / "sandbox.pth").write_text(f"{borrowed}\nimport shifted_clock\n")
        return ok, output

    def _variables(self, event, run):
        known, name = self.sandbox.environment(), self.repo.full_name
        kept = ("GITHUB_API_URL", "GITHUB_SERVER_URL", "GITHUB_WRITE_INTERVAL", "BUILDKITE_API_URL")
        return {key: known[key] for key in kept} | {
            "PATH": os.environ["PATH"],
            "CLOCK_AHEAD": str((self.sandbox.now() - datetime.now(UTC)).total_seconds()),
            "GITHUB_REPOSITORY": name,
            "GITHUB_RUN_ID": str(run.id),
            "GITHUB_WORKFLOW_REF": f"{name}/{WORKFLOW}@refs/heads/main",
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(self.temp / "event.json"),
            "GITHUB_STEP_SUMMARY": str(self.temp / "summary.md"),
        }

    async def _shell(self, step, context, variables):
        process = await asyncio.create_subprocess_exec(
            *(step["shell"], "-eo", "pipefail", "-c", fill(step["run"], context)),
            cwd=fill(step["working-directory"], context),
            env={**variables, **{k: fill(v, context) for k, v in step["env"].items()}},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await process.communicate()
        return process.returncode == 0, output.decode()
