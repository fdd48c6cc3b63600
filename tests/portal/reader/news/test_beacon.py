import json
import time

import pytest

from portal.reader.news.beacon import view_ticket
from profiles.marks import marked
from profiles.models import Event
from tests.support.news import FERRY
from tests.support.site import make_user, publish


@pytest.fixture
def article(client, reader):
    client.force_login(reader)
    return publish(*FERRY)


def send(client, **report):
    return client.post("/beacon/", {"report": json.dumps(report)})


def ticket(user, article, age=100):
    with pytest.MonkeyPatch.context() as patch:
        served = time.time() - age
        patch.setattr(time, "time", lambda: served)
        return view_ticket(user, article.pk, article.pk)


def test_showing_or_prefetching_a_page_records_nothing(client, reader, article):
    assert client.get("/").status_code == client.get(f"/articles/{article.pk}/").status_code == 200
    assert not Event.objects.exists()
    assert not marked(reader, "read").exists()


def test_repeats_and_reloads_are_one_read(client, reader, article):
    first, reloaded = ticket(reader, article), ticket(reader, article, age=50)
    for view, dwell in [(first, 10), (first, 20), (first, 20), (reloaded, 3)]:
        assert send(client, ticket=view, dwell=dwell, scroll=80).status_code == 204
    assert list(Event.objects.values_list("kind", "dwell")) == [("read", 20)]
    assert marked(reader, "read").count() == 1


@pytest.mark.parametrize(
    "forged", [{"dwell": 500}, {"dwell": -1}, {"dwell": "9"}, {"scroll": 101}, {"ticket": "x"}]
)
def test_a_forged_value_is_refused(client, reader, article, forged):
    assert send(client, **{"ticket": ticket(reader, article), "dwell": 5} | forged).status_code == 400
    assert not Event.objects.exists()


def test_another_readers_ticket_is_refused(client, article):
    assert send(client, ticket=ticket(make_user("other"), article), dwell=5).status_code == 400


def test_skips_and_visits_are_recorded(client, article):
    send(client, passed=[article.pk, 10**9])
    assert list(Event.objects.values_list("kind", flat=True)) == ["skip"]
    send(client, visited=article.pk)
    assert Event.objects.filter(kind="visit").exists()


def test_the_browsers_time_zone_never_overrides_a_chosen_one(client, reader, article):
    for zone in ("Mars/Olympus", "Asia/Tokyo", "Europe/Oslo"):
        send(client, zone=zone)
    reader.refresh_from_db()
    assert reader.time_zone == "Asia/Tokyo"
