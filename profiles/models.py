from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from ingest.models import Article
from profiles.roles import Role


class User(AbstractUser):
    role = models.PositiveSmallIntegerField(
        choices=[(role.value, role.name.lower()) for role in Role if role], default=Role.READER.value
    )
    summary_length = models.PositiveIntegerField(default=60)
    summary_unit = models.CharField(max_length=10, default="words")
    languages = models.JSONField(default=list, blank=True)
    """Empty means all."""
    time_zone = models.CharField(max_length=64, blank=True)
    welcomed = models.BooleanField(default=False)
    """Whether the newcomer's panel has been answered or skipped."""

    def save(self, *args: Any, **options: Any) -> None:
        if self._state.adding and self.is_superuser:  # made by Django's createsuperuser
            self.role = Role.ADMIN.value
        super().save(*args, **options)

    @property
    def is_editor(self) -> bool:
        return self.role >= Role.EDITOR

    @property
    def is_admin(self) -> bool:
        return self.role >= Role.ADMIN


class StoredProfile(models.Model):
    """Each column is a struct in MessagePack, or empty for its default. Pages read only the first two."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    choices = models.BinaryField(default=b"")
    interests = models.BinaryField(default=b"")
    profile = models.BinaryField(default=b"")
    notebook = models.BinaryField(default=b"")


class StoredCommon(models.Model):
    """A single row, which chores keep: what the site has worked out from all its articles and readers."""

    token = models.CharField(max_length=32, default="")
    """New at every change, so that each process knows when to read the rest again."""
    newest_article = models.BigIntegerField(default=0)
    """When the words were last counted."""
    content = models.BinaryField(default=b"")


class Event(models.Model):
    """What a reader did with one article. Repeats add to the same row."""

    user = models.ForeignKey(User, models.CASCADE, related_name="events")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    time = models.DateTimeField(default=timezone.now, db_index=True)
    dwell = models.FloatField(null=True)
    scroll = models.FloatField(null=True)
    category = models.TextField(blank=True)
    """The one that was credited, so that an undo finds it even if the article has moved since."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "article", "kind"], name="one_event_a_kind")]


class Mark(models.Model):
    """A reader's state is kept by article, so that it survives stories merging and splitting."""

    user = models.ForeignKey(User, models.CASCADE, related_name="marks")
    article = models.ForeignKey(Article, models.CASCADE, related_name="marks")
    published = models.DateTimeField()
    """The article's, so that the front page reads the marks of its window alone."""
    read_at = models.DateTimeField(null=True)
    saved_at = models.DateTimeField(null=True)
    followed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "article"], name="one_mark_an_article")]
        indexes = [
            models.Index(fields=["user", "published"], name="marks_in_window"),
            *(
                models.Index(
                    fields=["user", when, "id"],
                    name=f"marks_by_{when}",
                    condition=models.Q(**{f"{when}__isnull": False}),
                )
                for when in ("read_at", "saved_at", "followed_at")
            ),
        ]


class Admission(models.Model):
    """Who gets in without being invited. With no row, nobody does."""

    open_registration = models.BooleanField(default=False)
    public_summaries = models.BooleanField(default=False)


class Invitation(models.Model):
    token_hash = models.CharField(max_length=64, unique=True)
    role = models.PositiveSmallIntegerField()
    note = models.CharField(max_length=200, blank=True)
    expires = models.DateTimeField()
