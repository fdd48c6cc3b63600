from datetime import timedelta

import pytest
from django.utils import timezone

from categorizer.models import Basis, Filing
from ingest.models import Article, Listing, Source
from portal.editions import actions
from portal.editions.window import current_window
from portal.pipeline.retention import prune
from profiles.models import Event, StoredProfile
from stories.models import Membership
from tests.support.site import publish

TEXTS = {
    "Ferry": "The island ferry is back in service after repairs to its engine.",
    "Orchard": "Frost has ruined the apple harvest in the orchards of the valley.",
    "Chess": "A schoolgirl has won the national chess championship in a playoff.",
    "Library": "The council will keep the central library open on Sundays this winter.",
    "Comet": "Astronomers expect the comet to be visible without a telescope in May.",
}


@pytest.fixture
def articles(db):
    return {title: publish(title, text, outlet=f"{title} Post") for title, text in TEXTS.items()}


def grow_old(days):
    then = timezone.now() - timedelta(days=days)
    Article.objects.update(first_seen=then, published=then)
    Event.objects.update(time=then)


def titles():
    return set(Article.objects.values_list("title", flat=True))


def test_nothing_goes_before_its_time(articles, reader, settings):
    actions.read(reader, articles["Ferry"].pk, 60, 100)
    grow_old(settings.KEEP_DAYS - 1)
    prune()
    assert (titles(), Event.objects.count()) == (set(TEXTS), 1)


def test_what_was_saved_followed_labelled_or_learned_outlives_the_rest(articles, reader, settings):
    actions.read(reader, articles["Ferry"].pk, 60, 100)
    actions.save(reader, articles["Orchard"].pk)
    actions.follow(reader, articles["Chess"].pk)
    Filing.objects.filter(article=articles["Library"]).update(basis=Basis.EDITOR)
    learned = StoredProfile.objects.values().get()
    grow_old(settings.KEEP_DAYS + 1)
    prune()
    assert titles() == {"Orchard", "Chess", "Library"}
    assert not Event.objects.exists()
    assert StoredProfile.objects.values().get() == learned
    assert Listing.objects.count() == len(TEXTS)


def test_a_followed_story_is_kept_whole_until_it_is_dropped(articles, reader, settings):
    Membership.objects.filter(article=articles["Comet"]).update(story=articles["Chess"].membership.story)
    actions.follow(reader, articles["Chess"].pk)
    grow_old(settings.KEEP_DAYS + 1)
    prune()
    assert titles() == {"Chess", "Comet"}
    actions.follow(reader, articles["Chess"].pk, on=False)
    prune()
    assert titles() == set()


def test_a_removed_sources_articles_leave_the_front_page_unless_saved_or_listed_elsewhere(articles, reader):
    actions.save(reader, articles["Orchard"].pk)
    Listing.objects.create(source=articles["Comet"].source, article=articles["Chess"], key="also")
    assert current_window().holds(articles["Ferry"].pk)
    Source.objects.filter(articles__title__in=["Ferry", "Orchard", "Chess"]).update(removed=True)
    prune()
    assert titles() == set(TEXTS) - {"Ferry"}
    assert not current_window().holds(articles["Ferry"].pk)
