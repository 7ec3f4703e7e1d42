from twisted.trial import unittest


class StockTest(unittest.TestCase):
    def test_counted(self):
        self.assertEqual(1, 1)

    def test_positive(self):
        self.assertTrue(-1 > 0)

    def test_first(self):
        [].pop()
