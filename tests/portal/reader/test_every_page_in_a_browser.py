"""The pages that no other browser test passes through, on a phone and with awkward news."""

import io

from PIL import Image

from ingest.pictures import take_picture
from portal.editions.experiments import blind
from portal.reader.accounts.resetting import reset_link
from profiles import choosing
from profiles.joining import invite, set_admission
from profiles.roles import Role
from stories.revisions import touch_articles
from tests.support.browser import assert_well_made
from tests.support.news import COMET, FERRY, publish_sample
from tests.support.site import publish

AWKWARD = [
    ("A headline that goes on and on " * 20, f"See https://news.example/{'a' * 200} for the whole of it."),
    ("Donaudampfschifffahrtselektrizitätenhauptbetriebswerk", "Das Werk wurde am Montag wieder eröffnet."),
    ("الحكومة تعلن خطة جديدة", "أعلنت الحكومة يوم الاثنين عن خطة جديدة لتطوير شبكة السكك الحديدية."),
    ("市政府宣布新建地铁线路", "市政府周一宣布将在未来五年内新建三条地铁线路。"),
]


def illustrate(article):
    picture = io.BytesIO()
    Image.effect_noise((640, 400), 40).save(picture, "PNG")
    take_picture(article, picture.getvalue())
    touch_articles([article.pk])


def check(page, *paths):
    for path in paths:
        assert page.goto(path).ok, path
        assert_well_made(page)


def test_a_readers_pages(browse, reader):
    publish_sample("tennis")
    long, unbroken, *_ = [publish(*report, category="world") for report in AWKWARD]
    illustrate(unbroken)
    blind.set_willing(reader, True)
    choosing.mute(reader, "category", "crime")
    check(
        browse(reader, 360),
        "/category/world/",
        f"/articles/{long.pk}/",
        f"/stories/{unbroken.membership.story_id}/",
        "/saved/",
        "/sources/",
        f"/sources/{long.source_id}/",
        "/search/?q=nothing",
        "/profile/mutes/?kind=category&value=world",
        "/feedback/blind/",
        "/accounts/password/",
        "/accounts/email/",
    )


def test_a_visitors_pages(browse, reader):
    set_admission(open_registration=True, public_summaries=True)
    story = publish(*FERRY).membership.story_id
    check(
        browse(width=360, color_scheme="dark"),
        "/",
        f"/stories/{story}/",
        "/accounts/login/",
        "/accounts/reset/",
        f"/accounts/join/{invite(Role.READER, '')}/",
        "/accounts/" + reset_link(reader, 80).partition("/accounts/")[2],
    )


def test_a_card_without_a_picture_leaves_no_hole_beside_one_that_has(browse, reader):
    publish_sample("tennis")
    illustrate(publish(*FERRY))
    publish(*COMET)
    page = browse(reader)
    page.goto("/search/?q=ferry+OR+comet")
    pictured, plain = (
        page.locator(f".card{which} header").bounding_box()["height"]
        for which in (":has(img)", ":not(:has(img))")
    )
    assert pictured - plain < 70
