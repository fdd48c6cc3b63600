import pytest

from tests.support.deployment import Deployment
from tests.support.servers import Postgres
from tests.support.stored_site import make_small_site


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def site(tmp_path):
    with Deployment(tmp_path / "site") as deployment:
        yield deployment


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    return make_small_site(tmp_path_factory.mktemp("small"))


@pytest.fixture
def used_site(site, small_site):
    site.begin_with(small_site)
    return site
