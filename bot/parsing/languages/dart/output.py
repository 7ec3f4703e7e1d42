"""`dart test` and `flutter test`, which name a test by one sentence."""

from bot.model import TestId
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.languages.dart.traces import STYLE

_PROGRESS = r"\d+:\d\d \+\d+(?: ~\d+)?(?: -\d+)?: "
_FILE = r"(?P<file>\S+\.dart)"
_PLATFORM = r"(?:\[[A-Z][\w, ]*\] )?"
_TITLE = rf"(?:{_FILE}: )?{_PLATFORM}(?:.*\((?:setUp|tearDown)All\)|(?P<name>.+?))"

DART = Output(
    named("dart"),
    triggers=(
        r" \[E\]$",
        r"\d: (?:Some tests failed\.|All tests passed!)$",
        r"❌ .* \(failed\)$",
        r"\d tests? passed(?:, \d+ \w+)*\.$",
    ),
    error=STYLE.read,
    landmarks=(Landmark(r" \[E\]$", lead=r"\d++:\d\d \+\d.*"),),
    margin=r"##\[(?:group|error)\](?=❌|\d+ test)|::(?:group|error)::",
    failed=(
        rf"(?:{_PROGRESS}|❌ )(?:\S+\.dart: )?loading {_FILE} (?:\[E\]|\(failed\))",
        rf"{_PROGRESS}{_TITLE} \[E\]",
        rf"❌ {_TITLE} \(failed\)",
    ),
    details=(r"To run this test again: .* test (?P<file>\S+\.dart) .*",),
    ends=rf"{_PROGRESS}.*|::endgroup::|✅ .*|═{{20,}}",
    context=(rf"{_PROGRESS}loading {_FILE}",),  # the only file of a run is not named again
    home=r"_test\.dart$",
    totals=(
        r"\d+:\d\d \+(?P<passed>\d{1,9})(?: ~(?P<skipped>\d{1,9}))?(?: -(?P<failed>\d{1,9}))?: "
        r"(?:Some tests failed\.|All tests passed!)",
        r"(?:🎉 |(?=.*failed))(?P<passed>\d{1,9}) tests? passed(?:, (?P<counts>\d+ .*))?\.",
    ),
)


def command(test: TestId, file: str) -> list[str]:
    only = ["--plain-name", test.name] if test.name else []
    return ["dart", "test", *filter(None, [file]), *only]
