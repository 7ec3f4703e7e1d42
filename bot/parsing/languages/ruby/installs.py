"""How Bundler and Ruby give versions."""

from bot.model.environment import Kind
from bot.parsing.formats.mentions import NAME, RELEASE, VERSION, Mention, toolchain

_GEM = rf"(?:Using|Installing) {NAME} {VERSION}(?: \([^)]+\))*(?: with native extensions)?$"

INSTALLS = (
    # Other tools say "Using X 1.2" too, so only below Bundler's first line.
    Mention(Kind.GEM, r"Fetching gem metadata from |.*\bbundle install\b", row=_GEM, gap=20),
    *toolchain("Ruby", rf"ruby {RELEASE}\S* \(\d{{4}}-"),
)
