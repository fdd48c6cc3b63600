from django.db import models

from ingest.models import Article, Source


class Category(models.Model):
    name = models.CharField(max_length=40, unique=True)
    """In lower case."""

    class Meta:
        ordering = ["id"]


class SourceLabel(models.Model):
    source = models.OneToOneField(Source, models.CASCADE, primary_key=True, related_name="label")
    category = models.ForeignKey(Category, models.CASCADE)


class Filing(models.Model):
    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="filing")
    category = models.ForeignKey(Category, models.PROTECT)
    weak = models.BooleanField(default=False)
