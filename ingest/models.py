from django.db import models
from django.utils import timezone

from summarizer import analysis
from summarizer.analysis import Analysis


class Source(models.Model):
    url = models.TextField(unique=True)
    """May hold a secret: show it to editors only."""
    title = models.TextField(blank=True)
    site_url = models.TextField(blank=True)
    paused = models.BooleanField(default=False)
    etag = models.TextField(blank=True)
    last_modified = models.TextField(blank=True)
    last_checked = models.DateTimeField(null=True)
    next_check = models.DateTimeField(default=timezone.now, db_index=True)
    lease_until = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)


class Stage(models.IntegerChoices):
    """What an article is waiting for."""

    FETCH = 1
    EXTRACT = 2
    GROUP = 3
    READY = 4
    SET_ASIDE = 5


class Article(models.Model):
    source = models.ForeignKey(Source, models.PROTECT, related_name="articles")
    """The source that listed it first."""
    key = models.CharField(max_length=64, unique=True)
    outlet = models.TextField()
    """The publisher's name as readers see it; equal for all section feeds of one publisher."""
    url = models.TextField(blank=True)
    title = models.TextField()
    tags = models.JSONField(default=list)
    picture_url = models.TextField(blank=True)
    has_thumbnail = models.BooleanField(default=False)
    language = models.CharField(max_length=8, blank=True)
    published = models.DateTimeField(db_index=True)
    first_seen = models.DateTimeField(default=timezone.now)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.FETCH, db_index=True)
    lease_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    analysis_version = models.PositiveSmallIntegerField(default=0)
    # The large columns come last, so that SQLite reaches the others without reading past them.
    text = models.TextField(blank=True)
    stored_analysis = models.BinaryField(default=b"")

    def analysis(self) -> Analysis:
        if self.analysis_version != analysis.VERSION:
            return analysis.analyse(self.text, self.title, self.language or None)
        return Analysis.load(bytes(self.stored_analysis), self.text, self.title)


class Listing(models.Model):
    """A source's entry. It outlives its article, so that a pruned article does not come back as new."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="listings")
    article = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="listings")
    key = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_listing_an_entry")]


class Page(models.Model):
    """A fetched page, kept only until its text is extracted."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True)
    body = models.BinaryField()


class Thumbnail(models.Model):
    article = models.OneToOneField(Article, models.CASCADE, primary_key=True)
    webp = models.BinaryField()
