"""How Cargo and rustup give versions."""

from bot.model.environment import Kind
from bot.parsing.formats.mentions import NAME, VERSION, Mention, Says, toolchain

_RUSTUP = r"(?: +\S+ (?:installed|updated|unchanged) - )?"

INSTALLS = (
    Mention(Kind.CRATE, rf" +(?:Compiling|Checking|Downloaded) {NAME} v{VERSION}$"),
    Mention(Kind.CRATE, rf" +(?:Compiling|Checking) {NAME} v\S+ \((?:/|\w:\\)", says=Says.OWN),
    *toolchain("rustc", _RUSTUP + r"rustc (?P<version>\d\.\d+\.\d+) \("),
    # Every night's build has the same number.
    Mention(
        Kind.TOOLCHAIN,
        _RUSTUP + r"rustc (?P<version>[\d.]+-(?:nightly|beta))[.\d]* \(\w+ (?P<day>[\d-]+)\)",
        "rustc",
        "{version} {day}",
    ),
)
