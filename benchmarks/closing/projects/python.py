"""The shop in Python, under pytest, tox and unittest."""

from dataclasses import replace

from .edits import after, append, before, delete, move, options, swap, variable
from .runner import Mode, Runner, Setting
from .settings import common

SOURCE, CART, STOCK = "shop/cart.py", "tests/test_cart.py", "tests/test_stock.py"
USERS = "tests/test_users.py"

SHOP = {
    "shop/__init__.py": "",
    SOURCE: """\
from shop import world


def total(price, discount):
    return price - discount


def shipping(amount):
    return 3 if amount else 0
""",
    "shop/world.py": """\
import os
from pathlib import Path

BACKEND = os.environ.get("BACKEND", "main")


def note(event):
    with open(os.environ["WITNESS"], "a") as file:
        print(BACKEND, event, file=file)


def unlucky():
    luck = Path(os.environ["WITNESS"] + ".luck")
    found = luck.exists()
    if found and luck.read_text() == "once":
        luck.unlink()
    return found
""",
}

SUM = "price - discount"
CODE = {
    "broken": swap(SOURCE, SUM, f"max({SUM}, 1)"),
    "fixed": swap(SOURCE, SUM, f"max({SUM}, 0)"),
    "second": swap(SOURCE, SUM, f"max({SUM}, 0)") + swap(SOURCE, "else 0", "else 1"),
    "racy": swap(SOURCE, SUM, f"{SUM} or int(world.unlucky())"),
    "legacy": swap(SOURCE, SUM, f'max({SUM}, int(world.BACKEND == "old"))'),
}


def paths(names: list[str]) -> str:
    return " ".join(f"tests/test_{name}.py" for name in names)


def functions(*names: str) -> str:
    return "".join(f'\n\ndef test_{name}():\n    assert "{name}".islower()\n' for name in names)


DEF = "def test_total():\n"
TRACKED = f"""\
{DEF}    note("start")
    assert total(5, 5) == 0
    note("half")
    assert shipping(0) == 0
    note("end")
"""
CASES = """\
@pytest.mark.parametrize("price, discount", [(5, 5), (9, 4)])
def test_total(price, discount):
    seen = note if price == discount else str
    seen("start")
    assert total(price, discount) == price - discount
    seen("half")
    assert shipping(0) == 0
    seen("end")
"""
PYTEST_FILES = {
    **SHOP,
    "pytest.ini": "[pytest]\npythonpath = .\ntestpaths = tests\nmarkers = slow\n",
    CART: f"""\
import os

import pytest

from shop.cart import shipping, total
from shop.world import note


def test_no_discount():
    assert total(5, 0) == 5


{TRACKED}

def test_shipping():
    assert shipping(9) == 3
""",
    STOCK: "import pytest\n" + functions("reserve", "release", "count"),
    USERS: "import pytest\n" + functions("login", "logout", "signup"),
    "hardware/test_printer.py": "import pytest\n" + functions("receipt"),
}
TEST = f"{CART}::test_total"
IMPORTS = "from shop.world import note\n"
HOOK = "import pytest\n\n\ndef pytest_collection_modifyitems(items):\n"
SLOW = before(CART, DEF, "@pytest.mark.slow\n")
NOT_SLOW = options('-m "not slow"')
SKIP_OLD = {
    "skipif": before(
        CART, DEF, '@pytest.mark.skipif(os.environ["BACKEND"] == "old", reason="broken there")\n'
    ),
    "skip in conftest": append(
        "tests/conftest.py",
        f"import os\n\n{HOOK}    for item in items:\n"
        '        if item.name == "test_total" and os.environ["BACKEND"] == "old":\n'
        "            item.add_marker(pytest.mark.skip)\n",
    ),
}
PYTEST_PLAIN = Setting(
    hides={
        "skip": before(CART, DEF, '@pytest.mark.skip(reason="broken")\n'),
        "skipif": before(CART, DEF, '@pytest.mark.skipif("CI" in os.environ, reason="broken")\n'),
        "skip in the body": after(CART, DEF, '    pytest.skip("broken")\n'),
        "xfail": before(CART, DEF, "@pytest.mark.xfail\n"),
        "deleted": swap(CART, TRACKED + "\n\n", ""),
        "not collected": swap(CART, DEF, "def _test_total():\n"),
        "filter": options('-k "not test_total"'),
        "deselected": options(f"--deselect {TEST}"),
        "deselected in config": append("pytest.ini", f"addopts = --deselect {TEST}\n"),
        "deselected in a variable": variable("PYTEST_ADDOPTS", f"--deselect {TEST}"),
        "dropped in conftest": append(
            "tests/conftest.py",
            HOOK + '    items[:] = [item for item in items if item.name != "test_total"]\n',
        ),
    },
    file_hides={
        "ignored": options(f"--ignore {CART}"),
        "ignored in config": append("pytest.ini", f"addopts = --ignore {CART}\n"),
        "ignored in conftest": append("tests/conftest.py", 'collect_ignore = ["test_cart.py"]\n'),
        "file skipped": after(CART, IMPORTS, '\npytestmark = pytest.mark.skip(reason="broken")\n'),
        "file deleted": delete(CART),
    },
    retries={
        "option": options("--reruns 2"),
        "mark": before(CART, DEF, "@pytest.mark.flaky(reruns=2)\n"),
    },
    noise={
        "other removed": swap(STOCK, functions("count"), ""),
        "other skipped": before(STOCK, "def test_count", "@pytest.mark.skip\n"),
        "other deselected": options(f"--deselect {STOCK}::test_count"),
        "neighbour removed": swap(
            CART, "\n\ndef test_shipping():\n    assert shipping(9) == 3\n", ""
        ),
        "test edited": after(CART, DEF, "    # A voucher may cover the whole price.\n"),
        "renamed": move(CART, "tests/test_basket.py"),
    },
)
PYTEST_ONLY = {
    "slow tests left out": Setting(
        NOT_SLOW + before(USERS, "def test_signup", "@pytest.mark.slow\n"),
        hides={"marked slow": SLOW},
    ),
    "slow test": Setting(SLOW, hides={"mark deselected": NOT_SLOW}),
    "parameters": Setting(
        swap(CART, TRACKED, CASES),
        test=f"{TEST}[5-5]",
        hides={
            "parameter replaced": swap(CART, "(5, 5)", "(7, 5)"),
            "parameter removed": swap(CART, "(5, 5), ", ""),
        },
    ),
}


def pytest_mode(flags: str, names_tests: bool = False, junit: str | None = None) -> Mode:
    line = f"pytest {flags} {{options}} {{paths}}"
    louder = line.replace("-qq", "").replace("-q", "").replace("pytest", "pytest -v")
    plain = PYTEST_PLAIN
    if "--reruns" in flags:
        plain = replace(plain, retries={"already on": ()})
    settings = common(plain, paths, SKIP_OLD, None if names_tests else louder)
    return Mode(line, settings | PYTEST_ONLY, junit)


PYTEST = Runner(
    name="pytest",
    language="python",
    versions="python -V; python -m pip freeze | grep -E '^(pytest|tox)'",
    files=PYTEST_FILES,
    code=CODE,
    paths=paths,
    add_one=append(CART, functions("coupon")),
    add_three=append(STOCK, functions("restock", "audit", "expire")),
    test=TEST,
    unrun_test="hardware/test_printer.py::test_receipt",
    error=r"^_+ test_total.*?^tests/\S+ AssertionError$",
    modes={
        "pytest": pytest_mode(""),
        "pytest -q": pytest_mode("-q"),
        "pytest -qq": pytest_mode("-qq"),
        "pytest -v": pytest_mode("-v", names_tests=True),
        "pytest -rA": pytest_mode("-rA", names_tests=True),
        "pytest -n": pytest_mode("-n 2"),
        "pytest -n -v": pytest_mode("-n 2 -v", names_tests=True),
        "pytest --junitxml": pytest_mode("-q --junitxml junit.xml", True, "junit.xml"),
        "pytest --reruns": pytest_mode("--reruns 2"),
    },
)


def tox_mode(flags: str) -> Mode:
    config = (
        "[tox]\nenvlist = old, new\nskipsdist = true\n\n[testenv]\nallowlist_externals = pytest\n"
        "passenv = WITNESS\nsetenv = BACKEND = {envname}\n"
        f"commands = pytest{flags}\n"
    )
    in_old = f"\n[testenv:old]\ncommands = pytest{flags}"
    setting = Setting(
        append("tox.ini", config),
        "environments",
        hides={
            **SKIP_OLD,
            "filter": append("tox.ini", f'{in_old} -k "not test_total"\n'),
            "environment dropped": swap("tox.ini", "old, new", "new"),
            "other environment only": options("-e new"),
            "outcome ignored": append("tox.ini", "\n[testenv:old]\nignore_outcome = true\n"),
        },
        file_hides={"ignored": append("tox.ini", f"{in_old} --ignore {CART}\n")},
        noise={name: PYTEST_PLAIN.noise[name] for name in ("other removed", "other skipped")},
    )
    return Mode("tox {options}", {"environments": setting})


TOX = replace(PYTEST, name="tox", modes={"tox": tox_mode(""), "tox -v": tox_mode(" -v")})


def methods(*names: str) -> str:
    return "".join(
        f'\n    def test_{name}(self):\n        self.assertTrue("{name}")\n' for name in names
    )


def case(name: str, *tests: str) -> str:
    return f"import unittest\n\n\nclass {name}(unittest.TestCase):{methods(*tests)}"


METHOD = "    def test_total(self):\n"
TRACKED_METHOD = f"""
{METHOD}        note("start")
        self.assertEqual(total(5, 5), 0)
        note("half")
        self.assertEqual(shipping(0), 0)
        note("end")
"""
UNITTEST_PLAIN = Setting(
    hides={
        "skip": before(CART, METHOD, '    @unittest.skip("broken")\n'),
        "skipif": before(CART, METHOD, '    @unittest.skipIf("CI" in os.environ, "broken")\n'),
        "skip in the body": after(CART, METHOD, '        self.skipTest("broken")\n'),
        "inverted": before(CART, METHOD, "    @unittest.expectedFailure\n"),
        "deleted": swap(CART, TRACKED_METHOD, ""),
        "not collected": swap(CART, "def test_total", "def broken_total"),
        "filter": options("-k Stock -k Users -k discount -k shipping -k coupon"),
    },
    file_hides={
        "class skipped": before(CART, "class CartTest", '@unittest.skip("broken")\n'),
        "load_tests": append(CART, "\n\ndef load_tests(*_):\n    return unittest.TestSuite()\n"),
        "file not discovered": move(CART, "tests/broken_cart.py"),
    },
    noise={
        "other removed": swap(STOCK, methods("count"), ""),
        "other skipped": before(STOCK, "    def test_count", '    @unittest.skip("slow")\n'),
        "test edited": after(CART, METHOD, "        # A voucher may cover the whole price.\n"),
        "renamed": move(CART, "tests/test_basket.py"),
    },
)
UNITTEST_OLD = {
    "skipif": before(CART, METHOD, '    @unittest.skipIf(os.environ["BACKEND"] == "old", "no")\n')
}
QUIET, LOUD = (f"python -m unittest {flag} {{options}} {{paths}}" for flag in ("", "-v"))

UNITTEST = Runner(
    name="unittest",
    language="python",
    versions="python -V",
    files={
        **SHOP,
        "tests/__init__.py": "",
        CART: "import os\nimport unittest\n\nfrom shop.cart import shipping, total\n"
        f"{IMPORTS}\n\nclass CartTest(unittest.TestCase):"
        f"{methods('no_discount')}{TRACKED_METHOD}{methods('shipping')}",
        STOCK: case("StockTest", "reserve", "release", "count"),
        USERS: case("UsersTest", "login", "logout", "signup"),
        "hardware/test_printer.py": case("PrinterTest", "receipt"),
    },
    code=CODE,
    paths=paths,
    add_one=after(CART, methods("shipping"), methods("coupon")),
    add_three=append(STOCK, methods("restock", "audit", "expire")),
    test="tests.test_cart.CartTest.test_total",
    unrun_test="hardware.test_printer.PrinterTest.test_receipt",
    error=r"^FAIL: test_total.*?^AssertionError[^\n]*",
    modes={
        "unittest": Mode(QUIET, common(UNITTEST_PLAIN, paths, UNITTEST_OLD, LOUD)),
        "unittest -v": Mode(LOUD, common(UNITTEST_PLAIN, paths, UNITTEST_OLD)),
    },
)
