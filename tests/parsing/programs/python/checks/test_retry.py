from shop import stock

COUNTS = [1, 9]


def test_second_time():
    stock.load(str(stock.reserve(COUNTS.pop())))


def test_never():
    raise KeyError("sku")
