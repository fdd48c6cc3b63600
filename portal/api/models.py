from django.db import models
from django.utils import timezone

from ingest.models import Article, Source
from profiles.models import User
from summarizer.errors import Refusal

LONGEST_NAME = 100


def tidy_name(typed: str, of: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME or "\0" in name:
        raise Refusal(f"The name of a {of} is a text of 1 to {LONGEST_NAME} characters.")
    return name


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)


class Arrangement(models.Model):
    """Where one reader's feed apps show a source, and under what name. Blank leaves it to the site."""

    user = models.ForeignKey(User, models.CASCADE, related_name="arrangements")
    source = models.ForeignKey(Source, models.CASCADE, related_name="+")
    title = models.CharField(max_length=LONGEST_NAME, blank=True)
    folder = models.CharField(max_length=LONGEST_NAME, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "source"], name="one_arrangement_a_source")]


class Label(models.Model):
    """A tag that a reader gave a story in a feed app. Like a mark, it is kept by article."""

    user = models.ForeignKey(User, models.CASCADE, related_name="labels")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "name", "article"], name="one_label_of_a_name")
        ]
