import unittest

from shop import stock


def test_counts(subtests):
    for count in (1, 4):
        with subtests.test("stock", count=count):
            stock.reserve(count)


def test_fine(subtests):
    with subtests.test(count=1):
        pass


class Counts(unittest.TestCase):
    def test_each(self):
        for count in (4, 1):
            with self.subTest(count=count):
                stock.reserve(count)
