"""A scratch checkout in which real runners run, as they would in GitHub Actions."""

import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

HOME = "/home/runner"
CHECKOUT = f"{HOME}/work/shop/shop"


class Workspace:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.root = home / "work/shop/shop"
        self.root.mkdir(parents=True)
        self.witness = home / "witness"
        self.modules = os.environ.get("NODE_MODULES")
        # Nothing else is passed on, so that no token or proxy can reach a recording.
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "CI": "true",
            "GITHUB_ACTIONS": "true",
            "WITNESS": str(self.witness),
            "PYTHONDONTWRITEBYTECODE": "1",
            "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
            "GOTOOLCHAIN": "local",
            "GRADLE_USER_HOME": str(home / ".gradle"),
            "MAVEN_OPTS": f"-Dmaven.repo.local={home}/.m2 -XX:TieredStopAtLevel=1",
            "TURBO_TELEMETRY_DISABLED": "1",
            "TURBO_NO_UPDATE_NOTIFIER": "1",
            "npm_config_offline": "true",
            "npm_config_update_notifier": "false",
        }
        self.aliases = {str(home): HOME, sys.base_prefix: "/opt/hostedtoolcache/Python"}
        if pytest := shutil.which("pytest"):
            self.aliases[str(Path(pytest).parents[1])] = "/opt/hostedtoolcache/Python"

    def clear(self) -> None:
        self.shell("find . -mindepth 1 -delete")

    def write(self, files: Mapping[str, str]) -> None:
        for path, text in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(text)
        modules = self.root / "node_modules"
        if self.modules and "package.json" in files and not modules.exists():
            modules.mkdir()
            for package in Path(self.modules).iterdir():
                (modules / package.name).symlink_to(package)

    def commit_touching(self, path: str) -> None:
        commit = "git -c user.name=shop -c user.email=shop@example.com commit -qm"
        self.shell(f"git init -q; git add ci; {commit} a; touch {path}; git add {path}; {commit} b")

    def shell(self, command: str, env: Mapping[str, str] | None = None) -> tuple[int, str]:
        done = subprocess.run(
            ["bash", "-e", "-c", command],
            cwd=self.root,
            env={**self.env, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=600,
            check=False,
        )
        return done.returncode, self.scrub(done.stdout.decode())

    def test(self, command: str, env: Mapping[str, str], luck: str | None) -> tuple[int, str, str]:
        """The exit code, the output, and the tracked test's notes."""
        self.witness.write_text("")
        luck_file = self.witness.with_suffix(".luck")
        luck_file.unlink(missing_ok=True)
        if luck:
            luck_file.write_text(luck)
        return *self.shell(command, env), self.witness.read_text()

    def read(self, glob: str) -> dict[str, str]:
        paths = sorted(self.root.glob(glob))
        return {str(path.relative_to(self.root)): self.scrub(path.read_text()) for path in paths}

    def scrub(self, text: str) -> str:
        text = re.sub(r"(\.\./)+[^ ()]*?node_modules", "node_modules", text)
        # `go test -json` stamps every line, so that no two could share their storage.
        text = re.sub(r'^\{"Time":"[^"]+"', '{"Time":"2026-03-02T09:00:00Z"', text, flags=re.M)
        if self.modules:
            text = text.replace(self.modules, f"{CHECKOUT}/node_modules")
        for path, alias in self.aliases.items():
            text = text.replace(path, alias)
        return text.replace(f'hostname="{socket.gethostname()}"', 'hostname="ci"')
