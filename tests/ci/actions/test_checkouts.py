import tracemalloc

import pytest

from bot.ci.actions.checkouts import checked_out
from bot.sandbox import checkout

OLD, TIP = "0123456789" * 4, "abcdef0123" * 4
GIT = "[command]/usr/bin/git"
WINDOWS_GIT = r'[command]"C:\Program Files\Git\bin\git.exe"'
START = "Working directory is '/home/runner/work/shop/shop'\n"
FAILURE = "##[error]The process '/usr/bin/git' failed with exit code 128\n"
SCRIPT = "##[group]Run pytest\n\x1b[36;1mpytest\x1b[0m\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n"


def step(ref):
    return f"##[group]Run actions/checkout@v4\nwith:\n  ref: {ref}\n  clean: true\n##[endgroup]\n"


def asked(sha):
    return f"{GIT} log -1 --format=%H\n{sha}\n"


def switched(sha, head=None):
    return (
        f"{GIT} checkout --progress --force {sha}\nNote: switching to '{sha}'.\n\n"
        f"Previous HEAD position was {TIP[:7]} New\nHEAD is now at {(head or sha)[:7]} Old\n"
    )


def downloaded(version):
    return (
        "Working directory is '/__w/shop/shop'\n"
        "The repository will be downloaded using the GitHub REST API\n"
        f"Downloading the archive\nExtracting the archive\nResolved version acme-shop-{version}\n"
    )


@pytest.fixture(params=["stamped", "crlf", "bare"])
def read(request, tmp_path):
    stamp = "" if request.param == "bare" else "2026-01-02T03:04:05.1234567Z "
    end = "\r\n" if request.param == "crlf" else "\n"

    def read(text):
        lines = "".join(stamp + line + end for line in text.splitlines())
        (log := tmp_path / "job.log").write_bytes(f"\ufeff{lines}".encode())
        return checked_out(log)

    return read


SHOWN = {
    "the sandbox's": checkout(OLD),
    "only the question": asked(OLD),
    "only the switch": switched(OLD) + "FAILED test_a\n##[error]Process completed.\n",
    "in quotes": f"{GIT} log -1 --format='%H'\n'{OLD}'\n",
    "the first v2": f"{GIT} log -1\ncommit {OLD}\nAuthor: A\n\n    Revert {TIP}\n",
    "macOS": f"[command]/opt/homebrew/bin/git log -1 --format=%H\n{OLD}\n",
    "Windows": f"Working directory is 'D:\\a\\shop'\n{WINDOWS_GIT} log -1 --format=%H\n{OLD}\n",
    "debugging": f"{GIT} log -1 --format=%H\n##[debug]0\n{OLD}\n##[debug]{TIP}\n",
    "a composite action": "##[group]Run ./set-up\n##[endgroup]\n" + step(OLD) + checkout(OLD),
    "after a script": SCRIPT + step(OLD) + checkout(OLD),
    "with submodules": switched(OLD) + f"{GIT} submodule sync\n" + asked(OLD),
    "an archive": step("main") + downloaded(OLD),
    "an archive with a short name": step(OLD) + downloaded(OLD[:7]),
}
NOT_SHOWN = {
    "an empty log": "",
    "the input": step(OLD) + START,
    "a fetch": f"{GIT} fetch origin {OLD}\n * branch {OLD} -> FETCH_HEAD\n",
    "a failed switch": f"{GIT} checkout --progress --force {OLD}\nfatal: bad object {OLD}\n"
    f"HEAD is now at {OLD[:7]} Old\n",
    "a switch to elsewhere": switched(OLD, head=TIP),
    "a switch to a short sha": switched(OLD[:12]),
    "a reset": step(OLD) + f"{GIT} reset --hard HEAD\nHEAD is now at {OLD[:7]} Old\n",
    "failed submodules": switched(OLD) + f"{GIT} submodule sync\n" + FAILURE,
    "a late answer": f"{GIT} log -1 --format=%H\ncollected 1 item\n{OLD}\n",
    "another question": f"{GIT} log -1 --format=%H -- docs\n{OLD}\n",
    "a test's shas": f"{OLD}\ncommit {OLD}\nHEAD is now at {OLD}\nResolved version a-b-{OLD}\n",
    "a test that quotes a command": f"E   {GIT} log -1 --format=%H\n{OLD}\n",
    "a test that prints a whole checkout": SCRIPT + checkout(OLD),
    "an archive of another commit": step(OLD) + downloaded(TIP[:7]),
    "an archive of a branch": step(OLD) + step("main") + downloaded(OLD[:7]),
    "a failed download": step(OLD) + downloaded(OLD).partition("Extracting")[0] + "##[error]404",
}


@pytest.mark.parametrize("case", SHOWN)
def test_a_checkout_is_found(read, case):
    assert read(SHOWN[case]) == {OLD}


@pytest.mark.parametrize("case", NOT_SHOWN)
def test_what_proves_nothing(read, case):
    assert read(NOT_SHOWN[case]) == set()


@pytest.mark.parametrize("lines", [checkout, asked, switched, downloaded])
def test_the_last_checkout_in_a_directory_counts(read, lines):
    assert read(lines(TIP) + lines(OLD)) == {OLD}
    assert read(lines(OLD) + lines(TIP)) == {TIP}


def test_each_directory_has_its_own(read):
    assert read(checkout(OLD) + "Working directory is '/tools'\n" + asked(TIP)) == {OLD, TIP}


def test_a_checkout_that_does_not_say_where_it_ended_leaves_nothing(read):
    assert read(checkout(TIP) + step(OLD) + START + FAILURE) == set()
    assert read(asked(OLD) + f"{GIT} checkout --progress --force -B main origin/main\n") == set()


def test_a_sha_256_repository(read):
    assert read(checkout("ab" * 32)) == {"ab" * 32}


def test_a_huge_line_is_neither_kept_nor_taken_for_several(tmp_path):
    log = tmp_path / "job.log"
    log.write_bytes(checkout(OLD).encode() + b"\xff" * (1 << 23) + asked(TIP).encode())
    tracemalloc.start()
    try:
        assert checked_out(log) == {OLD}
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()
