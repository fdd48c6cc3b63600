from datetime import timedelta

import pytest
from django.utils import timezone

from ingest.models import Article, Source
from portal.editions import actions
from portal.reader.profile.urls import urlpatterns
from profiles import choosing
from profiles.lessons import Signal
from profiles.models import Event, Mark, StoredProfile, User
from profiles.outlook import outlook_of
from profiles.overview import overview_of
from profiles.reading import record
from profiles.roles import Role
from tests.support.site import PASSWORD, make_user
from tests.support.topics import publish_on


@pytest.fixture(autouse=True)
def signed_in(client, reader):
    client.force_login(reader)


@pytest.fixture
def read(reader):
    articles = [publish_on("volcano", number) for number in range(3)]
    for article in articles:
        actions.read(reader, article.pk, 60, 100)
    return articles


def words(keywords):
    return [keyword.word for keyword in keywords]


def test_the_lists_show_words_and_the_reading_that_taught_them(client, reader, read):
    disliked = publish_on("cricket")
    record(reader, [disliked.pk], Signal.LESS)
    liked, _, rest = client.get("/profile/").text.partition("<h2>Less of")
    assert ">eruptions<" in liked
    assert ">erupt<" not in liked
    assert f'<a href="/articles/{read[0].pk}/">{read[0].title}</a>' in liked
    assert ">cricket<" in rest
    assert disliked.title in rest


def test_what_was_learned_and_what_taught_it_survive_pruning(client, reader, read):
    before = outlook_of(reader).taste("en")
    Article.objects.all().delete()
    page = client.get("/profile/").text
    assert not Event.objects.exists()
    assert outlook_of(reader).taste("en").keys() == before.keys()
    assert read[0].title in page
    assert f"/articles/{read[0].pk}/" not in page


def test_the_latest_reads_show_their_time_even_if_it_taught_nothing(client, reader, read):
    record(reader, [publish_on("cricket").pk], Signal.READ, 1.6)
    page = client.get("/profile/").text
    assert page.index(">2 s<") < page.index(">1 min 0 s<")


def test_a_removal_sticks_until_it_is_lifted(client, reader, read):
    client.post("/profile/keywords/", {"remove": "eruptions"})
    record(reader, [publish_on("volcano", 9).pk], Signal.MORE)
    assert "eruptions" not in words(overview_of(reader).positive)
    assert "erupt" not in outlook_of(reader).taste("en") | outlook_of(reader).interests.liked
    client.post("/profile/keywords/", {"restore": "eruptions"})
    assert "eruptions" in words(overview_of(reader).positive)


def test_adding_pinning_and_unpinning(client, reader, read):
    client.post("/profile/", {"words": "Solar  power, <b>comets</b>", "list": "positive"})
    client.post("/profile/", {"words": "lava", "list": "negative"})
    client.post("/profile/keywords/", {"like": "volcano"})
    client.post("/profile/keywords/", {"unpin": "solar power"})
    overview = overview_of(reader)
    assert [each.word for each in overview.positive if each.pinned] == ["<b>comets</b>", "volcano"]
    assert words(overview.positive).count("volcano") == 1
    assert (words(overview.negative), "lava" in words(overview.positive)) == (["lava"], False)
    assert outlook_of(reader).taste("en")["lava"][:2] == (-2, 1)
    assert "<b>comets" not in client.get("/profile/").text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("comets, the", "too common"),
        (" , ", "Type a word"),
        ("x" * 81, "up to 80"),
        (",".join(f"word{number}" for number in range(201)), "up to 200"),
    ],
    ids=["common", "empty", "long", "many"],
)
def test_bad_keywords_are_named_and_nothing_is_half_added(client, reader, typed, cause):
    response = client.post("/profile/", {"words": typed})
    assert response.status_code == 400
    assert cause in response.text
    assert f'value="{typed}"' in response.text
    assert overview_of(reader).positive == []


@pytest.mark.parametrize("kind", ["word", "source", "category"])
def test_a_mute_hides_what_its_preview_showed(client, kind):
    hidden, kept = publish_on("volcano"), publish_on("cricket")
    mute = {
        "kind": kind,
        "value": {"word": "Eruption", "source": hidden.source_id, "category": "Science"}[kind],
    }
    preview = client.get("/profile/mutes/", mute).text
    assert (hidden.title in preview, kept.title in preview) == (True, False)
    assert hidden.title in client.get("/").text
    client.post("/profile/mutes/add/", mute)
    front = client.get("/").text
    assert (hidden.title in front, kept.title in front) == (False, True)
    client.post("/profile/mutes/lift/", {"mute": f"{kind}:{mute['value']}"})
    assert hidden.title in client.get("/").text


def test_a_mute_for_a_week_ends(client, reader, monkeypatch):
    client.post("/profile/mutes/add/", {"kind": "word", "value": "lava", "span": "week"})
    now = timezone.now()
    for days, muted in ((6.9, ["lava"]), (7.1, [])):
        monkeypatch.setattr(timezone, "now", lambda days=days: now + timedelta(days))
        assert outlook_of(reader).muted_words == [each.name for each in overview_of(reader).mutes] == muted


@pytest.mark.parametrize(
    ("kind", "value"),
    [("source", "9" * 30), ("source", "²"), ("category", "x\0"), ("word", ""), ("colour", "red")],
)
def test_a_bad_mute_is_refused(client, kind, value):
    assert client.get("/profile/mutes/", {"kind": kind, "value": value}).status_code == 400
    assert client.post("/profile/mutes/add/", {"kind": kind, "value": value}).status_code == 400


def test_a_feeds_address_is_never_shown(client, reader):
    secret = "https://feeds.example/private?key=s3cret"
    source = Source.objects.create(url=secret, title=secret)
    choosing.mute(reader, "source", source.pk)
    for path in ("mutes/", f"mutes/?kind=source&value={source.pk}", "export/"):
        page = client.get(f"/profile/{path}").text
        assert ("s3cret" in page, f"Source {source.pk}" in page) == (False, True)


def test_the_newcomers_choices_shape_the_page_at_once(client, reader):
    wanted = [publish_on("inflation", hours_ago=20), publish_on("cricket", hours_ago=20)]
    newest = publish_on("volcano")
    client.post("/profile/welcome/", {"category": ["sport"], "words": "mortgage"})
    front = client.get("/").text
    assert all(front.index(article.title) < front.index(newest.title) for article in wanted)
    assert User.objects.get(pk=reader.pk).welcomed


def test_the_newcomer_may_skip_and_a_mistake_loses_nothing(client, reader):
    answer = {"category": ["sport"], "words": "the"}
    refused = client.post("/profile/welcome/", answer)
    assert (refused.status_code, 'value="sport" checked' in refused.text) == (400, True)
    assert not User.objects.get(pk=reader.pk).welcomed
    client.post("/profile/welcome/", answer | {"skip": ""})
    assert User.objects.get(pk=reader.pk).welcomed
    assert outlook_of(reader).choices.categories == []


def test_pausing_and_resuming(client, reader):
    client.post("/profile/pause/")
    assert "Learning is paused" in client.get("/profile/").text
    client.post("/profile/pause/", {"resume": ""})
    assert not outlook_of(reader).choices.paused


@pytest.mark.parametrize(("form", "left"), [({}, ["comets"]), ({"choices": "on"}, [])])
def test_reset_forgets_reading_but_not_marks(client, reader, read, form, left):
    choosing.pin(reader, ["comets"])
    client.post("/profile/reset/", form)
    assert words(overview_of(reader).positive) == left
    assert (outlook_of(reader).maturity, Event.objects.count(), Mark.objects.count()) == ("new", 0, 3)


def test_the_export_has_everything_but_secrets(client, reader, read):
    actions.save(reader, read[0].pk)
    reader.saved_searches.create(name="Ash", query="ash cloud")
    response = client.get("/profile/export/")
    exported = response.json()
    assert exported["settings"]["summary_length"] == reader.summary_length
    assert "volcano" in [each["word"] for each in exported["profile"]["positive"]]
    assert [mark["url"] for mark in exported["marks"] if mark["saved_at"]] == [read[0].url]
    assert [event["dwell"] for event in exported["events"]] == [60, 60, 60, None]
    assert {row["time"][-1] for row in exported["events"]} == {exported["marks"][0]["read_at"][-1]} == {"Z"}
    assert exported["saved_searches"][0]["query"] == "ash cloud"
    assert exported["documents"] == []
    assert reader.password not in response.text


def test_deleting_takes_the_password_and_leaves_nothing(client, read):
    assert client.post("/profile/delete/", {"password": "a guess"}).status_code == 400
    assert client.post("/profile/delete/", {"password": PASSWORD}).url == "/accounts/login/"
    assert [model.objects.count() for model in (User, StoredProfile, Event, Mark)] == [0, 0, 0, 0]


def test_the_last_admin_cannot_leave(client, admin):
    client.force_login(admin)
    assert "only admin" in client.post("/profile/delete/", {"password": PASSWORD}).text
    make_user("heir", Role(admin.role))
    client.post("/profile/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username=admin.username).exists()


def test_no_address_shows_a_readers_profile_to_anyone_else(client, reader, admin, read):
    choosing.mute(reader, "word", "harpsichord")
    paths = [f"/profile/{each.pattern}?user={reader.pk}" for each in urlpatterns]
    client.force_login(admin)
    for path in paths:
        page = client.get(path).text
        assert ("harpsichord" in page, "volcano" in page) == (False, False)
    client.logout()
    assert {client.get(path).status_code for path in paths} == {302}
