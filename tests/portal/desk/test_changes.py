import pytest

from portal.desk.changes import Conflict, latest_change, undo
from portal.desk.models import Change
from profiles.roles import Role
from summarizer.errors import Refusal
from tests.support.categories import decide, keywords_of
from tests.support.site import make_user


@pytest.fixture
def colleague(db):
    return make_user("colleague", Role.EDITOR)


def weight(stem):
    return keywords_of("sport").row(stem).weight


def reweight(editor, to, stems=("coach",), seen=None):
    return decide(editor, keywords_of("sport").reweight(stems, to), seen)


def test_a_change_is_undone_and_redone_but_never_undone_twice(editor, colleague):
    change = reweight(editor, 5)
    undoing = undo(colleague, change).change
    assert (weight("coach"), undoing.description) == (60, "Undid: Reweighted “coach” in sport at 5")
    with pytest.raises(Conflict, match="already undone by colleague"):
        undo(editor, change)
    assert undo(editor, undoing).change.description.startswith("Redid: ")
    assert weight("coach") == 5


def test_an_editor_cannot_overwrite_what_they_have_not_seen(editor, colleague):
    seen = latest_change()
    reweight(colleague, 5)
    with pytest.raises(Conflict, match="colleague changed this after you opened the page"):
        reweight(editor, 9, ["match", "coach"], seen)
    assert (weight("match"), weight("coach"), Change.objects.count()) == (60, 5, 1)
    reweight(editor, 8, ["match"], seen)
    reweight(editor, 9, ["match"], seen)
    reweight(editor, 9, ["coach"], latest_change())
    assert (weight("match"), weight("coach")) == (9, 9)


def test_undo_does_not_overwrite_a_later_change(editor, colleague):
    first, second = reweight(editor, 5, ["coach", "match"]), reweight(colleague, 9)
    with pytest.raises(Refusal, match="colleague has changed this since"):
        undo(editor, first)
    assert weight("match") == 5
    undo(editor, second)
    undo(editor, first)
    assert (weight("match"), weight("coach")) == (60, 60)


def test_a_change_that_alters_nothing_is_not_logged(editor):
    reweight(editor, 5)
    reweight(editor, 5)
    assert Change.objects.count() == 1


def test_the_log_outlives_an_editor_and_can_be_searched(client, editor, colleague):
    change = reweight(colleague, 5)
    reweight(editor, 5, ["match"])
    colleague.delete()
    client.force_login(editor)
    page = client.get("/desk/changes/?q=coach").text
    assert "a former editor" in page
    assert "“match”" not in page
    reply = client.post(f"/desk/changes/{change.pk}/undo/", {"next": "//elsewhere.example/"})
    assert (reply.url, weight("coach")) == ("/desk/changes/", 60)
