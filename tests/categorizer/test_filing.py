import pytest

from categorizer import filing
from categorizer.chores import refile_articles
from categorizer.current import current_lists, languages
from categorizer.filing import file_articles, label_source, set_editor_label, set_source_label, source_label
from ingest.models import Listing, Source
from ingest.roster import add_source
from stories.models import Story
from tests.support.categories import EARNINGS, MATCH, VAGUE, filed, id_of
from tests.support.site import publish

pytestmark = pytest.mark.django_db


def revise(article, title, text):
    article.title, article.text, article.analysis_version = title, text, 0
    article.save()
    file_articles([article])


def revision(article):
    return Story.objects.get(members__article=article).revision


def test_an_editor_overrules_a_feed_which_overrules_a_tag_which_overrules_a_guess():
    article = publish(*MATCH)
    assert filed(article) == "sport"
    article.tags = ["Health"]
    revise(article, *MATCH)
    assert filed(article) == "health"
    set_source_label(article.source_id, id_of("crime"))
    assert filed(article) == "crime"
    set_editor_label(article.pk, id_of("science"))
    set_source_label(article.source_id, id_of("world"))
    revise(article, *EARNINGS)
    assert filed(article) == "science"
    set_editor_label(article.pk, None)
    assert filed(article) == "world"
    set_source_label(article.source_id, None)
    assert filed(article) == "health"


def test_a_revised_article_is_filed_again_and_its_story_told_only_if_it_moves():
    article = publish(*VAGUE)
    assert filed(article).endswith("(weak)")
    before = revision(article)
    file_articles([article])
    assert revision(article) == before
    revise(article, *EARNINGS)
    assert filed(article) == "business"
    assert revision(article) > before


def test_a_labelled_feed_that_lists_an_article_later_still_labels_it():
    article = publish(*MATCH)
    section, _ = add_source("https://other.example/money.xml")
    label_source(section, ["Finance"])
    Listing.objects.create(source=section, article=article, key=article.key)
    refile_articles()
    assert filed(article) == "business"


def test_a_long_feed_is_relabelled_newest_first_and_finished_in_the_background(monkeypatch):
    monkeypatch.setattr(filing, "BATCH", 1)
    older, newer = publish(*MATCH), publish(*EARNINGS)
    set_source_label(older.source_id, id_of("crime"))
    assert (filed(older), filed(newer)) == ("sport", "crime")
    refile_articles()
    assert filed(older) == "crime"


def test_a_folder_does_not_replace_a_label():
    source, _ = add_source("https://a.example/feed.xml")
    label_source(source, ["Tech"])
    label_source(source, ["Sports"])
    assert source_label(source.pk) == id_of("technology")


def test_a_label_lapses_when_the_source_falls_back_on_a_general_feed_until_it_is_given_again():
    article = publish(*MATCH, category="crime")
    Source.objects.update(fell_back=True)
    file_articles([article])
    assert (filed(article), source_label(article.source_id)) == ("sport", None)
    set_source_label(article.source_id, id_of("crime"))
    assert filed(article) == "crime"


def test_lists_in_force_cost_one_query(django_assert_num_queries):
    classifier = current_lists().classifier("en")
    with django_assert_num_queries(1):
        assert current_lists().classifier("en") is classifier


def test_languages_are_in_order_of_their_articles_before_any_training():
    czech = publish(*VAGUE)
    czech.language = "cs"
    revise(czech, *VAGUE)
    publish(*MATCH), publish(*EARNINGS)
    assert languages() == ["en", "cs"]
