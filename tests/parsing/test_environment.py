import gzip

import pytest

from bot.model import Project
from bot.parsing.environment import MAX_COMPONENTS, MAX_VERSIONS, parse_environment

SHOP = Project(frozenset({"shop_core"}), "acme/shop")
DIGEST = "sha256:" + "0123456789abcdef" * 4
JARS = "https://jars.example.com/repository/public"


@pytest.fixture
def read(tmp_path):
    def read(log):
        path = tmp_path / "log"
        path.write_bytes(log if isinstance(log, bytes) else log.encode())
        found = parse_environment(path, SHOP).components
        return {each.name: " ".join(each.versions) for each in found}

    return read


PRINTED = [
    (
        "Successfully installed PyYAML-6.0.1 ruamel.yaml-0.18 torch-2.1.0+cpu",
        {"pyyaml": "6.0.1", "ruamel-yaml": "0.18", "torch": "2.1.0+cpu"},
    ),
    (
        "Requirement already satisfied: six>=1.5 in /v/lib (from arrow==1.2) (1.16.0)",
        {"six": "1.16.0"},
    ),
    (" + six==1.15.0\n - six==1.15.0\n + six==1.16.0", {"six": "1.16.0"}),
    (
        "six==1.15.0\n  Successfully uninstalled six-1.15.0\nSuccessfully installed six-1.16.0",
        {"six": "1.16.0"},
    ),
    (
        "Package Version\n------- -------\nsix     1.16.0\ncart    0.3     /src/cart",
        {"six": "1.16.0"},
    ),
    ("py311 installed: attrs==21.4.0,six==1.16.0", {"attrs": "21.4.0", "six": "1.16.0"}),
    (
        "  - Installing six (1.16.0)\n  • Updating idna (3.3 -> 3.7)",
        {"six": "1.16.0", "idna": "3.7"},
    ),
    ("  c-ares     main/linux-64::c-ares-1.18.1-h7f9_0", {"c-ares": "1.18.1"}),
    ("  openssl    1.1.1o-h166_0 --> 1.1.1p-h166_0", {"openssl": "1.1.1p"}),
    (
        "  + zlib    1.3.2  h25f_3  main   96kB\n  + python  3.12.3  hab0_0  main  32MB",
        {"zlib": "1.3.2", "Python": "3.12.3"},
    ),
    ("# Name   Version   Build  Channel\nnumpy    1.26.4    py311_0    main", {"numpy": "1.26.4"}),
    (
        "platform linux -- Python 3.12.1, pytest-8.0.0, pluggy-1.4.0 -- /py-3.12/python\n"
        "plugins: mock-3.7.0, anyio-4.4.0",
        {
            "Python": "3.12.1",
            "pytest": "8.0.0",
            "pluggy": "1.4.0",
            "pytest-mock": "3.7.0",
            "anyio": "4.4.0",
        },
    ),
    (
        "├── @acme/is@4.6.0\n└─┬ is-odd@3.0.1\n  └── ms@2.1.3 deduped",
        {"@acme/is": "4.6.0", "is-odd": "3.0.1", "ms": "2.1.3"},
    ),
    (
        "npm http fetch GET 200 https://js.example.com/@acme/is/-/is-4.6.0.tgz 3ms",
        {"@acme/is": "4.6.0"},
    ),
    ("devDependencies:\n+ vite 5.1.0 (6.0.0 is available)", {"vite": "5.1.0"}),
    (
        "➤ YN0085: │ + ms@npm:2.1.3, @acme/is@npm:4.6.0, and 3 more.",
        {"ms": "2.1.3", "@acme/is": "4.6.0"},
    ),
    ("Found in cache @ C:\\tools\\node\\20.1.0\\x64\nnode: v20.1.0", {"Node": "20.1.0"}),
    (
        "   Compiling syn v1.0.9\n    Checking syn v2.0.1\n   Compiling cart v0.1.0 (/src/cart)",
        {"syn": "1.0.9 2.0.1"},
    ),
    (
        "  stable-x86_64 updated - rustc 1.80.0 (051478957 2024-07-21) (from rustc 1.79.0 (1 2))",
        {"rustc": "1.80.0"},
    ),
    ("rustc 1.82.0-nightly (6de928dce 2024-08-18)", {"rustc": "1.82.0-nightly 2024-08-18"}),
    (
        "go version go1.22.1 linux/amd64\ngo: downloading example.com/a/b/v2 v2.1.0",
        {"Go": "1.22.1", "example.com/a/b/v2": "2.1.0"},
    ),
    (
        f"[INFO] Downloaded from central: {JARS}/org/yaml/snakeyaml/2.0/snakeyaml-2.0.jar (3 kB)",
        {"org.yaml:snakeyaml": "2.0"},
    ),
    (f"Downloading {JARS}/junit/junit/4.13/junit-4.13.jar to /tmp/1", {"junit:junit": "4.13"}),
    (
        f"Downloaded: {JARS}/io/a/b/1.0-SNAPSHOT/b-1.0-20240102.030405-7.jar",
        {"io.a:b": "1.0-20240102.030405"},
    ),
    ("[INFO] |  \\- org.yaml:snakeyaml:jar:2.0:compile", {"org.yaml:snakeyaml": "2.0"}),
    ("|    +--- org.yaml:snakeyaml:1.33 -> 2.0 (*)", {"org.yaml:snakeyaml": "2.0"}),
    (
        "Java configuration:\n  Distribution: zulu\n  Version: 8.0.332+9\n"
        'openjdk version "1.8.0_332"',
        {"Java": "8.0.332"},
    ),
    (
        "Fetching gem metadata from https://gems.example.com/..\nInstalling rack 3.0.1 (was 2.2.0)",
        {"rack": "3.0.1"},
    ),
    ("-- The CXX compiler identification is GNU 13.3.0", {"GCC": "13.3.0"}),
    ("Setting up libssl3:amd64 (3.0.2-0ubuntu1) ...", {"libssl3": "3.0.2-0ubuntu1"}),
    ("Image: ubuntu-24.04\nVersion: 20250105.1.0", {"runner image": "ubuntu-24.04 20250105.1.0"}),
    (
        f"Digest: {DIGEST}\nStatus: Downloaded newer image for postgres:16",
        {"postgres": "16@0123456789ab"},
    ),
    (f"#5 [1/3] FROM images.example.com/library/alpine:3@{DIGEST}", {"alpine": "3@0123456789ab"}),
    ("#12 3.41 Successfully installed six-1.16.0", {"six": "1.16.0"}),
]

LEFT_OUT = [
    "Successfully installed shop-1.2 Shop_Core-1.2 cart-0.1.dev3+g1a2b3c4",
    "  Building editable for cart (pyproject.toml): started\nSuccessfully installed cart-1.0",
    "  Successfully installed setuptools-70.0.0",
    "Collecting numpy==2.0.0\n  Downloading numpy-2.0.0.tar.gz",
    "Successfully installed six-1.***.0",
    "+ args 2.7.0\nUsing cache 2.0",
    "go: downloading example.com/acme/shop/api v0.1.0",
    f"Downloading from central: {JARS}/org/a/b/2.0/b-2.0.jar",
    f"Downloaded: {JARS}/io/acme/cart/1.0/cart-1.0.jar\n[INFO] --- jar:3.3:jar (jar) @ cart ---",
    f"Digest: {DIGEST}\nSource commit SHA: 1",
    f"Digest: {DIGEST}\nStatus: Downloaded newer image for acme/tests:1a2b3c4d",
    f"Digest: {DIGEST}\nStatus: Downloaded newer image for acme/tests:build-12",
    f"Digest: {DIGEST}\nStatus: Downloaded newer image for images.example.com/acme/shop-ci:latest",
    "".join(f"six==1.{n}\n" for n in range(MAX_VERSIONS + 1)),
]


@pytest.mark.parametrize(("log", "expected"), PRINTED)
def test_what_tools_print(read, log, expected):
    assert read(log) == expected


@pytest.mark.parametrize("log", LEFT_OUT)
def test_what_is_no_part_of_the_environment(read, log):
    assert read(log) == {}


@pytest.mark.parametrize(
    "dress",
    [
        lambda line: f"\ufeff2025-01-05T10:00:00.1234567Z {line}\r\n".encode(),
        lambda line: f"\x1b_bk;t=1736071200000\x07\x1b[32m{line}\x1b[0m\r\r\n".encode(),
        lambda line: gzip.compress(line.encode("utf-16")),
    ],
)
def test_a_services_dressing(read, dress):
    assert read(dress(" + six==1.16.0")) == {"six": "1.16.0"}


def test_a_long_list_is_read_whole(read):
    found = read("Successfully installed " + " ".join(f"part{n}-1.26.4" for n in range(600)))
    assert (len(found), set(found.values())) == (600, {"1.26.4"})


def test_what_is_kept_is_bounded(read):
    assert len(read("".join(f"p{n}==1\n" for n in range(MAX_COMPONENTS + 9)))) == MAX_COMPONENTS


def test_no_secret_is_kept(read):
    token = "ghp" + "_" + "a1B2c3" * 6
    found = read(f"Successfully installed six-1.0 {token}-1.0\nidna==1+{token}")
    assert found == {"six": "1.0"}
