"""A rough tree of statements, for the languages that nest with braces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

MAX_DEPTH = 100

_COMMENT = r"(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))"
_STRING = r'""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"|`[^`]*+`'
# In Rust a lone apostrophe starts a lifetime.
_REGEX = r"(?<=[(,=:\[!&|?]) ?/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*+\]|[^/\\\n\[]){1,500}+/"
_LITERALS = re.compile(rf"{_COMMENT}|{_STRING}|'(?:\\.|[^'\\\n])*+'|{_REGEX}", re.DOTALL)
_RUST_LITERALS = re.compile(rf'{_COMMENT}|"(?:\\.|[^"\\])*+"|' r"'(?:\\.|[^'\\\n])'", re.DOTALL)
_TOKEN = re.compile(r"[{}()\[\];\n]|[^\s{}()\[\];]+")
_GOES_ON = re.compile(r"\s*(?:[.?{&|]|else\b|throws\b|extends\b|implements\b|catch\b|finally\b)")
_ANNOTATION = ("@", "#")


@dataclass(slots=True, eq=False)
class Statement:
    start: int
    parent: "Statement | None" = None
    end: int = 0
    head_end: int = 0  # where its first block opens
    head: str = ""  # without comments, and with its annotations
    code: str = ""  # the head with its strings emptied
    children: list["Statement"] = field(default_factory=list)

    @property
    def ancestors(self) -> list["Statement"]:
        return [*self.parent.ancestors, self.parent] if self.parent else []

    def walk(self) -> Iterator["Statement"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(slots=True)
class _Block:
    owner: Statement | None
    current: Statement | None = None
    depth: int = 0  # of brackets, and of braces that hold a value
    annotation: bool = False  # the line so far is only that

    def take(self, word: str) -> None:
        if not self.depth and (word.startswith(_ANNOTATION) or word[0].isalpha()):
            self.annotation = word.startswith(_ANNOTATION)
        self.depth += (word in "{([") - (word in "})]")


def without_comments(source: str, *, rust: bool = False) -> tuple[str, str]:
    """The text, and the text with its strings blanked too. Offsets stay as they were."""
    literals = _RUST_LITERALS if rust else _LITERALS
    text = literals.sub(lambda found: " " * len(found[0]) if found["comment"] else found[0], source)
    return text, literals.sub(lambda found: f'"{"_" * (len(found[0]) - 2)}"', text)


def read_statements(source: str, *, rust: bool = False) -> list[Statement] | None:
    """Every statement, outer ones first. None if the brackets do not pair."""
    text, code = without_comments(source, rust=rust)
    found: list[Statement] = []
    blocks, last = [_Block(None)], ""
    for token in _TOKEN.finditer(code):
        word, block = token[0], blocks[-1]
        if word == "}" and not block.depth:
            if len(blocks) == 1:
                return None
            blocks.pop()
            block = blocks[-1]
        elif word in ";\n":
            if not block.depth and (word == ";" or _ends(block, last, code, token.end())):
                block.current = None
            continue
        else:
            block.current = block.current or _begin(token.start(), block.owner, found)
            if word == "{" and last[-1:] not in tuple("=,([:{"):
                block.current.head_end = block.current.head_end or token.start()
                blocks.append(_Block(block.current))
            else:
                block.take(word)
        if block.depth < 0 or len(blocks) > MAX_DEPTH:
            return None
        if block.current:
            block.current.end = token.end()
        last = word
    for each in found:
        head = slice(each.start, each.head_end or each.end)
        each.head, each.code = text[head], code[head]
    return found if len(blocks) == 1 and not blocks[0].depth else None


def _begin(start: int, parent: Statement | None, found: list[Statement]) -> Statement:
    found.append(Statement(start, parent))
    if parent:
        parent.children.append(found[-1])
    return found[-1]


def _ends(block: _Block, last: str, code: str, position: int) -> bool:
    """Whether a line break ends the statement."""
    if block.current is None:
        return True
    is_inner = code.startswith("#![", block.current.start)
    unfinished = (block.annotation and not is_inner) or last.endswith(("=", "&&", "||", "=>", ","))
    return not (unfinished or _GOES_ON.match(code, position, position + 200))
