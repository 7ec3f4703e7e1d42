"""How pip, uv, Poetry, tox, conda, mamba and pytest's header give versions."""

import re
from functools import partial

from bot.model.environment import Kind
from bot.parsing.formats.mentions import NAME, RELEASE, VERSION, Mention, Says, toolchain

# pytest prints its plugins without "pytest-", and these never had it.
_PLAIN_PLUGINS = re.compile(
    r".*pytest.*|anyio|hypothesis|typeguard|jaxtyping|faker|dash|langsmith|nbval|nbmake|syrupy"
    r"|respx|requests-mock|time-machine|pyfakefs|schemathesis|hydra-core|flaky|devtools|zarr"
    r"|buildkite-test-collector|inline-snapshot|xdoctest|ddtrace|logfire|cases|celery|napari"
)
_PAIR = rf"{NAME}-(?P<version>\d[\w.+!*]*)"
_BUILD = r"[\w.]*[_a-z][\w.]*|\d+"  # conda's


def _canonical(name: str) -> str:
    name = re.sub(r"[-_.]+", "-", name).lower().strip("-")
    return "" if name == "python" else name  # conda's package is read as the toolchain


def _plugin(name: str) -> str:
    name = _canonical(name)
    return name if _PLAIN_PLUGINS.fullmatch(name) else f"pytest-{name}"


_package = partial(Mention, Kind.PYTHON, spell=_canonical)

INSTALLS = (
    # Indented, it is about the throwaway environment in which a wheel is built.
    _package(r"Successfully installed (?P<items>.+)", item=rf"{_PAIR}(?: |$)"),
    _package(rf" *Successfully uninstalled {_PAIR}$", says=Says.REMOVED),
    _package(rf"Requirement already satisfied: {NAME}.* in .* \({VERSION}\)$"),
    _package(r"Package +Version\b", row=rf"{NAME} +{VERSION}(?: +\d\w*)?$", gap=3),
    _package(r"Package +Version\b", row=rf"{NAME} +\d\S* +(?:/|\w:\\)", gap=500, says=Says.OWN),
    _package(rf" *Building editable for {NAME} ", says=Says.OWN),
    _package(
        rf" *Created wheel for {NAME}:", row=r" *Stored in .*pip-ephem-wheel-cache", says=Says.OWN
    ),
    _package(rf"(?: [+~] )?{NAME}=={VERSION}$"),  # uv, and `pip freeze`
    _package(rf" - {NAME}=={VERSION}$", says=Says.REMOVED),
    _package(
        rf"(?: [+~] )?{NAME}(?:==\S+ \(from| @) file://.*/(?:runner/work|_work|__w)/", says=Says.OWN
    ),
    _package(r"[\w.-]+ installed: (?P<items>.+)", item=rf"{NAME}=={VERSION}"),  # tox
    _package(rf"  [•-] (?:Installing|Updating|Downgrading) {NAME} \((?:\S+ -> )?{VERSION}\)$"),
    _package(rf"  [•-] (?:Updating|Downgrading) {NAME} \({VERSION} -> ", says=Says.REMOVED),
    # conda's plan, mamba's plan, and the list of either
    _package(rf"  {NAME} +\S+::\S+-(?P<version>\d[^\s-]*)-[^\s-]+$"),
    _package(rf"  {NAME} +\S+ --> (?:\S+::\S+-)?(?P<version>\d[^\s-]*)-[^\s-]+$"),
    _package(rf"  {NAME} +(?:\S+::\S+-)?(?P<version>\d[^\s-]*)-[^\s-]+ --> ", says=Says.REMOVED),
    _package(rf"  \+ {NAME} +{VERSION}  +(?:{_BUILD})  +\S"),
    _package(rf"  - {NAME} +{VERSION}  +(?:{_BUILD})  +\S", says=Says.REMOVED),
    _package(r"[# ] Name +Version +Build", row=rf" *{NAME} +{VERSION} +\S+(?: +\S+)?$", gap=3),
    _package(r"platform \w+ -- Python [^,]+, (?P<items>pytest-.+?)(?: -- .*)?$", item=_PAIR),
    _package(r"plugins: (?P<items>.+)", item=rf"{_PAIR}(?:, |$)", spell=_plugin),
    *toolchain(
        "Python",
        rf"platform \w+ -- Python {RELEASE}",
        rf"Successfully set ?up CPython \({RELEASE}",
        rf"Using (?:CPython|Python) {RELEASE}(?:$| interpreter| environment)",
        rf"Python {RELEASE}$",
        rf"  python +\S+::python-{RELEASE}-\S+$",
        rf"  \+ python +{RELEASE}  ",
    ),
)
