import pytest

from tests.contract.openapi import SERVERS, load
from tests.contract.tour import take_tour


@pytest.fixture(scope="session")
async def tour(tmp_path_factory):
    return await take_tour(tmp_path_factory.mktemp("tour") / "download")


@pytest.fixture(params=SERVERS)
def rest(request):
    return load("rest", request.param)


@pytest.fixture(params=SERVERS)
def hooks(request):
    return load("webhooks", request.param)
