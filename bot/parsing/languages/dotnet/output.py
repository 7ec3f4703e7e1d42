"""What `dotnet test` prints for xUnit, NUnit and MSTest, and their own runners' lines."""

from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output
from bot.parsing.languages.dotnet.names import dotnet_id
from bot.parsing.languages.dotnet.traces import STYLE

_METHOD = r"(?P<title>[A-Za-z_][\w.+`<>]*+(?: ?\(.*\))?)"
_DOTTED = r"(?P<title>[A-Za-z_]\w*+\.[\w.+`<>]++(?:\(.*\))?)"
_TIME = r"(?:< ?)?\d[\d.]* ?(?:ms|s|m|h)(?: \d+ ?(?:ms|s|m))*"
_KIND = r"(?:[Ff]ailed|[Pp]assed|[Ss]kipped|succeeded|total)"

DOTNET = Output(
    dotnet_id,
    triggers=(
        r"^\s*(?:Failed|X) .* \[[<\d][\w .]*[sm]\]$",
        r"^\s*Failed +[A-Za-z_][\w.+]*(?:\(.*\))?$",
        r"^\s*failed \S.* \(\d[\w ]*s\)$",
        r"\S \[FAIL\]$",
        r"\): Error Message:",
        r"^\s*\d+\) (?:Failed|Error) : ",
        r"^\s*(?:(?:Passed|Failed)! +- Failed|Total tests|Test Count|Test (?:run )?summary): ",
    ),
    error=STYLE.read,
    landmarks=(Landmark("Error Message:$"),),
    margin=r"\[xUnit\.net [\d:.]+\] ?|##\[error\](?=\[xUnit)\S+ \S+ ",
    opens=rf"Failed +{_METHOD}|(?:Failed|X) .+ \[{_TIME}\]",
    failed=(
        rf"(?:Failed|X) {_METHOD} \[{_TIME}\]",
        rf"(?:Failed|X) (?P<title>.+) \[{_TIME}\]\nError Message:",
        rf"Failed +{_METHOD}\nError Message:",
        rf"failed {_METHOD} \({_TIME}\)",
        rf"{_DOTTED} \[FAIL\]",
        rf"(?:.*: error TESTERROR: )?{_METHOD} \({_TIME}\): Error Message:(?: (?P<message>.*))?",
        rf"\d+\) (?:Failed|Error) : {_DOTTED}",
    ),
    details=(r"from \S+\.dll \(.*\)",),
    ends=r"(?:Standard (?:Output|Error)(?: Messages)?|Output|Debug Trace|Attachments):"
    r"|(?i:Passed|Skipped) .*[\])]|(?:Passed|Skipped) {2,}\S+|.* \[(?:SKIP|PASS)\]|Finished: .*"
    r"|(?:Results File|Test Run|Run Settings)\b.*|=== TEST EXECUTION SUMMARY ===|\d+\) \w+ : .*",
    totals=(
        r"(?:Passed|Failed)! +- (?P<counts>Failed: .*, Total: +\d+).*",
        r"Total tests: (?P<total>\d{1,9})(?:\. (?P<counts>Passed: .*))?",
        r"Test (?P<counts>Count: \d+, Passed: .*)",
        r"Test summary: (?P<counts>total: .*)",
        r"Test run summary: (?:Passed|Failed)!.*",
    ),
    epilogue=(rf"(?P<counts>{_KIND}: \d+)", r"\S+\.dll \(.*"),
)
