"""Run real test runners on the sample projects, and store what they print in `recorded/`.

    python -m benchmarks.closing.record [RUNNER ...]

Needs on PATH: python and pytest from an environment with pytest-xdist, pytest-rerunfailures and
tox; go; cargo; node; mvn; gradle. Debian's packages: junit4, libsurefire-java,
libmaven-compiler-plugin-java, libmaven-resources-plugin-java. NODE_MODULES names a folder with
jest, vitest, mocha and turbo.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path
from typing import Any

from .model import Outcome
from .projects import RUNNERS
from .projects.edits import Draft
from .projects.recipes import Recipe, recipes
from .projects.runner import Mode, Runner, Setting
from .recordings import FOLDER
from .witness import facts
from .workspace import Workspace

Json = dict[str, Any]
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def commands(runner: Runner, setting: Setting, draft: Draft) -> list[tuple[str, dict[str, str]]]:
    """Each command that CI runs, with its variables. One that is a script's goes into the draft."""

    def line(paths: str, option: str = "") -> str:
        text = draft.command.format(options=option + draft.options, paths=paths)
        text = draft.wrapper.format(command=" ".join(text.split()))
        if not draft.script:
            return text
        path, call = draft.script
        inside = json.dumps(text)[1:-1] if path.endswith(".json") else text
        draft.files[path] = draft.files[path].replace("@COMMAND@", inside)
        return call

    if setting.layout == "affected":
        return [(line("$(bash ci/affected.sh)"), draft.env)]
    if setting.layout != "pair":
        return [(line(runner.paths(shard.split())), draft.env) for shard in draft.shards]
    everything = runner.paths([])
    if option := runner.backend_option:
        return [(line(everything, f"{option} {side}"), draft.env) for side in ("new", "old")]
    return [(line(everything), {**draft.env, "BACKEND": side}) for side in ("new", "old")]


class Recorder:
    def __init__(self, runner: Runner, workspace: Workspace) -> None:
        self.runner, self.workspace = runner, workspace
        self.texts: dict[str, int] = {}

    def number(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def record(self) -> Json:
        runner = self.runner
        self.workspace.write(runner.files)
        try:
            self.workspace.shell(runner.prepare)
            versions = self.workspace.shell(runner.versions)[1].splitlines()
            files = {path: self.number(text) for path, text in runner.files.items()}
            modes = {
                name: {key: self.setting(name, mode, key) for key in mode.settings}
                for name, mode in runner.modes.items()
            }
        finally:
            self.workspace.shell(runner.finish)
        return {
            "versions": versions,
            "language": runner.language,
            "unrun_test": runner.unrun_test,
            "files": files,
            "modes": modes,
            "texts": list(self.texts),
        }

    def setting(self, mode_name: str, mode: Mode, name: str) -> Json:
        print(mode_name, "·", name, flush=True)
        setting = mode.settings[name]
        takes = {}
        for recipe in recipes(self.runner, name, setting):
            draft, runs = self.run(mode, setting, recipe)
            check(recipe, setting, runs)
            takes[recipe.name] = self.take(draft, runs)
        return {
            "layout": setting.layout,
            "test": setting.test or self.runner.test,
            "cache": setting.cache,
            "junit": mode.junit,
            "takes": takes,
        }

    def run(self, mode: Mode, setting: Setting, recipe: Recipe) -> tuple[Draft, list[Json]]:
        workspace = self.workspace
        draft = Draft(dict(self.runner.files), mode.command)
        for change in setting.edit + recipe.edit:
            change(draft)
        runs = []
        for command, env in commands(self.runner, setting, draft):
            if recipe.earlier:
                self.run(mode, setting, recipe.earlier)
                workspace.shell(setting.between)
            else:
                workspace.shell(self.runner.forget)
                workspace.clear()
            workspace.write(draft.files)
            if setting.layout == "affected":
                workspace.commit_touching(f"{recipe.touches}.md")
            status, output, notes = workspace.test(command, env, recipe.luck)
            junit = workspace.read(mode.junit) if mode.junit else {}
            run = {"command": command, "env": env, "exit": status, "output": output}
            runs.append(run | {"notes": notes, "junit": junit})
        return draft, runs

    def take(self, draft: Draft, runs: list[Json]) -> Json:
        """Texts become numbers, files a difference from the project's, and empty keys go."""
        base = self.runner.files
        changed = {p: self.number(text) for p, text in draft.files.items() if base.get(p) != text}
        files = changed | {path: None for path in base if path not in draft.files}
        for run in runs:
            if run["exit"]:
                run["error"] = self.number(self.excerpt(run["output"]))
            run["junit"] = {path: self.number(text) for path, text in run["junit"].items()}
            for key in ("command", "output", "notes"):
                run[key] = self.number(run[key])
        stored = [{key: value for key, value in run.items() if value != {}} for run in runs]
        return {"files": files, "runs": stored} | (
            {"renames": draft.renames} if draft.renames else {}
        )

    def excerpt(self, output: str) -> str:
        found = re.search(self.runner.error, COLOUR.sub("", output), re.MULTILINE | re.DOTALL)
        if not found:
            raise SystemExit(f"No error of the tracked test in:\n{output}")
        return found[0].rstrip()


def check(recipe: Recipe, setting: Setting, runs: list[Json]) -> None:
    """A recipe that does not do what its name says is a mistake in the sample project."""
    green = not any(run["exit"] for run in runs)
    seen = [fact.outcome for run in runs for fact in facts(run["notes"], not run["exit"])]
    places = 2 if setting.layout in ("pair", "environments") else 1
    passes = seen == [Outcome.PASSED] * places
    retried = Outcome.RETRIED in seen
    if (green, passes, retried) != (recipe.green, recipe.passes, recipe.luck == "once"):
        outputs = "\n".join(f"$ {run['command']}\n{run['output']}" for run in runs)
        raise SystemExit(f"{recipe.name}: green is {green}, and the test {seen}:\n{outputs}")


def dump(recording: Json) -> str:
    """Outputs share most of their lines, so a text is stored as the numbers of its lines."""
    lines: dict[str, int] = {}
    texts = [
        [lines.setdefault(line, len(lines)) for line in text.split("\n")]
        for text in recording["texts"]
    ]

    def compact(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    # A take, a text or a line on each row, so that a diff can be read.
    head = compact({key: value for key, value in recording.items() if key != "texts"})
    head = re.sub(r'("[^"]+":\{"(?:files|layout)":)', r"\n\1", head)
    text_rows, line_rows = (",\n".join(map(compact, rows)) for rows in (texts, lines))
    return f'{head[:-1]},\n"texts":[\n{text_rows}\n],\n"lines":[\n{line_rows}\n]}}\n'


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("runners", nargs="*", metavar="RUNNER", help=", ".join(RUNNERS))
    names = parser.parse_args().runners or list(RUNNERS)
    if unknown := set(names) - set(RUNNERS):
        parser.error(f"no such runner: {', '.join(sorted(unknown))}")
    FOLDER.mkdir(exist_ok=True)
    for name in names:
        with tempfile.TemporaryDirectory() as home:
            recording = Recorder(RUNNERS[name], Workspace(Path(home))).record()
        (FOLDER / f"{name}.json").write_text(dump(recording), encoding="utf-8")


if __name__ == "__main__":
    main()
