"""The templates, and the files that they link to."""

import hashlib
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from yarl import URL

from bot.web.pages import markdown, marks, wording

_STYLES = ("theme", "layout", "issues", "history")
_BEFORE_COLONS, _AFTER_SLASH = Markup("<wbr>::"), Markup("/<wbr>")


@dataclass(frozen=True, slots=True)
class StaticFile:
    content: bytes
    content_type: str
    digest: str


def _static(content_type: str, *names: str) -> StaticFile:
    content = b"\n".join((files(__package__) / "static" / name).read_bytes() for name in names)
    return StaticFile(content, content_type, hashlib.sha256(content).hexdigest()[:12])


STATIC = {
    "pages.css": _static("text/css", *(f"{name}.css" for name in _STYLES)),
    "star.svg": _static("image/svg+xml", "star.svg"),
}


def _static_path(name: str) -> str:
    return f"/-/static/{name}?v={STATIC[name].digest}"


def _query(here: URL, **changes: object) -> str:
    """A link to this page with other parameters. None removes one."""
    merged = {**here.query, **changes}
    kept = {name: str(value) for name, value in merged.items() if value not in (None, "")}
    return f"?{URL().with_query(kept).raw_query_string}"


def _breakable(name: str) -> Markup:
    """Lets a long name wrap between its parts, and still be copied whole."""
    return escape(name).replace("::", _BEFORE_COLONS).replace("/", _AFTER_SLASH)


TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(marks=marks, words=wording, static=_static_path, query=_query)
TEMPLATES.filters.update(
    age=wording.age,
    breakable=_breakable,
    day=wording.day,
    markdown=markdown.render,
    moment=wording.moment,
    percent=wording.percent,
    plural=wording.plural,
)
