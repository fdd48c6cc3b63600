from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from summarizer import analysis
from summarizer.analysis import Analysis


class Kind(models.TextChoices):
    FEED = "feed", "Feed"
    SITEMAP = "sitemap", "News sitemap"
    SECTION = "section", "Section page"


class CurrentSources(models.Manager["Source"]):
    def get_queryset(self) -> models.QuerySet[Source]:
        return super().get_queryset().filter(removed=False)


class Source(models.Model):
    url = models.TextField(unique=True)
    """May hold a secret: show it to editors only."""
    added_url = models.TextField(blank=True, db_index=True)
    """As first given, so that it is still known after a move or a discovery. As secret as `url`."""
    host = models.TextField(blank=True)
    """Of the address that is to be asked next."""
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    """Blank until the first successful check."""
    title = models.TextField(blank=True)
    outlet = models.TextField(blank=True)
    site_url = models.TextField(blank=True)
    site = models.TextField(blank=True, db_index=True)
    """The publisher's own host, which its section feeds share."""
    home_page = models.TextField(blank=True)
    """Where to look for the feed if its address is dead."""
    leads = models.JSONField(default=list)
    """The addresses still to try while its feed is being looked for, one request a step."""
    leads_tried = models.PositiveSmallIntegerField(default=0)
    first_error = models.TextField(blank=True)
    """What set off that search."""
    fell_back = models.BooleanField(default=False)
    """Its address died, and it now reads the home page's feed, which may cover other subjects."""
    same_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    """The source that already has the feed which this one turned out to lead to."""
    paused = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    """The row stays, without its addresses, for the articles that readers have kept."""
    etag = models.TextField(blank=True)
    last_modified = models.TextField(blank=True)
    digest = models.CharField(max_length=64, blank=True)
    last_read = models.DateTimeField(null=True)
    """When its entries were last stored; a check that finds no change does not count."""
    last_checked = models.DateTimeField(null=True)
    next_check = models.DateTimeField(default=timezone.now, db_index=True)
    wait_until = models.DateTimeField(null=True)
    """The server asked that this address be left alone until then."""
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    offline = models.BooleanField(default=False)
    """Whether the last check failed for want of a network at this end."""
    notice = models.TextField(blank=True)
    """Why some entries were skipped at the last reading."""

    # The first manager is the one that backups use.
    with_removed: ClassVar[models.Manager[Source]] = models.Manager()
    objects: ClassVar[CurrentSources] = CurrentSources()


class Host(models.Model):
    """What all workers must agree on about one server."""

    name = models.TextField(primary_key=True)
    next_turn = models.DateTimeField(default=timezone.now, db_index=True)
    wait_until = models.DateTimeField(null=True, db_index=True)
    """It answered 429, and is left alone until then."""
    timeouts = models.PositiveIntegerField(default=0)
    """In a row."""
    stalled_until = models.DateTimeField(null=True)
    robots_until = models.DateTimeField(null=True)
    robots = models.TextField(blank=True)


class Stage(models.IntegerChoices):
    """What an article is waiting for. One that is revised goes round again, and stays readable meanwhile."""

    FETCH = 1
    EXTRACT = 2
    GROUP = 3
    READY = 4
    SET_ASIDE = 5


class Opening(models.Func):
    """As much of a title as PostgreSQL can index. SQLite would not match the index to a bound length."""

    LENGTH = 60
    template = f"SUBSTR(%(expressions)s, 1, {LENGTH})"


class Article(models.Model):
    source = models.ForeignKey(Source, models.PROTECT, related_name="articles")
    """The source that listed it first."""
    key = models.CharField(max_length=64, unique=True)
    outlet = models.TextField()
    """The publisher's name as readers see it; equal for all section feeds of one publisher."""
    url = models.TextField(blank=True)
    host = models.TextField(blank=True)
    title = models.TextField()
    tags = models.JSONField(default=list)
    picture_url = models.TextField(blank=True)
    spare_picture_url = models.TextField(blank=True)
    picture_host = models.TextField(blank=True)
    picture_due = models.DateTimeField(null=True)
    picture_tries = models.PositiveSmallIntegerField(default=0)
    has_thumbnail = models.BooleanField(default=False)
    language = models.CharField(max_length=8, blank=True)
    published = models.DateTimeField(db_index=True)
    first_seen = models.DateTimeField(default=timezone.now, db_index=True)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.FETCH, db_index=True)
    error = models.TextField(blank=True)
    page_retry = models.DateTimeField(null=True)
    """When to ask again for a page that failed. Meanwhile the article is read from its feed's text."""
    page_tries = models.PositiveSmallIntegerField(default=0)
    is_guess = models.BooleanField(default=False)
    """A bare link from a section page or a sitemap, which only its page can show to be an article."""
    text_from_page = models.BooleanField(default=False)
    analysis_version = models.PositiveSmallIntegerField(default=0)
    # The large columns come last, so that SQLite reaches the others without reading past them.
    text = models.TextField(blank=True)
    stored_analysis = models.BinaryField(default=b"")

    class Meta:
        indexes = [
            models.Index(fields=["page_retry"], condition=Q(page_retry__isnull=False), name="pages_to_retry"),
            models.Index(fields=["picture_due"], condition=Q(picture_due__isnull=False), name="pictures_due"),
            models.Index(Opening("title"), name="articles_by_title"),
        ]

    def analysis(self) -> Analysis:
        stored = self.analysis_version, self.stored_analysis
        return analysis_from(self.title, self.text, self.language, *stored)


def analysis_from(title: str, text: str, language: str, version: int, stored: bytes | memoryview) -> Analysis:
    if version != analysis.VERSION:
        return analysis.analyse(text, title, language or None)
    return Analysis.load(bytes(stored), text, title)


class Listing(models.Model):
    """A source's entry. It outlives its article, so that a pruned article does not come back as new."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="listings")
    article = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="listings")
    key = models.CharField(max_length=64)
    """Its article's. The next four are digests of what the entry last said."""
    guid = models.CharField(max_length=32, blank=True)
    link = models.CharField(max_length=32, blank=True)
    title = models.CharField(max_length=32, blank=True)
    text = models.CharField(max_length=32, blank=True)
    dated = models.DateTimeField(null=True)
    updated = models.DateTimeField(null=True)
    last_listed = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "source"], name="one_listing_an_entry")]


class Page(models.Model):
    """A fetched page, kept only until its text is extracted."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True)
    url = models.TextField(blank=True)
    content_type = models.TextField(blank=True)
    body = models.BinaryField()


class Correction(models.Model):
    """A feed's new wording, kept apart until it is analysed: an article's text and analysis must match."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)


class Thumbnail(models.Model):
    article = models.OneToOneField(Article, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=32, blank=True, db_index=True)
    """Of the picture as fetched. One that comes with many articles is a logo."""
    webp = models.BinaryField()
