"""How compilers, CMake and Meson give versions."""

from bot.parsing.formats.mentions import RELEASE, toolchain

_CMAKE = r" *-- The (?:C|CXX) compiler identification is"
_MESON = r"C(?:\+\+)? compiler for the host machine: .*? \("

INSTALLS = (
    *toolchain(
        "GCC",
        rf"{_CMAKE} GNU {RELEASE}",
        rf"{_MESON}gcc {RELEASE}",
        rf"g(?:cc|\+\+) \(.+\) {RELEASE}",
    ),
    *toolchain(
        "Clang",
        rf"{_CMAKE} (?:Apple)?Clang (?P<version>\d+\.\d+\.\d+)",
        rf"{_MESON}clang {RELEASE}",
        rf"(?:\w+ )?clang version {RELEASE}",
    ),
    *toolchain("MSVC", rf"{_CMAKE} MSVC {RELEASE}"),
    *toolchain(
        "CUDA",
        rf" *-- The CUDA compiler identification is NVIDIA {RELEASE}",
        rf"Cuda compilation tools, release \S+ V{RELEASE}",
    ),
    *toolchain("CMake", rf"cmake version {RELEASE}"),
)
