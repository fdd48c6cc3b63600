import io
import random
import struct
import zlib

import pytest
from django.utils import timezone
from PIL import Image, ImageDraw

from ingest import due
from ingest.http import FetchPolicy
from ingest.models import Article, Stage
from ingest.pictures import fetch_picture, thumbnail
from ingest.roster import add_source
from ingest.thumbnails import make_thumbnail
from summarizer.errors import Refusal
from tests.support.feeds import LOOPBACK, RSS, check, item, page, paths_asked, read_all, rss


def saved(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def photograph(width=1200, height=800, **options):
    return saved(
        Image.frombytes("RGB", (8, 8), random.Random(1).randbytes(192)).resize((width, height)), **options
    )


def logo(ground):
    image = Image.new("RGBA", (1200, 630), ground)
    ImageDraw.Draw(image).ellipse((450, 165, 750, 465), "navy")
    return saved(image, "PNG")


def png_claiming(width, height):
    small = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def described(webp):
    image = Image.open(io.BytesIO(webp))
    return image.format, image.size


def test_a_photograph_is_scaled_down_turned_upright_and_stripped():
    assert described(make_thumbnail(photograph(3000, 2000))) == ("WEBP", (720, 480))
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = make_thumbnail(photograph(600, 400, exif=exif))
    assert described(turned) == ("WEBP", (400, 600))
    assert not Image.open(io.BytesIO(turned)).getexif()


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        (lambda: photograph(120, 120), "icon"),
        (lambda: photograph(1456, 180), "banner"),
        (lambda: logo("white"), "logo"),
        (lambda: logo((0, 0, 0, 0)), "logo"),
        (lambda: png_claiming(5000, 5000), "too many pixels"),
        (lambda: png_claiming(60_000, 60_000), "too many pixels"),
        (lambda: photograph()[:2000], "cannot be read"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "cannot be read"),
    ],
)
def test_what_is_no_photograph_is_refused(picture, reason):
    with pytest.raises(Refusal, match=reason):
        make_thumbnail(picture())


def articles_with(publisher, in_page, in_feed="", count=1):
    head = f'<meta property="og:image" content="{in_page}">'
    teaser = f'&lt;img src="{in_feed}"&gt;'
    entries = [
        item(f"Story {n}", publisher.serve(f"/{n}", page(head=head)), description=teaser)
        for n in range(count)
    ]
    check(add_source(publisher.serve("/feed", rss(*entries), RSS))[0])
    return read_all()


def fetch_pictures():
    gained = 0
    while article := due.pictures_due().first():
        gained += fetch_picture(article, LOOPBACK)
    return gained


def test_an_article_is_ready_before_its_picture_is_asked_for(db, publisher):
    [article] = articles_with(publisher, publisher.serve("/lead.jpg", photograph(), "image/jpeg"))
    assert (article.stage, thumbnail(article.pk)) == (Stage.READY, None)
    assert "/lead.jpg" not in paths_asked(publisher)
    assert fetch_pictures() == 1
    assert Article.objects.get().has_thumbnail
    assert described(thumbnail(article.pk)) == ("WEBP", (720, 480))


@pytest.mark.parametrize("in_page", ["", "/missing.jpg", "/img/site-logo.png", "/plain.png"])
def test_the_feeds_picture_stands_in_for_the_pages(db, publisher, in_page):
    publisher.serve("/plain.png", logo("white"), "image/png")
    articles_with(publisher, in_page, publisher.serve("/feed.jpg", photograph(), "image/jpeg"))
    assert fetch_pictures() == 1
    assert "/img/site-logo.png" not in paths_asked(publisher)


def test_a_picture_on_every_article_is_left_out(db, publisher):
    articles_with(publisher, publisher.serve("/share.jpg", photograph(), "image/jpeg"), count=5)
    assert fetch_pictures() == 2


def test_a_picture_that_failed_is_tried_again(db, publisher):
    articles_with(publisher, publisher.serve("/lead.jpg", "", status=500))
    assert fetch_pictures() == 0
    publisher.serve("/lead.jpg", photograph(), "image/jpeg")
    Article.objects.filter(picture_due__isnull=False).update(picture_due=timezone.now())
    assert fetch_pictures() == 1


def test_pictures_go_through_the_guard(db, publisher):
    [article] = articles_with(publisher, publisher.serve("/lead.jpg", photograph(), "image/jpeg"))
    assert not fetch_picture(article, FetchPolicy(host_delay=0))
    assert "/lead.jpg" not in paths_asked(publisher)
