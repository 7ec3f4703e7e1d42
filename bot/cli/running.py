"""What the long-running commands share."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from bot.cli import BadInput
from bot.errors import InputError
from bot.logs import configure_logging
from bot.settings import Settings, load_settings
from bot.work import memory

# Beside a busy thread, a webhook waits this long for the interpreter after each of its many calls
# into the socket and the database. Python's default is 5 ms.
SWITCH_SECONDS = 0.0005
NO_APP = (
    "no GitHub App is configured: set GITHUB_APP_ID, GITHUB_WEBHOOK_SECRET, and "
    "GITHUB_PRIVATE_KEY or GITHUB_PRIVATE_KEY_PATH"
)


def run(main: Callable[[Settings], Coroutine[Any, Any, None]], **overrides: Any) -> None:
    """Load the settings, start logging and run `main`. Bad input ends it with exit code 2."""
    try:
        settings = load_settings(**overrides)
        configure_logging(settings.secrets(), settings.log_level.upper())
        memory.settle()
        sys.setswitchinterval(SWITCH_SECONDS)
        asyncio.run(main(settings))
    except InputError as error:
        raise BadInput(str(error)) from None


def stop_signal() -> asyncio.Event:
    """Set at SIGTERM or Ctrl-C."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels the main task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
