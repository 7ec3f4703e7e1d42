from dataclasses import replace

import pytest

from bot.history.model.signature import mask, signature
from bot.model import Cause, Frame

SITE = Frame("shop/cart.py", 7, "total", in_project=True)
CAUSE = Cause("ValueError", "no price for 3 items", (SITE,))


def test_the_stored_form_does_not_drift():
    """If this fails, raise SIGNATURE_VERSION so that stored signatures are computed again."""
    assert signature(CAUSE) == "v2:06973348942e08ef"


@pytest.mark.parametrize(
    "change",
    [
        {"type": "builtins.ValueError"},
        {"message": "no price for 12 items."},
        {"frames": (replace(SITE, line=99, file="src/shop/cart.py"),)},
        {"frames": (Frame("tests/test_a.py", 1, "test_a", True), SITE, Frame("json/x.py", 1, "f"))},
    ],
)
def test_the_same_failure(change):
    assert signature(replace(CAUSE, **change)) == signature(CAUSE)


@pytest.mark.parametrize(
    "change",
    [
        {"type": "KeyError"},
        {"message": "no tax for 3 items"},
        {"frames": (replace(SITE, function="tax"),)},
        {"frames": (replace(SITE, file="admin/cart.py"),)},
        {"frames": ()},
    ],
)
def test_another_failure(change):
    assert signature(replace(CAUSE, **change)) != signature(CAUSE)


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("<Cart object at {}> is closed", "0x7f3a2c", "0x10ab99f0"),
        ("tried to allocate {}", "116.00 MiB", "2 GiB"),
        ("{} died", "worker pid=12 on rank0", "worker pid=9876 on rank3"),
        ("request {} was lost", "0196f626-d4d6-4af6-b10f-da8c3145ddfc", "5f2a9c1e77b0"),
        ("expired at {}", "2026-01-02T03:04:05Z", "2025-12-31 23:59:59"),
        ("cannot reach {}", "127.0.0.1:8000", "10.0.0.7:51234"),
        ("cannot open {}/shop/prices.json", "/opt/venv/lib/site-packages", "C:\\work\\checkout"),
        ("cannot lock {}", "/tmp/tmpk2x9_a1b", "/tmp/pytest-of-ci/pytest-3/test_a0"),
        ("shape {} is wrong", "[1, 2]", "[8, 16, 32]"),
        ("{} gave up", "test_total[de-1]", "test_total[fr-2]"),
        ("cannot fetch https://example.com/a{}", "?token=1", ""),
        ("no attribute 'size'{}", ". Did you mean: 'sized'?", ""),
        ("no price{}", "\nTry again later.", ""),
    ],
)
def test_what_varies_between_runs_is_masked(template, one, other):
    assert mask(template.format(one)) == mask(template.format(other))


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("No module named {}", "'yaml'", "'toml'"),
        ("No module named {}", "'h2'", "'h11'"),
        ("unsupported dtype {}", "float16", "float32"),
        ("{} Client Error", "403", "404"),
        ("[Errno {}] failed", "2", "13"),
        ("exit code {}", "1", "139"),
        ("cannot open /etc/shop/{}", "prices.json", "taxes.json"),
        ("1 validation error for Order\n  {}", "no price", "no address"),
    ],
)
def test_what_tells_failures_apart_is_kept(template, one, other):
    assert mask(template.format(one)) != mask(template.format(other))
