"""The line that starts a definition, in each language."""

import re
from dataclasses import dataclass
from enum import Enum, auto

MAX_WIDTH = 300  # of a line that is read


class Kind(Enum):
    FUNCTION = auto()
    TYPE = auto()  # or a module, or a group of tests
    VALUE = auto()  # a constant or variable of a whole file


@dataclass(frozen=True, slots=True)
class Header:
    name: str
    kind: Kind
    owner: str | None = None  # the class or suite, where the line itself says it


_TITLE = r"""[( ]\s*+(?P<quote>["'`])(?P<name>.+?)(?P=quote)"""
_MODIFIERS = (
    r"(?:(?:public|private|protected|internal|static|final|abstract|sealed|open|override|data|case"
    r"|async|suspend|inline|export|default|declare|partial|typedef|enum(?= class)) )*+"
)
_NO_KEYWORD = (
    r"(?!(?:if|else|for|while|do|switch|case|catch|try|return|co_return|throw|new|delete|await"
    r"|yield|assert|sizeof|defined|using|operator|function|synchronized(?= ?\()|super|this)\b)"
)
_RUST_MODIFIERS = r'(?:(?:pub(?:\([\w: ]+\))?|async|unsafe|const(?= fn)|extern "\w+") )*+'

# A pattern with `^` counts only at the margin. The others are matched after the indentation.
_PYTHON = (
    (Kind.FUNCTION, r"(?:async )?def (?P<name>\w+)[(\[]"),
    (Kind.TYPE, r"class (?P<name>\w+)[(\[:]"),
    (Kind.VALUE, r"^(?P<name>\w+)(?:: [^=]+)? = "),
)
_RUBY = (
    (Kind.FUNCTION, r"def (?:self\.)?(?P<name>\w+)"),
    (Kind.TYPE, r"(?:class|module) (?:\w+::)*(?P<name>[A-Z]\w*)"),
    (Kind.FUNCTION, rf"(?:it|test|specify){_TITLE}"),
    (Kind.TYPE, rf"(?:describe|context){_TITLE}"),
)
_GO = (
    (Kind.FUNCTION, r"func (?:\((?:\w+ )?\*?(?P<owner>\w+)[^()]*\) )?(?P<name>\w+)[(\[]"),
    (Kind.TYPE, r"type (?P<name>\w+)(?:\[.*\])? (?:struct|interface) ?\{"),
    (Kind.VALUE, r"^(?:var|const) (?P<name>\w+) "),
)
_RUST = (
    (Kind.FUNCTION, rf"{_RUST_MODIFIERS}fn (?P<name>\w+)\("),
    (Kind.TYPE, rf"{_RUST_MODIFIERS}(?:struct|enum|trait|mod) (?P<name>\w+) ?(?:[({{:]|where|$)"),
    (Kind.TYPE, r"impl (?:[\w:]+ for )?(?:\w+::)*(?P<name>[A-Z]\w*)"),
    (Kind.VALUE, rf"^{_RUST_MODIFIERS}(?:const|static) (?P<name>\w+):"),
)
_TYPE = (
    Kind.TYPE,
    rf"{_MODIFIERS}(?:class|struct|interface|enum|record|trait|object) (?:[A-Z_]+ (?=[A-Z]))?"
    r"(?P<name>\w+) ?(?:[({:]|extends |implements |final\b|$)",
)
_JAVASCRIPT = (
    (Kind.FUNCTION, rf"(?:it|test)(?:\.\w+)*{_TITLE}"),
    (Kind.TYPE, rf"(?:describe|suite|context)(?:\.\w+)*{_TITLE}"),
    (Kind.FUNCTION, r"(?P<name>(?:before|after)(?:Each|All)?)\("),
    (Kind.FUNCTION, rf"{_MODIFIERS}function\*? (?P<name>\w+) ?\("),
    _TYPE,
    (Kind.VALUE, rf"^{_MODIFIERS}(?:const|let|var) (?P<name>\w+)(?:: [^=]+)? =(?! require\()"),
    (
        Kind.FUNCTION,
        rf"{_MODIFIERS}(?:[gs]et )?{_NO_KEYWORD}#?(?P<name>\w+)\([^()'\"`]*\)(?:: [^=]+)? \{{$",
    ),
)
_KEYWORDED = (
    (Kind.FUNCTION, rf"{_MODIFIERS}(?:fun|func|def|function) (?P<name>\w+) ?[(\[:]"),
    _TYPE,
)
# These have no keyword for a function: a type and a name come before the bracket.
_TYPED = (
    (Kind.FUNCTION, r"(?:TYPED_)?TEST(?:_[FP])?\((?P<owner>\w+), ?(?P<name>\w+)\)"),
    (Kind.FUNCTION, rf"(?:TEST_CASE|SCENARIO){_TITLE}"),
    _TYPE,
    (
        Kind.FUNCTION,
        rf"(?:{_NO_KEYWORD}[\w:.\[\]]++[*&]*+ ++[*&]*+)++(?:(?P<owner>\w+)::)*"
        rf"{_NO_KEYWORD}(?![A-Z_]+\()(?P<name>\w+) ?\((?!.*;$)",
    ),
    # A constructor, or a function whose type is on the line above.
    (Kind.FUNCTION, rf"^(?:(?P<owner>\w+)::)*~?{_NO_KEYWORD}(?![A-Z_]+\()(?P<name>\w+)\((?!.*;$)"),
)
_PATTERNS = {
    suffix: [(kind, re.compile(pattern)) for kind, pattern in patterns]
    for suffixes, patterns in (
        ("py pyi pyx", _PYTHON),
        ("rb", _RUBY),
        ("go", _GO),
        ("rs", _RUST),
        ("js jsx mjs cjs ts tsx mts cts", _JAVASCRIPT),
        ("kt scala swift php", _KEYWORDED),
        ("java cs c h cc cpp cxx hpp cu cuh dart", _TYPED),
    )
    for suffix in suffixes.split()
}
_TYPE_ARGUMENTS = re.compile(r"<(?:[\w\s,.:?*&'\[\]+]|<[^<>]*>)*+>(?=[\s(*&:]|$)")


def suffix_of(path: str) -> str:
    return path.rpartition(".")[2]


def is_source(path: str) -> bool:
    """It is in a language whose definitions are read."""
    return suffix_of(path) in _PATTERNS


def header(line: str, suffix: str) -> Header | None:
    bare = line[:MAX_WIDTH].strip()
    if "<" in bare and '"' not in bare:
        bare = _TYPE_ARGUMENTS.sub("", bare)
    for kind, pattern in _PATTERNS.get(suffix, ()):
        if (found := pattern.match(bare)) and not (pattern.pattern[0] == "^" and line[0].isspace()):
            return Header(found["name"], kind, found.groupdict().get("owner"))
    return None
