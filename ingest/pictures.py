"""Lead pictures, as thumbnails that the site serves itself."""

from ingest.models import Thumbnail


def thumbnail(article_id: int) -> bytes | None:
    stored = Thumbnail.objects.filter(article_id=article_id).values_list("webp", flat=True).first()
    return None if stored is None else bytes(stored)
