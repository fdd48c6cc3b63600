"""Lead pictures, as thumbnails that the site serves itself. An article never waits for its picture."""

from django.db import transaction
from django.utils import timezone

from ingest import schedule
from ingest.addresses import host_of
from ingest.failures import Cause, FetchError
from ingest.hosts import HostBusy, visit
from ingest.http import FetchPolicy
from ingest.identity import digest
from ingest.lead_picture import is_furniture
from ingest.models import Article, Thumbnail
from summarizer.errors import Refusal

MOST_USES = 2
"""A picture that one outlet puts on more articles than this is its logo or its stand-in."""
ACCEPT = {"Accept": "image/webp, image/jpeg, image/png, image/*;q=0.5"}


def thumbnail(article_id: int) -> bytes | None:
    stored = Thumbnail.objects.filter(article_id=article_id).values_list("webp", flat=True).first()
    return None if stored is None else bytes(stored)


def fetch_picture(article: Article, policy: FetchPolicy) -> bool:
    """Says whether the article has gained a thumbnail. A busy host leaves its picture due."""
    row, tries = Article.objects.filter(pk=article.pk), article.picture_tries + 1
    try:
        if is_furniture(article.picture_url):
            raise Refusal("The picture is a logo.")
        reply = visit(article.picture_url, policy, ACCEPT)
        # Counted before it is decoded, in case decoding kills this process.
        row.update(picture_tries=tries, picture_due=schedule.next_try(tries, None, timezone.now()))
        return take_picture(article, reply.body)
    except HostBusy:
        return False
    except Refusal as refusal:
        retry = None
        if isinstance(refusal, FetchError) and refusal.cause is not Cause.LASTING:
            retry = schedule.next_try(tries, refusal.wait_until, timezone.now())
        if spare := article.spare_picture_url:
            row.update(
                picture_url=spare,
                spare_picture_url="",
                picture_host=host_of(spare),
                picture_due=timezone.now(),
            )
        else:
            row.update(picture_tries=tries, picture_due=retry)
        return False


def take_picture(article: Article, picture: bytes) -> bool:
    """Stores a thumbnail of these bytes, or raises a Refusal. False if the article has gone."""
    from ingest.thumbnails import make_thumbnail

    fingerprint = digest(article.outlet, picture)
    if Thumbnail.objects.filter(digest=fingerprint).exclude(article=article).count() >= MOST_USES:
        raise Refusal("The picture is the outlet's stand-in.")
    webp = make_thumbnail(picture)
    with transaction.atomic():
        if exists := Article.objects.filter(pk=article.pk).update(has_thumbnail=True, picture_due=None):
            Thumbnail.objects.update_or_create(
                article=article, defaults={"webp": webp, "digest": fingerprint}
            )
    return bool(exists)
