"""Saves a new App's credentials in the settings file, readable by its owner only."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from pathlib import Path

from bot.github import NewApp


def variables_for(app: NewApp, public_url: str) -> dict[str, str]:
    variables = {
        "GITHUB_APP_ID": str(app.id),
        "GITHUB_PRIVATE_KEY": "\\n".join(app.pem.splitlines()),
        "GITHUB_WEBHOOK_SECRET": app.webhook_secret or secrets.token_hex(20),
        "GITHUB_CLIENT_ID": app.client_id,
        "GITHUB_CLIENT_SECRET": app.client_secret,
        "PUBLIC_URL": public_url,
    }
    return {name: value for name, value in variables.items() if value}


def as_lines(variables: Mapping[str, str]) -> str:
    """Quoted so that a shell, systemd and our own reader all see the same values."""
    return "".join(f"{name}='{value}'\n" for name, value in variables.items())


def check_writable(path: Path) -> None:
    """Raise OSError now, since GitHub gives the credentials only once."""
    tempfile.TemporaryFile(dir=path.resolve().parent).close()


def save(path: Path, variables: Mapping[str, str]) -> None:
    """Keep the file's other lines. It is replaced whole, so that no reader sees half of it."""
    path = path.resolve()
    old = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
    kept = "".join(f"{line}\n" for line in old if _name_in(line) not in variables)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=path.name)  # mode 0600
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(kept + as_lines(variables))
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _name_in(line: str) -> str:
    return line.partition("=")[0].strip().removeprefix("export ").strip().upper()
