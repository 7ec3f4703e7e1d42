import pytest
from shop import stock


@pytest.fixture
def till():
    raise OSError("till is locked")


@pytest.fixture
def receipt():
    yield
    raise OSError("printer is jammed")


def test_passes():
    print("some output")


@pytest.mark.parametrize("count", [1, 4], ids=["a - b PASSED", "x [y] - z"])
def test_reserve(count):
    stock.reserve(count)


class TestCart:
    def test_total(self):
        assert stock.reserve(2) == 3

    def test_checkout(self):
        stock.checkout()


def test_setup(till):
    pass


def test_teardown(receipt):
    pass


@pytest.mark.skip(reason="not today")
def test_skipped():
    pass


@pytest.mark.xfail(reason="known")
def test_known():
    stock.load("{")
