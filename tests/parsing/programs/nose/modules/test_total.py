import unittest


class CartTest(unittest.TestCase):
    def test_total(self):
        self.assertEqual(1 + 2, 4)
