"""Changes to a sample project's files and test command. They add up with `+`."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Draft:
    files: dict[str, str]
    command: str  # with {options} and {paths}
    options: str = ""
    env: dict[str, str] = field(default_factory=dict)
    shards: tuple[str, ...] = ("",)  # what each runs, such as "cart stock"; "" is everything
    wrapper: str = "{command}"
    script: tuple[str, str] | None = None  # a file with @COMMAND@ in it, and what CI calls
    renames: list[tuple[str, str]] = field(default_factory=list)


Edit = tuple[Callable[[Draft], None], ...]


def swap(path: str, old: str, new: str) -> Edit:
    def apply(draft: Draft) -> None:
        if draft.files[path].count(old) != 1:
            raise ValueError(f"{path} should hold {old!r} once")
        draft.files[path] = draft.files[path].replace(old, new)

    return (apply,)


def before(path: str, anchor: str, text: str) -> Edit:
    return swap(path, anchor, text + anchor)


def after(path: str, anchor: str, text: str) -> Edit:
    return swap(path, anchor, anchor + text)


def append(path: str, text: str) -> Edit:
    """Makes the file if there is none."""
    return (lambda draft: draft.files.update({path: draft.files.get(path, "") + text}),)


def delete(path: str) -> Edit:
    return (lambda draft: draft.files.__delitem__(path),)


def move(old: str, new: str) -> Edit:
    def apply(draft: Draft) -> None:
        draft.files[new] = draft.files.pop(old)
        draft.renames.append((old, new))

    return (apply,)


def options(text: str) -> Edit:
    return (lambda draft: setattr(draft, "options", f"{draft.options} {text}"),)


def command(text: str) -> Edit:
    return (lambda draft: setattr(draft, "command", text),)


def variable(name: str, value: str) -> Edit:
    return (lambda draft: draft.env.update({name: value}),)


def select(*shards: str) -> Edit:
    return (lambda draft: setattr(draft, "shards", shards),)


def wrap(wrapper: str) -> Edit:
    return (lambda draft: setattr(draft, "wrapper", wrapper),)


def through(path: str, call: str) -> Edit:
    return (lambda draft: setattr(draft, "script", (path, call)),)
