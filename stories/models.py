from django.db import models

from ingest.models import Article


class Story(models.Model):
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    """Set on a story that has lost its articles to another, so that links to it keep working."""
    revision = models.BigIntegerField(default=0, db_index=True)
    """The site's revision when anything about this story last changed."""


class Membership(models.Model):
    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="membership")
    story = models.ForeignKey(Story, models.CASCADE, related_name="members")
    copy_of = models.BigIntegerField(null=True)
    """The earlier article whose wire text this one repeats: together they are one voice."""


class Revision(models.Model):
    """A single counter. Its row lock makes revisions commit in order, so a reader of them misses none."""

    number = models.BigIntegerField(default=0)
