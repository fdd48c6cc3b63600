from django.db import models
from django.utils import timezone

from profiles.models import User


class Change(models.Model):
    """One thing that somebody did at the desk."""

    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    by_command = models.BooleanField(default=False)
    made = models.DateTimeField(default=timezone.now)
    description = models.TextField()
    undoes = models.OneToOneField("self", models.SET_NULL, null=True, related_name="undone_by")
    account = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    """The one whose role or standing it changed. Such a change is for admins alone to see and undo."""

    @property
    def author_name(self) -> str:
        if self.by_command:
            return "the command line"
        return self.author.username if self.author else "a former editor"


class Edit(models.Model):
    """One value that a change replaced."""

    change = models.ForeignKey(Change, models.CASCADE, related_name="edits")
    aspect = models.CharField(max_length=40)
    key = models.TextField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["aspect", "key"], name="edits_of_one_value")]


class Turn(models.Model):
    """A single row. Whoever makes a change locks it, so that changes commit in the order of their ids."""
