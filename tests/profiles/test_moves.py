import pytest

from categorizer import categories
from categorizer.current import current_lists
from profiles import choosing
from profiles.models import StoredProfile
from profiles.moves import name_after
from profiles.outlook import outlook_of
from profiles.store import current_common


@pytest.fixture
def ids(db):
    return current_lists().ids


def muted(reader):
    return {*outlook_of(reader).muted_categories}


def test_a_rename_writes_no_profile_and_is_followed_at_once(reader, ids):
    choosing.mute(reader, "category", "sport")
    stored = StoredProfile.objects.values().get()
    categories.rename_category(ids["sport"], "games")
    assert muted(reader) == {"games"}
    assert StoredProfile.objects.values().get() == stored


def test_a_name_that_is_used_again_is_another_category(reader, ids):
    categories.rename_category(ids["sport"], "games")
    categories.add_category("sport")
    choosing.mute(reader, "category", "sport")
    assert muted(reader) == {"sport"}


@pytest.mark.parametrize("own", [[], ["world"]])
def test_undoing_a_merge_lifts_only_the_mute_that_it_caused(reader, ids, own):
    for name in ["sport", *own]:
        choosing.mute(reader, "category", name)
    categories.merge_category(ids["sport"], ids["world"])
    choosing.pause(reader)
    assert "world" in muted(reader)
    categories.unmerge_category(ids["sport"])
    assert muted(reader) == {"sport", *own}


def test_an_old_name_leads_to_where_its_articles_are(ids):
    categories.rename_category(ids["sport"], "games")
    categories.merge_category(ids["sport"], ids["world"])
    assert name_after(current_common().moves, "sport") == "world"
    categories.unmerge_category(ids["sport"])
    assert name_after(current_common().moves, "sport") == "games"
