"""How a log gives the runner's image, its containers and its system packages."""

from functools import partial

from bot.model.environment import Kind
from bot.parsing.formats.mentions import Mention, Says

_IMAGE = r"(?P<name>(?:[\w.-]+(?::\d+)?/)*[\w.-]+)(?::(?P<tag>[\w.-]+))?"
_DIGEST = r"sha256:(?P<digest>[0-9a-f]{12})"


def _familiar(image: str) -> str:
    """As `docker images` shows it. A mirror's copy is the same image, so no host is kept."""
    host, _, path = image.partition("/")
    return (path if path and ("." in host or ":" in host) else image).removeprefix("library/")


_container = partial(Mention, Kind.CONTAINER, version="{tag}@{digest}", spell=_familiar)

MACHINE = (
    Mention(
        Kind.RUNNER,
        r"(?:Image|Environment): (?P<label>(?:ubuntu|windows|macos)[\w.-]*)$",
        "runner image",
        "{label} {build}",
        row=r"Version: (?P<build>\d{8}[\d.]*)$",
    ),
    _container(
        rf"Digest: {_DIGEST}",
        row=rf"Status: (?:Downloaded newer image|Image is up to date) for {_IMAGE}",
    ),
    _container(rf"(?:#\d+ |.*STEP \d+/\d+: )(?:\[[^\]]*\] )?FROM {_IMAGE}@{_DIGEST}"),
    _container(rf"(?:#\d+ naming to|Successfully tagged) {_IMAGE}", says=Says.OWN),
    Mention(Kind.SYSTEM, r"Setting up (?P<name>[\w.+-]+)(?::\w+)? \((?P<version>\d\S*)\) \.\.\.$"),
)
