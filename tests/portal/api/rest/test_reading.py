import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from stories.editing import merge_stories
from summarizer.methods import METHODS
from tests.support.api import Program, story_of
from tests.support.news import CHEESE, COMET, FERRY, publish_unrelated
from tests.support.site import publish


@pytest.fixture
def api(reader):
    return Program(reader)


def titles(page):
    return [item["title"] for item in page["items"]]


def test_the_front_page_has_its_fixed_shape_and_the_pages_summary(api, client, reader):
    article = publish(*COMET, category="science")
    api("PATCH", "me", {"summary_length": 20})
    [story] = api("GET", "stories")["items"]
    assert (story["id"], story["title"], story["category"]) == (story_of(article), COMET[0], "science")
    assert story["articles"][0].items() >= {"id": article.pk, "title": COMET[0], "url": article.url}.items()
    assert 0 < len(story["summary"].split()) <= 20
    client.force_login(reader)
    text = api("GET", f"articles/{article.pk}")["text"]
    for sentence in story["sentences"]:
        assert text[sentence["start"] : sentence["end"]] == sentence["text"]
        assert sentence["text"] in client.get("/").text
    assert titles(api("GET", "stories", category="Science")) == [COMET[0]]
    assert titles(api("GET", "stories", category="sport")) == []


def test_paging_gives_everything_once(api):
    articles = publish_unrelated(5)
    stories = sorted(map(story_of, articles))
    assert sorted(story["id"] for story in api.all_of("stories", limit=2)) == stories
    assert [each["id"] for each in api.all_of("articles", limit=2)] == [each.pk for each in articles[::-1]]
    assert api("POST", "mark-all-read", {"up_to": articles[3].pk}) == {"stories": 4}
    assert sorted(story["id"] for story in api.all_of("shelves/read", limit=3)) == stories[:4]


def test_a_merged_story_answers_as_the_one_it_joined(api):
    first, second = story_of(publish(*FERRY)), story_of(publish(*COMET))
    merge_stories([first, second])
    story = api("GET", f"stories/{second}")
    assert (story["id"], len(story["timeline"])) == (first, 2)
    assert len(story["longer"]) >= len(story["sentences"]) > 0
    assert story["reasons"]


def test_search_reaches_the_archive(api):
    publish(*CHEESE, hours_ago=500)
    publish(*FERRY)
    assert titles(api("GET", "search", q="goats")) == [CHEESE[0]]


@pytest.mark.parametrize("mark", ["read", "saved", "followed"])
def test_a_mark_is_set_and_cleared_and_only_saving_teaches(api, reader, mark):
    story = story_of(publish(*FERRY))
    api("PUT", f"stories/{story}/{mark}")
    assert [each[mark] for each in api("GET", f"shelves/{mark}")["items"]] == [True]
    assert reader.events.exists() == (mark == "saved")
    api("DELETE", f"stories/{story}/{mark}")
    assert api("GET", f"shelves/{mark}")["items"] == []
    assert not reader.events.exists()


def test_events_teach_once_and_a_verdict_is_undone(api):
    ferry, comet = publish(*FERRY), publish(*COMET)
    events = [
        {"article": comet.pk, "kind": "read", "dwell": 90, "scroll": 100},
        {"article": ferry.pk, "kind": "less"},
        {"article": 10**9, "kind": "skip"},
    ]
    assert api("POST", "events", {"events": events}) == {"unknown": [10**9]}
    profile = api("GET", "profile")
    assert "comet" in [each["word"].lower() for each in profile["positive"]]
    assert "ferry" in [each["word"].lower() for each in profile["negative"]]
    assert titles(api("GET", "stories")) == []
    api("POST", "events", {"events": events})
    assert api("GET", "profile") == profile
    api("DELETE", f"events/{ferry.pk}/less")
    assert (api("GET", "profile")["negative"], titles(api("GET", "stories"))) == ([], [FERRY[0]])


def test_a_change_to_the_profile_is_made_whole_or_not_at_all(api):
    assert api.call("PATCH", "profile", {"paused": True, "like": ["comets", "the"]}).status_code == 400
    assert (api("GET", "profile")["paused"], api("GET", "profile")["positive"]) == (False, [])
    profile = api("PATCH", "profile", {"like": ["comets"], "dislike": ["ferries"], "remove": ["cheese"]})
    words = [[each["word"] for each in profile[side]] for side in ("positive", "negative")]
    assert (words, profile["removed"]) == ([["comets"], ["ferries"]], ["cheese"])
    assert api("POST", "profile/reset", {"keep_choices": False})["positive"] == []


@pytest.mark.parametrize("spelt", [int, str])
def test_a_mute_hides_a_story_until_it_is_lifted(api, spelt):
    source = spelt(publish(*FERRY).source_id)
    api("POST", "profile/mutes", {"kind": "source", "value": source})
    assert titles(api("GET", "stories")) == []
    api("DELETE", "profile/mutes", kind="source", value=source)
    assert titles(api("GET", "stories")) == [FERRY[0]]


@pytest.mark.parametrize("method", [name for name in METHODS if name != "csis"])
def test_posted_texts_are_summarised_by_any_method(api, method):
    documents = [{"title": title, "text": text} for title, text in (FERRY, COMET)]
    answer = api("POST", "summaries", {"documents": documents, "method": method, "length": 50})
    assert 0 < len(answer["summary"].split()) <= 50
    for each in answer["sentences"]:
        assert documents[each["document"]]["text"][each["start"] : each["end"]] == each["text"].rstrip("…")


def test_files_are_summarised_within_the_limit_that_the_page_has(api):
    def send(name):
        file = SimpleUploadedFile(name, f"# {COMET[0]}\n\n{COMET[1]}".encode())
        return api.client.post("/api/v1/summaries/files", {"files": file, "length": 1, "unit": "sentences"})

    answer = send("comet.md").json()
    assert answer["documents"][0]["title"] == COMET[0]
    assert [each["text"] in COMET[1] for each in answer["sentences"]] == [True]
    assert "comet.exe" in send("comet.exe").json()["message"]
    last = [send("comet.exe") for _ in range(9)][-1]
    assert (last.status_code, last.json()["error"], int(last["Retry-After"]) > 0) == (429, "too_often", True)


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "said"),
    [
        ("GET", "stories/", None, 404, "no such call"),
        ("GET", "stories/12345", None, 404, "no story 12345"),
        ("GET", f"articles/{10**30}", None, 400, "article_id"),
        ("GET", "stories?cursor=lost", None, 400, "not a page"),
        ("GET", "articles?cursor=-1", None, 400, "not a page"),
        ("GET", "stories?category=knitting", None, 400, "Choose from"),
        ("DELETE", "stories", None, 405, "only GET"),
        ("POST", "events", "{", 400, "cannot be read"),
        ("POST", "events", "[" * 100_000, 400, "cannot be read"),
        ("POST", "events", {"events": [{"article": 1, "kind": "like"}]}, 400, "events.0.kind"),
        ("PATCH", "me", {"summary_lenght": 20}, 400, "summary_lenght"),
        ("PATCH", "me", {"summary_unit": "characters", "summary_length": 20}, 400, "60 to 3,000"),
        ("PATCH", "me", {"time_zone": "Mars"}, 400, "not a time zone"),
        ("POST", "summaries", {"documents": [{"text": "\ud800"}]}, 400, "cannot be read"),
        ("POST", "summaries", {"documents": [{"text": " "}]}, 400, "no text"),
        ("POST", "summaries", {"documents": [{"text": "Hi."}], "method": "magic"}, 400, "no method"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_has_one_shape_and_names_its_cause(api, method, path, body, status, said):
    path, _, query = path.partition("?")
    reply = api.call(method, path, body, **dict([query.split("=")] if query else []))
    assert (reply.status_code, sorted(reply.json())) == (status, ["error", "message"])
    assert said in reply.json()["message"]


def test_a_failure_is_logged_and_not_shown(api, monkeypatch, caplog):
    monkeypatch.setattr("portal.api.rest.stories.front_page", lambda *_: 1 / 0)
    reply = api.call("GET", "stories")
    assert (reply.status_code, reply.json()["error"]) == (500, "server_error")
    assert "division" in caplog.text
    assert "division" not in reply.text


def test_a_body_may_begin_with_a_byte_order_mark(api):
    assert api("PATCH", "me", '{"summary_length": 40}'.encode("utf-8-sig"))["summary_length"] == 40


def test_a_call_without_its_body_says_what_to_send(api):
    reply = api.call("POST", "mark-all-read", b"")
    assert (reply.status_code, "only {}" in reply.json()["message"]) == (400, True)
