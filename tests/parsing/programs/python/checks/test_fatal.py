import time

from shop import scripts, stock


def test_before():
    pass


def test_crash():
    stock.crash()


def test_hang():
    time.sleep(30)


def test_group():
    scripts.group()
