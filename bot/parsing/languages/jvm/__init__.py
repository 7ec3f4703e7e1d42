"""The JVM: JUnit and TestNG, as Maven, Gradle, Ant and sbt print them; Scala's runners."""

from bot.parsing.languages.jvm import ant, launcher, names, scala
from bot.parsing.languages.jvm.console import Console
from bot.parsing.languages.jvm.gradle import Gradle
from bot.parsing.languages.jvm.installs import INSTALLS
from bot.parsing.languages.jvm.maven import Maven
from bot.parsing.languages.jvm.sources import SUFFIXES, JvmSources
from bot.parsing.languages.jvm.traces import JvmTraces, junit_error
from bot.parsing.languages.language import Language, Runner, spelled

LANGUAGE = Language(
    "jvm",
    SUFFIXES,
    r"(?:Test\w+|\w+(?:Tests?|IT|Spec|Suite))\.(?:java|kt|scala|groovy)",
    runners=(
        Runner("maven", Maven, names.maven),
        Runner(
            "gradle",
            Gradle,
            names.gradle,
            'Add `testLogging { events("passed", "skipped", "failed") }` to the test task',
            "Add `--rerun` after the test task",
        ),
        Runner("ant", ant.ANT.format()),
        Runner("junit-console", launcher.LAUNCHER.format()),
        Runner("junit", Console),
        Runner("sbt", scala.SBT.format(), scala.command),
        Runner("specs2", scala.SPECS2.format(), scala.command),
        Runner("scalacheck", scala.SCALACHECK.format()),
    ),
    traces=(JvmTraces,),
    spell=spelled("."),
    read_word=names.in_prose,
    read_on=names.read_on,
    test_in_frame=names.in_frame,
    junit_name=names.in_junit,
    junit_error=junit_error,
    sources=JvmSources(),
    installs=INSTALLS,
)
