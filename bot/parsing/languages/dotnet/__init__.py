""".NET: xUnit, NUnit and MSTest."""

from bot.parsing.languages.dotnet import names
from bot.parsing.languages.dotnet.output import DOTNET
from bot.parsing.languages.dotnet.traces import STYLE, DotnetTraces
from bot.parsing.languages.language import Language, Runner, spelled
from bot.parsing.syntax.named import NamedSources

_SUFFIXES = (".cs", ".fs", ".vb")

LANGUAGE = Language(
    "dotnet",
    _SUFFIXES,
    r"\w+Tests?\.(?:cs|fs|vb)",
    runners=(Runner("dotnet", DOTNET.format(), names.command),),
    traces=(DotnetTraces,),
    spell=spelled(".", case="({})"),
    read_word=names.in_prose,
    test_in_frame=names.in_frame,
    junit_name=names.in_junit,
    junit_error=lambda lines, test: STYLE.read(lines) if test.runner == "dotnet" else None,
    sources=NamedSources(
        r"\b(?:void|Task|ValueTask|Sub|let)\s+(?:``)?{}(?!\w)", suffixes=_SUFFIXES
    ),
)
