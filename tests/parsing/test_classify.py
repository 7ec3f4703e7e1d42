import pytest

from bot.parsing.classify import bare_cause
from bot.rules import default_rules


def classified(text):
    kind, _, message = text.partition(": ")
    typed = kind.endswith(("Error", "Exception")) and " " not in kind
    return bare_cause(kind if typed else None, message if typed else text, default_rules())


@pytest.mark.parametrize(
    ("text", "category", "generic"),
    [
        ("OutOfMemoryError: Java heap space", "oom", True),
        ("RuntimeError: CUDA error: an illegal memory access was encountered", "gpu", False),
        ("OSError: [Errno 28] No space left on device", "infrastructure", True),
        ("AssertionError: expected 'timed out' to equal 'ok'", "assertion", True),
        ("Total() = 3, want 4", "assertion", True),
        ("sum: expected:<4> but was:<3>", "assertion", True),
        ("Error: expect(received).toBe(expected)", "assertion", True),
        ("TypeError: f() got 3 arguments, expected 2", "other", False),
        ("ArgumentException: no such currency", "other", False),
        ("UnknownHostException: example.com", "network", True),
        ("Error: connect ECONNREFUSED 127.0.0.1:80", "connection", True),
        ("TestTimedOutException: test took too long", "timeout", True),
        ("ModuleNotFoundError: No module named 'ledger'", "import", False),
        ("ERESOLVE unable to resolve dependency tree", "install", False),
        ("error: no matching function for call to 'f()'", "compile", False),
        ("fatal error: concurrent map writes", "crash", False),
        ("called `Option::unwrap()` on a `None` value", "other", True),
        ("NullPointerException: ", "other", True),
    ],
)
def test_categories(text, category, generic):
    cause = classified(text)
    assert (cause.category, cause.generic, cause.wrapper) == (category, generic, False)


@pytest.mark.parametrize(
    ("text", "wrapper"),
    [
        ("Process completed with exit code 1.", True),
        ("Exited with status 139", True),
        ("make[2]: *** [all] Error 2", True),
        ("There were failing tests. See the report at: x", True),
        ("error: test failed, to rerun pass `--lib`", True),
        ("RuntimeError: cart/test_total 1/1 failed!", True),
        ("RuntimeException: payment failed", False),
        ("AssertionError: assertion failed", False),
    ],
)
def test_wrappers(text, wrapper):
    assert classified(text).wrapper is wrapper
