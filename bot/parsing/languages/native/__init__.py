"""C and C++: GoogleTest, CTest, sanitizers and aborts."""

from bot.parsing.languages.language import Language, Runner, spelled
from bot.parsing.languages.native import names
from bot.parsing.languages.native.catch2 import Catch2
from bot.parsing.languages.native.crashes import NativeCrashes
from bot.parsing.languages.native.ctest import CTest
from bot.parsing.languages.native.gtest import GoogleTest, junit_error
from bot.parsing.languages.native.installs import INSTALLS
from bot.parsing.languages.native.sources import NativeSources

LANGUAGE = Language(
    "gtest",
    (".c", ".cc", ".cpp", ".cxx", ".cu", ".h", ".hpp"),
    r"(?:[\w-]+[_-](?:unit)?tests?|test[_-][\w-]+|\w+Tests?)\.(?:cc|cpp|cxx|cu|c)",
    runners=(
        Runner("gtest", GoogleTest, names.command),
        Runner("ctest", CTest, names.command),
        Runner("catch2", Catch2),
    ),
    traces=(NativeCrashes,),
    spell=spelled(".", case="/{}"),
    read_word=names.in_prose,
    junit_name=names.in_junit,
    junit_error=junit_error,
    sources=NativeSources(),
    installs=INSTALLS,
)
