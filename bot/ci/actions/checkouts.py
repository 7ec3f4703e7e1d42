"""Which commits a job checked out. A dispatched run's `head_sha` does not say, so its log must."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

_LONGEST_LINE = 4096
_STAMP = re.compile(r"\ufeff?(?:\d{4}-\d\d-\d\dT[\d:.]+Z )?")
_SHA = r"([0-9a-f]{64}|[0-9a-f]{40})"
_REF = re.compile(rf"  ref: {_SHA}")
_DIRECTORY = re.compile(r"Working directory is '(.+)'")
_GIT = re.compile(r'(?:##)?\[command\](?:"[^"]*git(?:\.exe)?"|\S*git(?:\.exe)?) (.+)')
_LOG = re.compile(r"""log -1(?: "?--format='?%H'?"?)?""")
# Bare since v4.2, in quotes since v2.3.3, and before that the start of a whole `git log`.
_LOG_ANSWER = re.compile(rf"(?:commit |')?{_SHA}(?:'| \(.*\))?")
_ASIDES = ("##[debug]", "warning: ", "gpg: ")
_CHECKOUT = "checkout --progress --force "
_HEAD = re.compile(r"HEAD is now at ([0-9a-f]{4,64})\b")
_ARCHIVE = re.compile(r"Resolved version \S+-([0-9a-f]{7,64})")


def checked_out(log: Path) -> frozenset[str]:
    """The full sha that actions/checkout left in each working directory.

    A directory whose last checkout failed has none, whatever it held before.
    """
    reader = _Reader()
    for line in _lines(log):
        reader.read(line)
    return frozenset(reader.commits.values())


def _lines(log: Path) -> Iterator[str]:
    """Without timestamps, and only the start of a long one."""
    at_start = True
    with log.open(encoding="utf-8", errors="replace", newline="\n") as file:
        while piece := file.readline(_LONGEST_LINE):
            if at_start and (stamp := _STAMP.match(piece)):
                yield piece[stamp.end() :].rstrip()
            at_start = piece.endswith("\n")


class _Reader:
    def __init__(self) -> None:
        self.commits: dict[str, str] = {}
        self._directory = ""
        self._in_header = self._in_script = False
        self._wanted = ""  # what was asked for, which counts only once a short sha bears it out
        self._answer: Callable[[str], None] | None = None  # reads the current command's output

    def read(self, line: str) -> None:
        if line.startswith("##[group]Run "):
            self._in_header, self._in_script, self._wanted, self._answer = True, False, "", None
        elif self._in_header:
            self._header(line)
        elif not self._in_script and not line.startswith(_ASIDES):
            self._output(line)

    def _header(self, line: str) -> None:
        """The runner's echo of a step. Only a script has a shell, and it may print anything."""
        self._in_header = line != "##[endgroup]"
        self._in_script |= line.startswith("shell: ")
        if ref := _REF.fullmatch(line):
            self._wanted = ref[1]

    def _output(self, line: str) -> None:
        if directory := _DIRECTORY.fullmatch(line):
            self._directory, self._answer = directory[1], None
            self._forget()
        elif git := _GIT.fullmatch(line):
            self._command(git[1])
        elif line == "The repository will be downloaded using the GitHub REST API":
            self._answer = self._download_output
            self._forget()
        elif line.startswith(("##[error]", "fatal: ")):
            self._answer = None
        elif self._answer:
            self._answer(line)

    def _command(self, arguments: str) -> None:
        self._answer = None
        if _LOG.fullmatch(arguments):
            self._answer = self._log_output
        elif arguments.startswith(_CHECKOUT):
            self._wanted, self._answer = arguments.removeprefix(_CHECKOUT), self._checkout_output
            self._forget()
        elif arguments.startswith("submodule sync"):  # may yet fail; if not, `git log` follows
            self._forget()

    def _log_output(self, line: str) -> None:
        self._answer = None
        if answer := _LOG_ANSWER.fullmatch(line):
            self.commits[self._directory] = answer[1]

    def _checkout_output(self, line: str) -> None:
        if head := _HEAD.match(line):
            self._confirm(head[1])

    def _download_output(self, line: str) -> None:
        """Without git, only the archive's folder names the commit, and maybe not in full."""
        if archive := _ARCHIVE.fullmatch(line):
            if re.fullmatch(_SHA, archive[1]):
                self._wanted = archive[1]
            self._confirm(archive[1])

    def _confirm(self, short_sha: str) -> None:
        self._answer = None
        if re.fullmatch(_SHA, self._wanted) and self._wanted.startswith(short_sha):
            self.commits[self._directory] = self._wanted

    def _forget(self) -> None:
        self.commits.pop(self._directory, None)
