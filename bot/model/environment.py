"""What a job ran with, as far as its log tells."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    PYTHON = "python"  # and whatever else conda installs
    NPM = "npm"
    CRATE = "crate"
    GO = "go"
    MAVEN = "maven"  # named `group:artifact`, also by Gradle
    GEM = "gem"
    SYSTEM = "system"  # from apt
    TOOLCHAIN = "toolchain"
    RUNNER = "runner"  # its version is the image's label and build: `ubuntu-24.04 20250105.1.0`
    CONTAINER = "container"  # its version is the tag and a short digest: `16@0123456789ab`


@dataclass(frozen=True, slots=True)
class Component:
    kind: Kind
    name: str
    versions: tuple[str, ...]  # several if the job has several environments, or nested copies
    replaced: tuple[str, ...] = ()  # there at first, until the job installed another


@dataclass(frozen=True, slots=True)
class Environment:
    """What is not listed may have been there all the same."""

    components: tuple[Component, ...] = ()
    url: str = ""  # of the job's log
    pipeline: str = ""  # as in its `JobKey`
