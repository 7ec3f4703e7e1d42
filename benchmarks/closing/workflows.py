"""The workflow files that would run a take as it is wired."""

import json
from functools import lru_cache

from .recordings import Suite, Take
from .setup_steps import AFTER, CHECKOUT, LINT, Action, Command, before_tests, upload
from .wiring import TIME_LIMIT, TestJob, TestStep, Wiring, jobs_of

USUAL = ("CI", ".github/workflows/ci.yml")
NIGHTLY = ("Nightly", ".github/workflows/nightly.yml")
NIGHT = 3  # o'clock
SCHEDULE = f'  schedule:\n    - cron: "0 {NIGHT} * * *"\n'
BY_EVENT = "${{ github.event_name == 'schedule' && 'old' || 'new' }}"
# For a step that serves both backends: when the old one runs, and when it does not.
ON_OLD = {
    "legs": ("matrix.backend == 'old'", "matrix.backend != 'old'"),
    "event": ("github.event_name == 'schedule'", "github.event_name != 'schedule'"),
}


@lru_cache(maxsize=20_000)
def workflow_files(suite: Suite, take: Take, wiring: Wiring) -> dict[str, str]:
    events = "  merge_group:\n" if wiring.queue else "  push:\n    branches: [main]\n"
    if wiring.runs_at_night and wiring.arrangement != "nightly":
        events += SCHEDULE
    text = f"name: {USUAL[0]}\non:\n{events}  workflow_dispatch:\njobs:\n"
    if wiring.extras:
        text += "  lint:\n    runs-on: ubuntu-latest\n    steps:\n"
        text += _plain(Action(CHECKOUT)) + _plain(LINT)
    files = {USUAL[1]: text + _jobs(suite, take, wiring)}
    if wiring.arrangement == "nightly" and wiring.runs_at_night:
        job = _fixed_job(suite, wiring, jobs_of(take, wiring, at_night=True)[0])
        files[NIGHTLY[1]] = f"name: {NIGHTLY[0]}\non:\n{SCHEDULE}jobs:\n{job}"
    return files


def _jobs(suite: Suite, take: Take, wiring: Wiring) -> str:
    jobs = jobs_of(take, wiring, at_night=False)
    if wiring.arrangement == "shards":
        return _shards(suite, wiring, [job.steps[0] for job in jobs])
    if wiring.arrangement == "legs":
        matrix = f"        backend: [{', '.join(('new', 'old')[: len(jobs)])}]\n"
        step = _either(jobs[-1].steps[0], wiring, "${{ matrix.backend }}")
        return _job(suite, wiring, step, suffix=" (${{ matrix.backend }})", matrix=matrix)
    if wiring.arrangement == "event" and wiring.runs_at_night:
        old = jobs_of(take, wiring, at_night=True)[0].steps[0]
        return _job(suite, wiring, _either(old, wiring, BY_EVENT))
    return "".join(_fixed_job(suite, wiring, job) for job in jobs)


def _shards(suite: Suite, wiring: Wiring, steps: list[TestStep]) -> str:
    words = [step.script[0].split() for step in steps]
    start = next(at for at, (a, b) in enumerate(zip(*words, strict=False)) if a != b)
    matrix = "        include:\n" + "".join(
        f"          - shard: {number}\n            tests: {_scalar(' '.join(own[start:]))}\n"
        for number, own in enumerate(words, 1)
    )
    script = [" ".join([*words[0][:start], "${{ matrix.tests }}"])]
    suffix = f" ({wiring.shard.format('${{ matrix.shard }}')})"
    return _job(suite, wiring, _step(steps[0], script), suffix=suffix, matrix=matrix)


def _either(step: TestStep, wiring: Wiring, backend: str) -> str:
    """The step, with an expression wherever it names its backend."""
    place = step.runs[0][0]
    script = [" ".join(backend if word == place else word for word in step.script[0].split())]
    env = tuple((name, backend if value == place else value) for name, value in step.env)
    on_old, not_on_old = ON_OLD[wiring.arrangement]
    return _step(step, script, env, not_on_old, f"${{{{ {on_old} }}}}")


def _fixed_job(suite: Suite, wiring: Wiring, job: TestJob) -> str:
    steps = "".join(_step(step, step.script) for step in job.steps)
    return _job(suite, wiring, steps, suffix=job.name.removeprefix(wiring.job))


def _job(suite: Suite, wiring: Wiring, tests: str, suffix: str = "", matrix: str = "") -> str:
    key = (wiring.job if matrix else wiring.job + suffix).lower().replace(" ", "-")
    text = f"  {key}:\n"
    if key != wiring.job + suffix:
        text += f"    name: {wiring.job}{suffix}\n"
    text += f"    runs-on: {'self-hosted' if suite.cache == '' else 'ubuntu-latest'}\n"
    text += f"    timeout-minutes: {TIME_LIMIT}\n"
    if matrix:
        text += f"    strategy:\n      fail-fast: false\n      matrix:\n{matrix}"
    text += "    steps:\n" + "".join(map(_plain, before_tests(suite))) + tests
    if wiring.extras:
        text += _plain(AFTER)
    if action := upload(suite):
        text += _plain(action) + "        if: always()\n"
    return text


def _step(
    step: TestStep,
    script: list[str],
    env: tuple[tuple[str, str], ...] | None = None,
    condition: str = "vars.RUN_TESTS == 'true'",
    tolerated: str = "true",
) -> str:
    lines = [f"name: {step.name}"] if step.name else []
    if step.guard == "if":
        lines.append(f"if: {condition}")
    if step.guard == "continue-on-error":
        lines.append(f"continue-on-error: {tolerated}")
    if len(script) == 1:
        lines.append(f"run: {_scalar(script[0])}")
    else:
        lines += ["run: |", *(f"  {line}" for line in script)]
    if variables := env or step.env:
        lines += ["env:", *(f"  {name}: {_scalar(value)}" for name, value in variables)]
    return "      - " + "\n        ".join(lines) + "\n"


def _plain(step: Action | Command) -> str:
    if isinstance(step, Command):
        return f"      - run: {step.run}\n"
    inputs = "".join(f"          {name}: {_scalar(value)}\n" for name, value in step.inputs)
    return f"      - uses: {step.uses}\n" + (f"        with:\n{inputs}" if inputs else "")


def _scalar(text: str) -> str:
    return json.dumps(text) if ": " in text or " #" in text or text[0].isdigit() else text
