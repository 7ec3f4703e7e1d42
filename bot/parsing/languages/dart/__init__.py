"""Dart and Flutter."""

from bot.parsing.languages.dart.output import DART, command
from bot.parsing.languages.dart.traces import DartTraces
from bot.parsing.languages.language import Language, Runner
from bot.parsing.syntax.named import NamedSources

LANGUAGE = Language(
    "dart",
    (".dart",),
    r"\w+_test\.dart",
    runners=(Runner("dart", DART.format(), command),),
    traces=(DartTraces,),
    sources=NamedSources(title=r"\b(?:test\w*|\w+Test)"),
)
