"""Record the Python fixtures by running the real tools on the programs in this folder.

Run it with an interpreter that has pytest 9, pytest-xdist, pytest-rerunfailures, pytest-timeout,
pytest-retry, flaky, pytest-sugar, Rich and Django.
"""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

HERE = Path(__file__).resolve().parent
FIXTURES = HERE.parent.parent / "fixtures" / "python"
BASIC, NOISY, FATAL = (f"pytest checks/test_{name}.py" for name in ("basic", "noisy", "fatal"))
STYLES = ("auto", "long", "short", "line", "native", "no")
# These cannot be loaded together.
PLUGINS = {
    "retry": "pytest_retry.retry_plugin",
    "flaky": "flaky.flaky_pytest_plugin",
    "sugar": "pytest_sugar",
}
USUAL_PLUGINS = ("xdist.plugin", "pytest_rerunfailures", "pytest_timeout")
SCRIPTS = ("chained", "group", "logging_error", "remote", "fallback", "recursion", "crash")
COMMANDS = {
    **{f"tb-{style}": f"{BASIC} --tb={style}" for style in STYLES},
    **{f"script-{name}": f"shop.scripts {name}" for name in SCRIPTS},
    "script-rich": "shop.scripts boxed",
    "times": f"{BASIC} -v -o console_output_style=times",
    "sugar": f"{BASIC} --force-sugar",
    "retry": "pytest checks/test_retry.py -v --retries 1",
    "flaky": "pytest checks/test_retry.py -v --force-flaky",
    "quiet": f"{BASIC} -q",
    "no-summary": f"{BASIC} -rN",
    "verbose": f"{BASIC} -v",
    "colour": f"{BASIC} -vv --color=yes --showlocals",
    "uncaptured": f"{BASIC} -v -s",
    "all": f"{BASIC} -rA",
    "xdist": f"{BASIC} -v -n 2",
    "noisy-captured": f"{NOISY} -v -rA",
    "noisy-uncaptured": f"{NOISY} -v -s",
    "noisy-xdist": f"{NOISY} -v -n 2",
    "nested-captured": "pytest checks/test_nested.py -v -rA",
    "nested-uncaptured": "pytest checks/test_nested.py -v -s",
    "reruns": "pytest checks/test_retry.py -v --reruns 1",
    "reruns-xdist": "pytest checks/test_retry.py -v --reruns 1 -n 1",
    "subtests": "pytest checks/test_sub.py -v",
    "subtests-xdist": "pytest checks/test_sub.py -v -n 1",
    "collection": "pytest broken",
    "group": f"{FATAL} -k group",
    "crash": f"{FATAL} -k 'before or crash'",
    "crash-verbose": f"{FATAL} -v -k 'before or crash'",
    "crash-xdist": f"{FATAL} -v -n 1 -k 'before or crash'",
    "timeout-signal": f"{FATAL} -k hang --timeout 1",
    "timeout-thread": f"{FATAL} -k hang --timeout 1 --timeout-method thread",
    "unittest": "unittest discover -s units -t .",
    "unittest-verbose": "unittest discover -s units -t . -v",
    "django": "django test units --settings shop.settings -v 2",
}


def scrub(text):
    """Replace this machine's paths by those of a typical runner."""
    for real, shown in (
        (HERE, "/home/runner/work/shop/shop"),
        (sys.prefix, "/opt/venv"),
        (sysconfig.get_path("stdlib"), "/usr/lib/python3.11"),
    ):
        text = re.sub(rf"(?:(?:\.\./)+|/){re.escape(str(real).lstrip('/'))}", shown, text)
    return text


def main():
    FIXTURES.mkdir(parents=True, exist_ok=True)
    environment = {
        "PATH": os.defpath,
        "COLUMNS": "120",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONFAULTHANDLER": "1",
        "PYTHONUNBUFFERED": "1",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    for name in sys.argv[1:] or COMMANDS:
        plugins = [PLUGINS[name]] if name in PLUGINS else USUAL_PLUGINS
        environment["PYTEST_ADDOPTS"] = " ".join(f"-p {p}" for p in ("no:cacheprovider", *plugins))
        done = subprocess.run(
            [sys.executable, "-m", *shlex.split(COMMANDS[name])],
            cwd=HERE,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        (FIXTURES / f"{name}.log").write_text(scrub(done.stdout))


if __name__ == "__main__":
    main()
