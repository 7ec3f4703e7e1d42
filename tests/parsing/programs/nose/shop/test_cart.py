from shop import cart


def test_empty():
    assert cart.total([]) == 0


def test_total():
    assert cart.total([1, 2]) == 4, "the total is 3"


def test_odd():
    for price in (1, 2):
        yield check_odd, price


def check_odd(price):
    assert price % 2, "an even price"


class TestFirst:
    def test_first(self):
        cart.first([])
