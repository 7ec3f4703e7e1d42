"""Decides which frames are the project's own code."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.model import Frame, Project
from bot.parsing.paths import Origin, locate, shorten

# Only for a guess without the repository: these are in everybody's traces.
_COMMON_LIBRARIES = frozenset(
    """
    _pytest pytest pluggy xdist execnet hypothesis mock pytest_asyncio coverage nose pip setuptools
    torch triton numpy scipy pandas sklearn jax tensorflow transformers huggingface_hub datasets ray
    requests urllib3 httpx httpcore aiohttp anyio uvloop uvicorn starlette fastapi flask werkzeug
    django asgiref sqlalchemy psycopg psycopg2 redis celery pydantic pydantic_core click yaml jinja2
    grpc zmq openai boto3 botocore google tenacity typing_extensions cloudpickle
    """.split()  # noqa: SIM905
)
_TEST_CODE = re.compile(r"(?:^|/)(?:tests?/|test_[^/]*$|conftest\.py$|[^/]*_test\.py$)")


def own_packages(project: Project, extra: Sequence[str], frames: list[Frame]) -> frozenset[str]:
    """The project's import names. Those found in its tree may miss one, so a guess adds to them."""
    known = project.packages | frozenset(extra)
    places = map(locate, {frame.file for frame in frames})
    if extra or any(p.origin is Origin.INSTALLED and _package(p.path) in known for p in places):
        return known
    return known | _infer(project, frames)


def place_frames(frames: Iterable[Frame], packages: frozenset[str]) -> tuple[Frame, ...]:
    return tuple(
        Frame(shorten(f.file, packages), f.line, f.function, _is_own(f.file, packages))
        for f in frames
    )


def _is_own(file: str, packages: frozenset[str]) -> bool:
    place = locate(file)
    if place.origin is Origin.INSTALLED:
        return _package(place.path) in packages
    return place.origin is Origin.CHECKOUT


def _infer(project: Project, frames: list[Frame]) -> frozenset[str]:
    files = Counter(frame.file for frame in frames if frame.file.endswith((".py", ".pyx")))
    installed: Counter[str] = Counter()
    names = {project.full_name.rpartition("/")[2]} if project.full_name else set()
    source_in_checkout = False
    for file, count in files.items():
        place = locate(file)
        if place.repository:
            names.add(place.repository)
        if place.origin is Origin.INSTALLED:
            installed[_package(place.path)] += count
            if place.path.rpartition("/")[2].startswith("test_"):
                names.add(_package(place.path))
        elif place.origin is Origin.CHECKOUT:
            path = shorten(file)
            names.add(_package(path.removeprefix("src/")))
            names.update(place.path.split("/")[-len(path.split("/")) - 1 :][:1])
            source_in_checkout |= "/" in path and not _TEST_CODE.search(path)
    names = {name.lower().replace("-", "_") for name in names}
    named = frozenset(p for p in installed if not names.isdisjoint((p.lower(), f"py{p.lower()}")))
    if named or source_in_checkout:
        return named
    # Only tests are in the checkout, so the code that they test was installed.
    rare = (package for package, _ in installed.most_common() if package not in _COMMON_LIBRARIES)
    return frozenset(filter(None, [next(rare, None)]))


def _package(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")
