from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from bot.features.suspects.blame import WindowCommit
from bot.features.suspects.changes import Change
from bot.features.suspects.differences import Drift
from bot.features.suspects.drift.decide import MAX_DIFFERENCES, compare
from bot.model import Cause, FileChange, Frame
from bot.model.environment import Component, Environment, Kind

WORKFLOW = ".github/workflows/ci.yml"
NUMPY = Kind.PYTHON, "numpy", "1.26.4", "2.0.0"
YAML = Kind.PYTHON, "pyyaml", "5.4", "6.0"
PYTEST = Kind.PYTHON, "pytest", "7.4.0", "8.0.0"
REQUESTS = Kind.PYTHON, "requests", "2.31.0", "2.32.0"
SCOPED = Kind.NPM, "@acme/is", "4.6.0", "5.0.0"
CRATE = Kind.CRATE, "tokio-util", "0.7.1", "0.7.2"
MODULE = Kind.GO, "example.com/Acme/toml", "1.2.0", "1.3.0"
JACKSON = Kind.MAVEN, "com.fasterxml.jackson.core:jackson-databind", "2.15.0", "2.16.0"
PYTHON = Kind.TOOLCHAIN, "Python", "3.11.9", "3.12.1"
RUNNER = Kind.RUNNER, "runner image", "ubuntu-22.04 20250105.1", "ubuntu-24.04 20250105.1"
IMAGE = Kind.CONTAINER, "postgres", "16@0123456789ab", "16@ba9876543210"


def environments(*steps):
    return tuple(
        Environment(
            tuple(Component(s[0], s[1], tuple(s[n].split("|"))) for s in steps), "", WORKFLOW
        )
        for n in (2, 3)
    )


def error(said, *files):
    """A file with a star is the project's."""
    kind, _, message = said.partition(": ")
    frames = (Frame(file.lstrip("*"), 40, "f", file.startswith("*")) for file in files)
    return Cause(kind or None, message, tuple(frames))


def commit(path, patch, sha="a"):
    counts = (sum(line.startswith(sign) for line in (patch or "").split("\n")) for sign in "+-")
    return Change(
        WindowCommit(sha, None, "A change"), (FileChange(path, "modified", *counts, patch),)
    )


IN_NUMPY = error("AttributeError: gone", "*shop/cart.py", "numpy/__init__.py")

POINTS = [
    (NUMPY, IN_NUMPY),
    (NUMPY, error("ValueError: bad", "*shop/a.py", "pandas/a.py", "numpy/a.py", "json/decoder.py")),
    (YAML, error("AttributeError: module 'yaml' has no attribute 'load'", "*shop/a.py")),
    (YAML, error("yaml.scanner.ScannerError: bad")),
    (PYTEST, error("ImportError: cannot import name 'x' from '_pytest.compat'")),
    ((Kind.PYTHON, "google-cloud-storage", "2", "3"), error("E: x", "google/cloud/storage/a.py")),
    (SCOPED, error("TypeError: bad", "*src/a.js", "@acme/is/dist/index.js")),
    (SCOPED, error("Error: Cannot find module '@acme/is/dist'")),
    (CRATE, error(": unresolved import `tokio_util::codec`")),
    (CRATE, error(": boom", "*src/a.rs", "tokio-util-0.7.2/src/lib.rs")),
    (MODULE, error("panic: boom", "*a.go", "example.com/!acme/toml@v1.3.0/decode.go")),
    (JACKSON, error("E: x", "*com/acme/A.java", "com/fasterxml/jackson/databind/Mapper.java")),
    ((Kind.MAVEN, "org.yaml:snakeyaml", "1", "2"), error("E: x", "*org/yaml/snakeyaml/Yaml.java")),
    (PYTHON, error("ModuleNotFoundError: No module named 'distutils'")),
    (RUNNER, error(": E: Unable to locate package libtinfo5")),
]
DOES_NOT_POINT = [
    (NUMPY, error("KeyError: 1", "*tests/a.py", "numpy/vectorize.py", "*shop/cart.py")),
    (NUMPY, error("AssertionError: differ", "*tests/a.py", "numpy/testing/utils.py")),
    (NUMPY, error("E: x", "*shop/a.py", "numpy/a.py", "moto/a.py", "responses/a.py")),
    (PYTEST, error("ValueError: bad", "_pytest/runner.py", "*tests/a.py", "_pytest/raises.py")),
    (REQUESTS, error("RuntimeError: too many requests from 2 users")),
    (REQUESTS, error("KeyError: 'requests'")),
    (REQUESTS, error("FileNotFoundError: requests.json")),
    (REQUESTS, error("ConnectionError: refused", "*shop/a.py", "requests/adapters.py")),
    (YAML, error("ValueError: bad config.yaml")),
    (
        (Kind.PYTHON, "importlib-metadata", "6", "7"),
        error("E: No module named 'importlib.metadata'"),
    ),
    (SCOPED, error("TypeError: bad", "*src/a.js", "@acme/is-odd/index.js")),
    (CRATE, error(": boom", "*src/a.rs", "tokio-util-0.6.0/src/lib.rs")),
    (MODULE, error("panic: boom", "*a.go", "example.com/!acme/toml/v2@v2.0.0/decode.go")),
    (JACKSON, error("E: x", "com/fasterxml/jackson/databind/Mapper.java", "*com/acme/A.java")),
    (
        (Kind.MAVEN, "org.a:a-plugin", "1.0", "1.1"),
        error(": Failed to execute goal org.a:a-plugin:1.1:run"),
    ),
    ((Kind.MAVEN, "org.a:org.a.core", "1", "2"), error("E: org/a/agent/core/Writer")),
    ((Kind.MAVEN, "org.a:a", "1", "2"), error(": Unexpected exception, expected<org.a.Bad>")),
    (PYTHON, error("TypeError: Python int too large")),
    ((*PYTHON[:3], "3.11.10"), error("ModuleNotFoundError: No module named 'distutils'")),
    (RUNNER, error("ValueError: no ubuntu user")),
    (IMAGE, error("OperationalError: postgres has no such table")),
]


@pytest.mark.parametrize(("step", "cause"), POINTS)
def test_the_failure_points_at_it(step, cause):
    assert compare(environments(step), [cause], []).explains


@pytest.mark.parametrize(("step", "cause"), DOES_NOT_POINT)
def test_the_failure_does_not_point_at_it(step, cause):
    [found] = compare(environments(step), [cause], []).differences
    assert not found.named


@pytest.mark.parametrize(
    ("before", "after"), [("1.0|2.0", "1.0"), ("1.0", "1.0|2.0"), ("1.17", "1.17.0")]
)
def test_what_one_log_does_not_mention_has_not_changed(before, after):
    green, red = environments((*NUMPY[:2], before, after))
    assert compare((green, red), [IN_NUMPY], []) == Drift()
    assert compare((Environment(), red), [IN_NUMPY], []) == Drift()


def test_a_job_that_died_before_an_upgrade_shows_no_downgrade():
    green = Environment((Component(Kind.PYTHON, "pip", ("24.0",), replaced=("22.0",)),))
    red = Environment((Component(Kind.PYTHON, "pip", ("22.0",)),))
    assert compare((green, red), [], []) == Drift()


def test_one_of_several_copies_explains_nothing():
    drift = compare(environments((*NUMPY[:2], "1.24|1.26.4", "1.24|2.0.0")), [IN_NUMPY], [])
    assert (drift.differences[0].after, drift.explains) == ("2.0.0", False)


CHANGES_IT = [
    (NUMPY, "requirements/test.txt", "-numpy==1.26.4\n+numpy==2.0.0"),
    (NUMPY, "pyproject.toml", '-  "numpy>=1.20,<2",\n+  "numpy>=1.20",'),
    (NUMPY, "uv.lock", ' name = "numpy"\n-version = "1.26.4"\n+version = "2.0.0"'),
    (NUMPY, "uv.lock", '@@ -9 +9 @@\n-version = "1.26.4"\n+version = "2.0.0"'),
    (NUMPY, "Dockerfile", "-ARG NUMPY_VERSION=1.26.4\n+ARG NUMPY_VERSION=2.0.0"),
    (NUMPY, WORKFLOW, "-  run: pip install 'numpy<2'\n+  run: pip install numpy"),
    (SCOPED, "package.json", '-  "@acme/is": "^4.1.0",\n+  "@acme/is": "^5.0.0",'),
    (
        SCOPED,
        "package-lock.json",
        ' "node_modules/@acme/is": {\n- "version": "4.6.0",\n+ "version": "5.0.0",',
    ),
    (MODULE, "go.mod", "-\texample.com/Acme/toml v1.2.0\n+\texample.com/Acme/toml v1.3.0"),
    (
        JACKSON,
        "pom.xml",
        "-<jackson.version>2.15.0</jackson.version>\n+<jackson.version>2.16.0</jackson.version>",
    ),
    (
        JACKSON,
        "pom.xml",
        " <artifactId>jackson-databind</artifactId>\n"
        "-<version>2.15.0</version>\n+<version>2.16.0</version>",
    ),
    (PYTHON, ".python-version", "-3.11\n+3.12"),
    (PYTHON, WORKFLOW, '-  python-version: "3.11"\n+  python-version: "3.12"'),
    (RUNNER, WORKFLOW, "-  runs-on: ubuntu-22.04\n+  runs-on: ubuntu-latest"),
    (IMAGE, "compose.yml", "+  image: postgres:16@sha256:ba9876543210ffff"),
]
MAY_CHANGE_IT = [
    (NUMPY, "requirements.txt", "-pandas==2.1.0\n+pandas==2.2.2"),
    (NUMPY, "requirements.txt", "-numpy>=1.20\n+numpy>=1.21"),
    (NUMPY, "requirements.txt", "-numpy-stubs==1.26.4\n+numpy-stubs==2.0.0"),
    (NUMPY, "setup.py", '-deps = ["numpy>=1.2", "six<2"]\n+deps = ["numpy>=1.2", "six"]'),
    (NUMPY, "setup.py", '-deps = ["numpy", "six<2"]\n+deps = ["numpy", "six"]'),
    (NUMPY, "docs/requirements.txt", "+numpy==2.0.0"),
    (NUMPY, "uv.lock", ' name = "other"\n-version = "1.26.4"\n+version = "2.0.0"'),
    (NUMPY, "uv.lock", None),
    (NUMPY, ".python-version", "-3.8\n+3.9"),
    (NUMPY, "ci/prepare.sh", " pip install \\\n+  pandas"),
    (NUMPY, "pins.json", '+"array": "2.0.0"'),
    (NUMPY, "vendor/lib", "-Subproject commit 1\n+Subproject commit 2"),
    (PYTHON, "pyproject.toml", '+  "Programming Language :: Python :: 3.12",'),
    (PYTHON, ".github/workflows/release.yml", '+  python-version: "3.12"'),
]
LEAVES_IT = [
    (NUMPY, "shop/tax.py", "+import numpy"),
    (NUMPY, "shop/logo.png", None),
    (NUMPY, "README.md", "+Works with numpy 2.0.0"),
    (NUMPY, "package.json", '+  "ms": "^2.1.3",'),
    (NUMPY, "requirements.txt", "+# numpy is for the cart"),
    (NUMPY, "pyproject.toml", " [tool.ruff]\n+line-length = 100"),
]


@pytest.mark.parametrize(
    ("step", "path", "patch", "expected"),
    [(*row, (("a",), True)) for row in CHANGES_IT]
    + [(*row, ((), False)) for row in MAY_CHANGE_IT]
    + [(*row, ((), True)) for row in LEAVES_IT],
)
def test_what_a_commit_has_to_do_with_it(step, path, patch, expected):
    [found] = compare(environments(step), [], [commit(path, patch)]).differences
    assert (found.commits, found.known) == expected


def test_a_range_that_is_not_all_read_excuses_nobody():
    harmless = commit("requirements.txt", "+# Sorted by name")
    cut = replace(harmless, files=(replace(harmless.files[0], additions=900),))
    assert compare(environments(NUMPY), [IN_NUMPY], [harmless]).explains
    for changes in (None, [cut], [replace(harmless, whole=False)]):
        assert not compare(environments(NUMPY), [IN_NUMPY], changes).explains


def test_the_commit_that_changes_a_named_package_is_the_suspect():
    cause = error("E: x", "*shop/a.py", "yaml/a.py", "numpy/a.py")
    changes = [
        commit("requirements.txt", "+numpy==2.0.0"),
        commit("setup.py", "+requests==2.32.0", "b"),
    ]
    drift = compare(environments(NUMPY, YAML, REQUESTS), [cause], changes)
    assert [(sha, each.name) for sha, each in drift.suspects] == [("a", "numpy")]
    assert not drift.explains
    adapter = TypeAdapter(Drift)
    assert adapter.validate_json(adapter.dump_json(drift)) == drift


@pytest.mark.parametrize(("line", "explains"), [(38, False), (200, True)])
def test_a_commit_that_wrote_the_failing_call_is_not_excused(line, explains):
    change = commit("shop/cart.py", f"@@ -{line},6 +{line},7 @@\n+    total(items)")
    assert compare(environments(NUMPY), [IN_NUMPY], [change]).explains is explains


def test_only_the_root_cause_excuses():
    causes = [error("KeyError: 1", "*shop/a.py"), IN_NUMPY]
    drift = compare(environments(NUMPY), causes, [])
    assert (drift.differences[0].named, drift.explains) == (True, False)


def test_a_new_linter_explains_a_failure_only_of_the_same_code():
    pair = environments((Kind.PYTHON, "ruff", "0.4.0", "0.5.0"))
    causes = [Cause(None, "Found 1 error.", step="ruff check .")]
    assert compare(pair, causes, []).explains
    assert not compare(pair, causes, [commit("shop/a.py", "+import os")]).explains


def test_order_and_bound():
    patches = [(Kind.PYTHON, f"a{n}", "1.0.0", "1.0.1") for n in range(20)]
    pair = environments(*patches, REQUESTS, YAML, PYTHON, (*NUMPY[:3], "1.26.5"))
    drift = compare(pair, [IN_NUMPY], [])
    assert [each.name for each in drift.differences[:5]] == [
        "numpy",
        "Python",
        "pyyaml",
        "requests",
        "a0",
    ]
    assert (len(drift.differences), drift.omitted) == (MAX_DIFFERENCES, 24 - MAX_DIFFERENCES)


PYDANTIC = Kind.PYTHON, "pydantic", "2.7.0", "3.0.0"
INVALID = error(
    "ValidationError: 1 error\ncurrency\n  Field required", "*shop/a.py", "pydantic/a.py"
)


@pytest.mark.parametrize(
    ("step", "cause", "change"),
    [
        (PYDANTIC, INVALID, commit("shop/models.py", "@@ -1 +1,2 @@\n+    currency: str")),
        ((*PYDANTIC[:3], "2.7.1"), INVALID, commit("shop/models.py", "@@ -1 +1 @@\n-a\n+b")),
        (
            YAML,
            error('yaml.ScannerError: in "shop/a.yml"'),
            commit("shop/a.yml", "@@ -1 +1 @@\n+a:b"),
        ),
        (NUMPY, IN_NUMPY, commit("deps/base.in", "@@ -1 +1 @@\n-numpy<2\n+numpy")),
        (NUMPY, IN_NUMPY, commit("ci/packages.list", "@@ -1,2 +1 @@\n-numba")),
    ],
    ids=["a field that it names", "a patch release", "a file that it names", "unpinned", "a list"],
)
def test_a_release_does_not_excuse_a_commit_that_fits_as_well(step, cause, change):
    assert compare(environments(step), [cause], []).explains
    assert not compare(environments(step), [cause], [change]).explains


@pytest.mark.parametrize(
    ("said", "explains"),
    [("ValueError: shapes differ", False), ("AttributeError: module has no attribute 'x'", True)],
)
def test_a_minor_release_excuses_code_only_if_part_of_its_interface_is_gone(said, explains):
    cause = error(said, "*shop/a.py", "requests/api.py")
    change = commit("shop/other.py", "@@ -1 +1 @@\n-a\n+b")
    assert compare(environments(REQUESTS), [cause], [change]).explains is explains
