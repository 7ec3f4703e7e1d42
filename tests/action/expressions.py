"""As much of GitHub's expression language as the Action and its workflow use."""

import json
import re

_TOKEN = re.compile(r"\s*('(?:[^']|'')*'|\|\||&&|==|!=|[!(),]|[\w.*-]+)")
_SLOT = re.compile(r"\$\{\{(.*?)\}\}", re.DOTALL)


def fill(text, context):
    return _SLOT.sub(lambda slot: str(evaluate(slot[1], context) or ""), str(text))


def evaluate(source, context):
    source = _SLOT.sub(r"\1", source).strip()
    tokens = _TOKEN.findall(source)
    assert "".join("".join(tokens).split()) == "".join(source.split()), source
    value = _either(tokens, context)
    assert not tokens, tokens
    return value


def _takes(tokens, *wanted):
    return tokens.pop(0) if tokens and tokens[0] in wanted else None


def _either(tokens, context):
    value = _both(tokens, context)
    while _takes(tokens, "||"):
        other = _both(tokens, context)
        value = value or other
    return value


def _both(tokens, context):
    value = _comparison(tokens, context)
    while _takes(tokens, "&&"):
        other = _comparison(tokens, context)
        value = value and other
    return value


def _comparison(tokens, context):
    value = _term(tokens, context)
    if sign := _takes(tokens, "==", "!="):
        return (_folded(value) == _folded(_term(tokens, context))) == (sign == "==")
    return value


def _term(tokens, context):
    token = tokens.pop(0)
    if token == "!":
        return not _term(tokens, context)
    if token == "(":
        value = _either(tokens, context)
        assert _takes(tokens, ")")
        return value
    if token.startswith("'"):
        return token[1:-1].replace("''", "'")
    if not _takes(tokens, "("):
        return _look_up(context, token.split("."))
    arguments = []
    while not _takes(tokens, ")"):
        arguments.append(_either(tokens, context))
        _takes(tokens, ",")
    return _FUNCTIONS[token](*arguments)


def _look_up(value, path):
    if not path or value is None:
        return value
    if path[0] == "*":
        return [_look_up(each, path[1:]) for each in value]
    return _look_up(value.get(path[0]), path[1:])


def _folded(value):
    return [*map(_folded, value)] if isinstance(value, list) else str(value or "").lower()


_FUNCTIONS = {
    "cancelled": lambda: False,
    "contains": lambda within, item: _folded(item) in _folded(within),
    "fromJSON": json.loads,
    "startsWith": lambda text, start: _folded(text).startswith(_folded(start)),
}
