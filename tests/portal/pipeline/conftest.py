import pytest

from tests.support.deployment import Deployment
from tests.support.servers import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def site(tmp_path):
    with Deployment(tmp_path / "site") as deployment:
        yield deployment
