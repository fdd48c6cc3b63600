import pytest
from hypothesis import HealthCheck, settings

from portal.limits import forget_limits
from profiles.roles import Role
from tests.support.publisher import Publisher
from tests.support.site import make_user

pytest_plugins = ["tests.support.browser"]

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_itemcollected(item):
    """`-m database` selects what is worth running again on PostgreSQL."""
    uses = set(item.fixturenames)
    if "chromium" not in uses and (uses & {"db", "transactional_db"} or item.get_closest_marker("django_db")):
        item.add_marker("database")


@pytest.fixture(autouse=True)
def fresh_limits():
    forget_limits()


@pytest.fixture
def publisher():
    with Publisher() as server:
        yield server


@pytest.fixture
def reader(db):
    return make_user("reader")


@pytest.fixture
def editor(db):
    return make_user("editor", Role.EDITOR)


@pytest.fixture
def admin(db):
    return make_user("admin", Role.ADMIN)
