import pytest

from bot.model import Project
from bot.parsing.issue import parse_issue
from bot.rules import default_rules

SHOP = Project(packages=frozenset({"shop"}), full_name="acme/shop")


@pytest.fixture(scope="session")
def read():
    def read(body="", title="", project=SHOP):
        return parse_issue(title, body, default_rules(), project)

    return read


@pytest.fixture(scope="session")
def form():
    """An issue form's body, as GitHub writes it."""

    def form(test="_No response_", description="_No response_", history="_No response_", flaky=" "):
        return (
            f"### Name of failing test\n\n{test}\n\n"
            f"### Basic information\n\n- [{flaky}] Flaky test\n- [x] Can reproduce locally\n\n"
            f"### 🧪 Describe the failing test\n\n{description}\n\n"
            f"### 📝 History of failing test\n\n{history}\n\n### CC List.\n\n_No response_"
        )

    return form
