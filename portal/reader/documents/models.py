from django.conf import settings
from django.db import models
from django.utils import timezone


class SavedSummary(models.Model):
    """Only its owner ever sees it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_summaries")
    title = models.TextField()
    created = models.DateTimeField(default=timezone.now)
    method = models.CharField(max_length=32)
    amount = models.PositiveIntegerField()
    unit = models.CharField(max_length=16)
    query = models.TextField(blank=True)
    compression = models.FloatField()
    retention = models.FloatField()
    characters = models.PositiveIntegerField()
    """Of all its documents, for the owner's quota."""
    sentences = models.JSONField()
    """A list of {document, text, start, end}."""


class SavedDocument(models.Model):
    """The text, kept so that citations lead to it and it can be summarised again. The file is not kept."""

    summary = models.ForeignKey(SavedSummary, models.CASCADE, related_name="documents")
    number = models.PositiveSmallIntegerField()
    """From 0: a sentence's `document`."""
    name = models.TextField()
    title = models.TextField(blank=True)
    url = models.TextField(blank=True)
    language = models.CharField(max_length=8)
    words = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["summary", "number"], name="one_document_a_number")]
