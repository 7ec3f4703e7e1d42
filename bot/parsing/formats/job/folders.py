"""The folder that a command ran in, which the paths in its output start from."""

import re

from bot.parsing.formats.base import Format, Log
from bot.parsing.formats.text import END_OF_OUTPUT
from bot.parsing.prefixes import LogLine

_STEP = "##[group]Run "
_CD = re.compile(r"(?:^|[\s(;&])(?:cd|pushd) +[\"']?([^\s;&|)\"']+)")
_PLAIN = re.compile(r"[\w-][\w./-]*")
_MAX_SCRIPT_LINES = 100
_ANNOUNCED = re.compile(
    r"(?:rootdir: | *RUN +v\d\S* |> \S+@\S+ test\S* )((?:[A-Za-z]:)?[/\\][^,]{0,300}?)(?:,.*)?"
)


class Folders(Format):
    triggers = (
        r"^##\[group\]Run ",
        r"^rootdir: ",  # pytest
        r"^\s*RUN +v\d",  # Vitest
        r"^> \S+@\S+ test",  # pnpm
        r"^=+ \d.* in \d.* =+$",
        r"^\s*Duration +\d",
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._script: list[str] | None = None
        self._of_step = ""

    def feed(self, line: LogLine) -> bool:
        text = line.text
        if text.startswith(_STEP):
            self._script, self._of_step = [text.removeprefix(_STEP)], ""
            self.found.in_folder(line.number, "")
        elif self._script is not None:
            self._script.append(text)
            if text == END_OF_OUTPUT or len(self._script) > _MAX_SCRIPT_LINES:
                self._of_step, self._script = _only_folder(self._script), None
                self.found.in_folder(line.number, self._of_step)
        elif not self._of_step:  # pytest's rootdir may be above the folder that it runs in
            announced = _ANNOUNCED.fullmatch(text)
            self.found.in_folder(line.number, announced[1] if announced else "")
        return self._script is not None


def _only_folder(script: list[str]) -> str:
    """Only a script that starts with its one `cd` runs all its commands there."""
    if not (first := _CD.match(script[0])):
        return ""
    folders = {folder for text in script for folder in _CD.findall(text)}
    if len(folders) == 1 and _PLAIN.fullmatch(first[1].removeprefix("./")):
        return "" if ".." in first[1] else first[1].removeprefix("./")
    return ""
