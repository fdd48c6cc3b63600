import pytest

from ingest.models import Source
from portal.editions.tuning import in_force
from tests.support.news import FERRY
from tests.support.site import publish

FORM = {"k1": 1, "k2": 1, "a": 1, "b": 2, "method": "nutgraf", "based_on": 0, "save": ""}


@pytest.fixture
def client(client, admin):
    client.force_login(admin)
    return client


@pytest.mark.parametrize(
    "wrong", [{"b": 0.5}, {"a": 11}, {"k1": 0}, {"k2": "nan"}, {"method": "magic"}, {"based_on": 7}]
)
def test_wrong_weights_are_explained_and_not_saved(client, wrong):
    assert 'role="alert"' in client.post("/desk/weights/", FORM | wrong).text
    assert in_force().version == 0


def test_a_preset_fills_the_form_without_javascript_and_saves_nothing(client):
    form = {name: value for name, value in FORM.items() if name != "save"}
    reply = client.post("/desk/weights/", form | {"preset": "Neither category nor reader"})
    assert (reply.context["form"].tuning.weights.b, in_force().version) == (0, 0)


def test_the_status_page_names_failing_sources_and_silent_workers(client):
    publish(*FERRY)
    Source.objects.update(failures=2, error="The server answered 500.")
    page = client.get("/desk/status/").text
    assert "The server answered 500." in page
    assert "No worker has run yet" in page
