"""The lines that say where in a job tests run: its steps, and the environments inside them."""

import re

from bot.model import Step
from bot.parsing.formats.base import Format, Log
from bot.parsing.prefixes import LogLine
from bot.parsing.scripts import as_command, digest_of
from bot.redaction import head, redact

_STEP = "##[group]Run "
_OPENS = ("with:", "env:", "shell: ", "#")  # a header's second line, unless that echoes its first
_MAX_HEADER_LINES = 1_000
_MAX_VARIABLES = 200
_MAX_NAME = 200

_SETTING = re.compile(r"  ([\w.-]+): ?(.*)")
_EXPORT = re.compile(r"export (\w+)=(.*)")
_OPTIONS = re.compile(r"\w*(?:OPTS|OPTIONS|FLAGS|ARGS|RETRIES)|args|arguments|command|run|script")
_ABSOLUTE = re.compile(r"/|[A-Z]:\\")  # a tool's folder, which moves with every release
_FAILED = re.compile(
    r"##\[error\](?:Process completed|The action .* has timed out)"
    r"|🚨 Error: The (?:\w+ )*command exited"
)
_TOX = re.compile(r"(\S+?)(?:: commands\[\d+\]>| run-test: commands\[\d+\] \|) ")
_NOX = re.compile(r"nox > Running session (.+)")
_GRADLE = re.compile(r"> Task (:\S*(?:[tT]est|[iI][tT]\b)[^\s:]*)(?: ([A-Z-]+))?")
_GRADLE_PREPARES = re.compile(r":(?:compile|process|generate|kapt|ksp)\w*$|(?:Classes|Jar|Report)$")
_TURBO = re.compile(r"cache (hit|miss|bypass)\b[^,]*, (?:replaying|suppressing|executing|force)")
_NX = re.compile(r"(?:##\[group\]|::group::)?(\S{1,2} )?> nx run (\S+)(.*)")
_NX_CACHED = re.compile(r"\[(?:local cache|remote cache|existing outputs)|🔁|⏩")
_BAZEL_OUTPUT = re.compile(r"=+ Test output for (@*[\w.~+-]*//\S+?)(?: \(.*\))?:")
_BAZEL = re.compile(r"(@*[\w.~+-]*//\S+) +(\(cached\) )?(PASSED|FAILED|FLAKY|TIMEOUT)\b")


class Places(Format):
    """Fed last, so that the other formats have recorded what the line before ended."""

    triggers = (
        r"##\[group\]Run ",
        r"##\[error\]",
        r"Error: The (?:\w+ )*command exited",
        r"^\$ \S",
        r": commands\[\d+\]|nox > Running session ",
        r"^> Task :\S*(?:[tT]est|I[tT])",
        r"cache (?:hit|miss|bypass)",
        r"> nx run ",
        r"= Test output for |//\S+ +(?:\(cached\) )?(?:PASSED|FAILED|FLAKY|TIMEOUT)",
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._header: list[str] | None = None  # of an Actions step, while it is being read
        self._on_actions = self._is_action = False
        self._exported: dict[str, str] = {}

    def feed(self, line: LogLine) -> bool:
        text = line.text.strip()
        if text.startswith(_STEP):
            self._header = [text.removeprefix(_STEP)]
        elif self._header is not None:
            self._read_header(self._header, line.text)
        elif _FAILED.match(text) or (self._is_action and text.startswith("##[error]")):
            self.found.layout.fail_step()
        elif line.text.startswith("$ "):
            self._shell_command(text[2:])
        elif not self.log.explaining:
            self._environment(text, line)
        return self._header is not None

    def _read_header(self, header: list[str], text: str) -> None:
        """A program may open a group called "Run …" too, but it does not echo that as a script."""
        if len(header) == 1 and text and text.strip() != header[0] and not text.startswith(_OPENS):
            self._header = None
        elif text == "##[endgroup]" or len(header) > _MAX_HEADER_LINES:
            self._header, self._on_actions = None, True
            self._begin(*self._parts(header))
        else:
            header.append(text)

    def _parts(self, header: list[str]) -> tuple[list[str], dict[str, str]]:
        title, *lines = header
        ends = (
            i for i, text in enumerate(lines) if text in ("with:", "env:") or "shell: " in text[:7]
        )
        end = next(ends, len(lines))
        self._is_action = end == 0 and bool(re.fullmatch(r"\S+@\S+", title))
        self.found.layout.is_action = end == 0
        settings = filter(None, map(_SETTING.fullmatch, lines[end:]))
        return lines[:end] or [title], {each[1]: each[2] for each in settings}

    def _shell_command(self, command: str) -> None:
        """Buildkite's agent echoes each command so."""
        if self._on_actions or self.log.running:
            return
        if (export := _EXPORT.fullmatch(command)) and len(self._exported) < _MAX_VARIABLES:
            self._exported[export[1]] = export[2]
        else:
            self._begin([command], self._exported)

    def _begin(self, script: list[str], settings: dict[str, str]) -> None:
        self.found.end_command()
        self.found.layout.script = script
        if self.found.layout.full:
            return
        options = [
            f"{name}={value}" for name, value in settings.items() if _OPTIONS.fullmatch(name)
        ]
        command = as_command("\n".join((*script, *options)))
        variables = (
            f"{name[:_MAX_NAME]}={digest_of(value)}"
            for name, value in sorted(settings.items())[:_MAX_VARIABLES]
            if not (_ABSOLUTE.match(value) or _OPTIONS.fullmatch(name))
        )
        self.found.layout.begin_step(Step(command, tuple(variables)))

    def _environment(self, text: str, line: LogLine) -> None:
        layout = self.found.layout
        if session := _TOX.match(text) or _NOX.fullmatch(text):
            self._enter(session[1])
        elif (task := _GRADLE.fullmatch(text)) and not _GRADLE_PREPARES.search(task[1]):
            if task[2] not in ("NO-SOURCE", "SKIPPED"):
                self._enter(task[1])
                layout.conclude(
                    replayed=task[2] in ("UP-TO-DATE", "FROM-CACHE"), failed=task[2] == "FAILED"
                )
        elif turbo := _TURBO.match(text):
            name = line.stream or "".join(above.text for above in self.log.before(1))
            name = name.removeprefix("##[group]").removeprefix("::group::").strip(": ")
            self._enter_task(name, replayed=turbo[1] == "hit")
            layout.claim(line.stream)
        elif nx := _NX.fullmatch(text):
            self._enter_task(nx[2], replayed=bool(_NX_CACHED.search(text)))
        elif target := _BAZEL_OUTPUT.fullmatch(text):
            self._enter(target[1])
        elif target := _BAZEL.match(text):
            self._enter(target[1])
            failed, flaky = target[3] in ("FAILED", "TIMEOUT"), target[3] == "FLAKY"
            layout.conclude(replayed=bool(target[2]), failed=failed, retries=flaky)

    def _enter_task(self, name: str, *, replayed: bool) -> None:
        """A replay may print nothing more, and still restore its JUnit files."""
        self._enter(name, replayed=replayed)
        if "test" in name.lower():
            self.found.layout.here()

    def _enter(self, environment: str, *, replayed: bool = False) -> None:
        self.found.end_command()
        self.found.layout.enter(redact(head(environment, _MAX_NAME)), replayed=replayed)
