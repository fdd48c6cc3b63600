import pytest

from ingest.models import Article, Source, Stage
from portal.editions.experiments.running import arms_of
from portal.editions.tuning import Tuning, in_force, set_tuning
from profiles.models import User
from summarizer import Weights
from tests.support.news import FERRY, publish_sample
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


def test_the_sentences_left_out_can_be_had_without_javascript(client):
    publish_sample("tidal-lagoon.courier")
    form = {name: value for name, value in FORM.items() if name != "save"}
    assert "Sentences left out" not in client.post("/desk/weights/", form).text
    assert "Sentences left out" in client.post("/desk/weights/", form | {"left_out": "on"}).text


def test_a_story_that_no_database_could_hold_is_not_looked_for(client):
    assert 'role="alert"' in client.post("/desk/weights/preview/", FORM | {"story": 10**30}).text


def test_the_status_page_names_failing_sources_and_silent_workers(client):
    publish(*FERRY)
    Source.objects.update(failures=2, error="The server answered 500.")
    page = client.get("/desk/status/").text
    assert "The server answered 500." in page
    assert "No worker has run yet" in page


def test_articles_that_were_set_aside_can_be_tried_again(client):
    publish(*FERRY)
    Article.objects.update(stage=Stage.SET_ASIDE, error="It broke the extractor.")
    assert "Try it again" in client.get("/desk/status/").text
    assert "try 1 article again" in client.post("/desk/status/retry/", follow=True).text
    assert Article.objects.get().stage == Stage.FETCH


def test_saving_twice_makes_one_version_and_blames_nobody(client):
    for _ in range(2):
        page = client.post("/desk/weights/", FORM, follow=True).text
    assert ("Another admin" in page, in_force().version) == (False, 1)


@pytest.mark.parametrize("based_on", ["0", "", "9" * 5000], ids=["stale", "empty", "huge"])
def test_a_rollback_from_a_stale_page_leads_back_to_the_history(client, based_on):
    client.post("/desk/weights/", FORM)
    reply = client.post("/desk/weights/0/restore/", {"based_on": based_on}, follow=True)
    assert (reply.status_code, "Another admin" in reply.text, in_force().version) == (200, True, 1)


def test_a_third_arm_needs_only_what_differs(client):
    set_tuning(Tuning(Weights(k2=3), "paper"), User.objects.get(), based_on=0)
    arms = {f"form-{arm}-method": "paper" for arm in range(4)}
    arms |= {"form-TOTAL_FORMS": 4, "form-INITIAL_FORMS": 2, "form-1-b": 4, "form-2-b": 0}
    client.post("/desk/experiments/new/", arms | {"name": "Three", "goal": "useful"})
    weights = [arm.weights for arm in arms_of(in_force().experiment)]
    assert weights == [Weights(k2=3), Weights(k2=3, b=4), Weights(k2=3, b=0)]
