"""A page says why it is empty, and offers no link that its reader cannot follow."""

from profiles import choosing
from profiles.joining import set_admission
from tests.support.news import FERRY, publish_sample
from tests.support.site import publish


def test_a_muted_category_says_so(client, reader):
    publish(*FERRY, category="business")
    choosing.mute(reader, "category", "business")
    client.force_login(reader)
    assert "You have muted business" in client.get("/category/business/").text


def test_a_visitors_citations_lead_to_the_story_and_on_to_the_publishers(client, db):
    set_admission(open_registration=False, public_summaries=True)
    story = f"/stories/{publish_sample('fossil')[0].membership.story_id}/"
    assert f'class="cite" href="{story}"' in client.get("/").text
    page = client.get(story).text
    assert 'class="cite" href="https://' in page
    assert 'href="/articles/' not in page
