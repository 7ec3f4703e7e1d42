import sys
import unittest


class StockTest(unittest.TestCase):
    def test_stock(self):
        self.assertFalse("--worker-args" in sys.argv)
