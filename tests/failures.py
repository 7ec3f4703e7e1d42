"""Made-up failures for tests and benchmarks that care about the machinery, not about parsing."""

from bot.sandbox import failed, passed

MARKER = "<!-- ci-sheriff:triage -->"
FILES = {
    "shop/__init__.py": "",
    "shop/cart.py": "",
    "tests/test_cart.py": "def test_total(): ...\n",
}


def log_of(name="total"):
    """pytest's output for a failure whose test, error and crash site all carry this name."""
    return f"""\
tests/test_cart.py::test_{name} FAILED [100%]

=================================== FAILURES ===================================
__________________________________ test_{name} __________________________________
Traceback (most recent call last):
  File "tests/test_cart.py", line 9, in test_{name}
    cart.{name}()
  File "shop/cart.py", line 21, in {name}
    raise {name.title()}Error("the {name} is wrong")
{name.title()}Error: the {name} is wrong
=========================== short test summary info ============================
FAILED tests/test_cart.py::test_{name} - {name.title()}Error: the {name} is wrong
============================== 1 failed in 0.02s ===============================
"""


def name_of(number):
    """Digits would be masked out of a signature."""
    return "case" + "".join("ghijklmnop"[int(digit)] for digit in str(number))


def report(repo, name="total", *, labels=("ci-failure",), link=""):
    body = f"{link}\n\n```\n{log_of(name)}```\n"
    return repo.open_issue(f"test_{name} fails", body, labels=labels)


def break_main(repo, *names):
    """A commit on which the tests fail. Returns the job."""
    repo.commit("Break the cart", {"shop/cart.py": f"# {len(repo.commits)}\n"})
    return repo.run({"tests": failed("".join(map(log_of, names or ["total"])))}).job("tests")


def pass_on_main(repo, *names, times=2):
    log = "".join(f"tests/test_cart.py::test_{n} PASSED [100%]\n" for n in names or ["total"])
    for _ in range(times):
        repo.commit()
        repo.run({"tests": passed(f"{log}===== {len(names) or 1} passed in 0.01s =====\n")})


def triage_comments(issue):
    return [comment for comment in issue.bot_comments if comment.body.startswith(MARKER)]


def is_triaged(issue):
    """It has exactly one triage comment, and that one names its own error."""
    name = issue.title.split()[0].removeprefix("test_")
    return [f"the {name} is wrong" in each.body for each in triage_comments(issue)] == [True]
