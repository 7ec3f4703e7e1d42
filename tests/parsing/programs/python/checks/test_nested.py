import subprocess
import sys


def run(*arguments):
    command = [sys.executable, "-m", "pytest", "-v", "-rA", "checks/test_basic.py", *arguments]
    return subprocess.run(command, check=False).returncode


def test_inner_failure():
    assert run("-k", "test_total") == 1


def test_inner_pass():
    assert run("-k", "test_passes") == 1


def test_last():
    pass
