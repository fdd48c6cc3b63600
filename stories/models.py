from uuid import uuid4

from django.db import models
from django.utils import timezone

from ingest.models import Article


class Story(models.Model):
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    """Set on a story that has lost its articles to another, so that links to it keep working."""
    revision = models.BigIntegerField(default=0, db_index=True)
    """The site's revision when anything about this story last changed."""
    started = models.DateTimeField(default=timezone.now)
    """When the site first had this story, by which feed apps ask for what is new."""


class Membership(models.Model):
    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="membership")
    story = models.ForeignKey(Story, models.CASCADE, related_name="members")
    copy_of = models.BigIntegerField(null=True)
    """The earlier article whose wire text this one repeats: together they are one voice."""
    pinned = models.BooleanField(default=False)
    """An editor put the article in this story, so grouping leaves it there."""
    open_until = models.DateTimeField(null=True, db_index=True)
    """Until then, new articles are compared with this one."""
    checksum = models.BigIntegerField(default=0)
    """Of the text that was grouped, so that other processes notice a revision."""


class Revision(models.Model):
    """A single counter. Its row lock makes revisions commit in order, so a reader of them misses none."""

    number = models.BigIntegerField(default=0)
    epoch = models.UUIDField(default=uuid4)
    """Numbers compare only within one epoch. Restoring a backup starts another."""


class SearchEntry(models.Model):
    """What the database's full-text index reads. The index follows these rows by itself."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="+")
    tokens = models.TextField()


class WordSurvey(models.Model):
    """The single latest count of the archive's words, and of today's."""

    taken = models.DateTimeField()
    revision = models.BigIntegerField()
    recent_articles = models.PositiveIntegerField()
    findings = models.BinaryField()
