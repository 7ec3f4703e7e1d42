"""In these stories there is no App and no server: to settle is to make one pass."""

import pytest

from tests.stories.serverless.passes import Passes


@pytest.fixture
def repo(sandbox):
    return sandbox.repo(files={"shop/__init__.py": "", "README.md": "A shop.\n"}, install=False)


@pytest.fixture
def passes(request, sandbox, repo, tmp_path, errors):
    yield Passes(sandbox, repo, tmp_path, **getattr(request, "param", {}))
    sandbox.wire.faults.clear()


@pytest.fixture
def settle(passes, errors):
    async def settle():
        await passes.run()
        errors.check()

    return settle
