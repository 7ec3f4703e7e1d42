import unittest

from shop import stock


class Stock(unittest.TestCase):
    def test_passes(self):
        pass

    def test_documented(self):
        """One can be reserved."""

    def test_chatty(self):
        print("\nworking", flush=True)

    def test_total(self):
        print("\nok", flush=True)
        self.assertEqual(stock.reserve(2), 3)

    def test_checkout(self):
        stock.checkout()

    def test_each(self):
        for count in (4, 1):
            with self.subTest(count=count):
                stock.reserve(count)

    @unittest.skip("not today")
    def test_skipped(self):
        pass

    @unittest.expectedFailure
    def test_known(self):
        stock.load("{")


class Till(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise OSError("till is locked")

    def test_opens(self):
        pass
