""".NET's exceptions and stack traces."""

from bot.parsing.formats.trace_style import TraceStyle, stray_traces

_AT = r"(?:at|en|bei|à|w|в|在) "
# An async method or a lambda is compiled to `<Name>d__3.MoveNext` or `<Name>b__0`.
_TYPE = r"(?:[A-Z]\w*+\.)++(?P<type>\w*(?:Exception|Error))(?:`\d\S*)?(?: \(\w+\))?"
_FRAMEWORKS = r"Xunit|NUnit\.Framework|Microsoft\.VisualStudio\.Test\w+|FluentAssertions"
_UNHANDLED = r"Unhandled [Ee]xception[.:] "
_CALL = r"[^(\s]*?[.<](?P<function>\w+)(?:>[^(\s]{0,100}+|\[[\w,]+\])? ?\([^()]*\)"

STYLE = TraceStyle(
    frames=(
        rf"(?:{_AT}|.*\): at )(?:{_FRAMEWORKS})\.[^(\s]+\(.*",
        rf"(?:\d+\) +)?{_AT}{_CALL} (?:\[0x\w+\] )?\w+ (?P<file>.+\.(?:cs|fs|vb|razor)):(?:\w+ )?"
        r"(?P<line>\d{1,9})",
        rf"(?P<file>.+?\.(?:cs|fs|vb))\((?P<line>\d{{1,9}}),\d+\): at {_CALL}",
        rf"{_AT}[^(\s]+ ?\(.*|--- End of .*",
    ),
    thrown=(rf"(?:{_UNHANDLED})?{_TYPE} ?:(?: (?P<message>.*))?",),
    noise=r"(?:Error )?Message:|Stack ?[Tt]race:?|Test method \S+ threw exception:"
    r"|-{5} Inner Stack .*",
    cause=r"(?:-{4,}|-{3,4}>) (?=(?:[A-Z]\w*\.)+\w+(?: \(\w+\))? ?:)",
)

DotnetTraces = stray_traces(
    STYLE,
    (
        r"^Unhandled [Ee]xception[.:] ",
        r"^\s*Assert\.\w+\(\) Failure",
        r"^\s*(?:System|Microsoft)\.[\w.]*Exception(?: \(\w+\))? ?: ",
    ),
    begins=rf"(?:{_UNHANDLED})?{_TYPE} ?: .*|Assert\.\w+\(\) Failure.*",
    fatal=rf"{_UNHANDLED}.*",
)
