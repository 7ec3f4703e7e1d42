def total(prices):
    """
    >>> total([1, 2])
    4
    """
    return sum(prices)


def first(items):
    """
    >>> first([])
    1
    """
    return items[0]
