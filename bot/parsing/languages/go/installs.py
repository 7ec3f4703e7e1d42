"""How the go command gives versions."""

from bot.model.environment import Kind
from bot.parsing.formats.mentions import RELEASE, VERSION, Mention, toolchain

INSTALLS = (
    Mention(Kind.GO, rf"go: (?:downloading|added|upgraded) (?P<name>\S+) (?:v\S+ => )?v{VERSION}$"),
    *toolchain("Go", rf"go version go{RELEASE}", rf"go: downloading go{RELEASE} \("),
)
