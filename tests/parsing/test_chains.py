import pytest

from tests.parsing.logs import errors, read, traceback


def thrown(text):
    return read(
        f"shop.CartTest > total FAILED\n    {text}\n        at shop.Cart.sum(Cart.java:9)\n"
    )


@pytest.mark.parametrize(
    ("text", "root"),
    [
        ("java.util.concurrent.ExecutionException: java.io.EOFException", "EOFException"),
        ("java.lang.RuntimeException: shop.api.Cart$FullException: 9", "FullException: 9"),
        ("java.lang.AssertionError: java.io.IOException: closed", "IOException: closed"),
        (
            "java.util.concurrent.CompletionException: org.junit.ComparisonFailure: expected:<1>",
            "ComparisonFailure: expected:<1>",
        ),
        (
            "shop.BeanException: no bean; nested exception is java.io.IOException: closed",
            "IOException: closed",
        ),
        ("java.lang.RuntimeException: gave up: java.io.IOException: closed", "IOException: closed"),
        (
            "org.opentest4j.MultipleFailuresError: Multiple Failures (2 failures)\n"
            "    \torg.opentest4j.AssertionFailedError: too much",
            "AssertionFailedError: too much",
        ),
        ("java.lang.AssertionError: \n    too much", "AssertionError: too much"),
        (
            "java.lang.ClassNotFoundException: shop.api.FullException",
            "ClassNotFoundException: shop.api.FullException",
        ),
        (
            "java.lang.AssertionError: Expected exception: java.io.IOException",
            "AssertionError: Expected exception: java.io.IOException",
        ),
    ],
)
def test_the_error_inside_a_jvm_message(text, root):
    assert errors(thrown(text)) == [root]


@pytest.mark.parametrize(
    ("text", "root"),
    [
        ("Exception: ValueError('only 3 left')", "ValueError: only 3 left"),
        ("RuntimeError: ValueError('only 3 left',)", "ValueError: only 3 left"),
        ("RetryError: RetryError[<Future at 0x7f state=finished raised KeyError>]", "KeyError"),
        ("Exception: gave up: try 3: TimeoutError: no answer", "TimeoutError: no answer"),
        ("AssertionError: ValueError('a') != None", "AssertionError: ValueError('a') != None"),
        ("OSError: cannot read: KeyError: 7", "OSError: cannot read: KeyError: 7"),
    ],
)
def test_the_error_inside_a_python_message(text, root):
    assert errors(read(traceback(text))) == [root]


def test_a_carrier_with_nothing_inside_is_a_wrapper():
    assert thrown("java.lang.reflect.InvocationTargetException").causes[0].wrapper
