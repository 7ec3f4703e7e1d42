"""How Maven, Gradle and the JDK give versions."""

from functools import partial

from bot.model.environment import Kind
from bot.parsing.formats.mentions import RELEASE, VERSION, Mention, Says, toolchain

_INFO = r"(?:\[INFO\] )?"
# An address does not show where the repository's own path ends, but groups start like domains.
_TOP = "[a-z]{2}|org|com|net|dev|edu|biz|info|javax|jakarta|software"
_JAR = (  # Maven's "Downloading" may yet fail, and has a colon that Gradle's lacks
    rf"{_INFO}(?:Downloaded(?: from \S+)?:|Download(?:ing)?) https?://[^/\s]+/(?:[^/\s]+/)*?"
    rf"(?P<group>(?:{_TOP})(?:/[\w.-]+)+|[\w.-]+)/(?P<name>[\w.-]+)/"
)
_COORDINATES = r"(?P<group>[\w.-]+):(?P<name>[\w.-]+)"
_JAVA = r'(?:(?:openjdk|java) version "|Java version: )'

_artifact = partial(
    Mention, Kind.MAVEN, name="{group}:{name}", spell=lambda name: name.replace("/", ".")
)

INSTALLS = (
    # A snapshot's folder keeps its name, and only the file tells one build from the next.
    _artifact(
        rf"{_JAR}(?:(?P<version>\d[\w.+-]*?)-SNAPSHOT/\S+?(?P<build>-\d{{8}}\.\d{{6}})"
        rf"|(?P<release>\d[\w.+-]*)/)[^/\s]*\.jar(?: |$)",
        version="{version}{build}{release}",
    ),
    _artifact(rf"{_INFO}[| ]*[+\\]- {_COORDINATES}:\w+:(?:[a-z][\w-]*:)?{VERSION}:\w+"),
    _artifact(rf"[| ]*[+\\]--- {_COORDINATES}(?::.+ -> |:| -> ){VERSION}(?: \([*c]\))?$"),
    Mention(Kind.MAVEN, rf"{_INFO}--- \S+ (?:\(.*\) )?@ (?P<name>[\w.-]+) ---", says=Says.OWN),
    Mention(Kind.TOOLCHAIN, r"Java configuration:", "Java", row=rf"  Version: {RELEASE}", gap=1),
    Mention(
        Kind.TOOLCHAIN, rf"{_JAVA}1\.(?P<major>\d)\.0_{RELEASE}", "Java", "{major}.0.{version}"
    ),
    *toolchain("Java", rf"{_JAVA}(?P<version>(?:9|\d\d)(?:\.\d+)*)"),
    *toolchain("Maven", rf"Apache Maven {RELEASE}"),
    *toolchain(
        "Gradle",
        rf"Welcome to Gradle {RELEASE}",
        rf"Downloading https\S+/gradle-{RELEASE}-(?:bin|all)\.zip",
    ),
)
