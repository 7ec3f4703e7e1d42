"""Each function ends in another shape of traceback."""

import concurrent.futures
import logging
import sys

from shop import stock


def chained():
    stock.checkout()


def group():
    errors = []
    for task in (stock.checkout, lambda: stock.load("{")):
        try:
            task()
        except Exception as error:
            errors.append(error)
    raise ExceptionGroup("tasks", [errors[0], ExceptionGroup("inner", errors[1:])])


def logging_error():
    logging.error("%d left", "some")
    stock.reserve(4)


def remote():
    with concurrent.futures.ProcessPoolExecutor(1) as pool:
        pool.submit(stock.reserve, 4).result()


def fallback():
    try:
        {}["cached"]
    except KeyError:
        stock.reserve(4)


def recursion():
    recursion()


def crash():
    stock.crash()


def boxed():
    import rich.traceback

    rich.traceback.install(width=120)
    stock.checkout()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
