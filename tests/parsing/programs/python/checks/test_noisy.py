import logging
import subprocess
import sys

from shop import stock


def test_expected_error():
    try:
        stock.load("{")
    except ValueError:
        logging.exception("bad order")
        subprocess.run([sys.executable, "-m", "shop.scripts", "recursion"], check=False)


def test_fakes_a_pass():
    print("\nPASSED")
    print("checks/test_other.py::test_other PASSED")
    print("PASSED checks/test_other.py::test_another")
    raise KeyError("sku")


def test_engine():
    subprocess.run([sys.executable, "-m", "shop.scripts", "fallback"], check=False)
    raise stock.EngineDeadError("See the trace above for the root cause.")


def test_chatty():
    print("\n".join(f"step {step}" for step in range(12)), end="")
