from uuid import uuid4

from django.db import models
from django.utils import timezone

from ingest.models import Article, Source

LONGEST_NAME = 40


class InUse(models.Manager["Category"]):
    def get_queryset(self) -> models.QuerySet[Category]:
        return super().get_queryset().filter(merged_into=None)


class Category(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    """In lower case."""
    starter = models.CharField(max_length=LONGEST_NAME, blank=True)
    """The starter list that it began with, whatever it is called now."""
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    """A merged category keeps its row, so that its name still labels feeds and the merge can be undone."""

    objects = InUse()
    with_merged = models.Manager["Category"]()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(merged_into=None), name="one_of_a_name"
            )
        ]


class ListsVersion(models.Model):
    """A single row, whose token changes whenever a category or a keyword list does."""

    token = models.UUIDField(default=uuid4)


class InForce(models.Manager["SourceLabel"]):
    def get_queryset(self) -> models.QuerySet[SourceLabel]:
        return super().get_queryset().filter(after_fallback=models.F("source__fell_back"))


class SourceLabel(models.Model):
    source = models.OneToOneField(Source, models.CASCADE, primary_key=True, related_name="label")
    category = models.ForeignKey(Category, models.CASCADE)
    after_fallback = models.BooleanField(default=False)
    """A label lapses when its section feed dies and the source falls back on the publisher's general one."""

    objects = models.Manager["SourceLabel"]()
    in_force = InForce()


class Basis(models.IntegerChoices):
    """Why an article is in its category. A higher basis overrules a lower."""

    GUESS = 0, "the categorizer"
    TAG = 1, "its publisher’s section or tags"
    FEED = 2, "a labelled feed"
    EDITOR = 3, "an editor"


class Filing(models.Model):
    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="filing")
    category = models.ForeignKey(Category, models.PROTECT)
    filed_under = models.ForeignKey(Category, models.PROTECT, related_name="+")
    """Differs from `category` after a merge, and is where the article returns if that is undone."""
    weak = models.BooleanField(default=False)
    basis = models.PositiveSmallIntegerField(choices=Basis, default=Basis.GUESS)
    language = models.CharField(max_length=8)
    filed = models.DateTimeField(default=timezone.now)
    """When its text or its label last changed."""
    stale = models.BooleanField(default=False)
    """Waiting to be filed again in the background."""

    class Meta:
        indexes = [
            models.Index(fields=["language", "article"], name="recent_filings"),
            models.Index(fields=["language", "basis", "category", "article"], name="filings_to_learn_from"),
            models.Index(fields=["language", "filed"], name="filings_since"),
            models.Index(fields=["article"], condition=models.Q(weak=True), name="weak_filings"),
            models.Index(fields=["article"], condition=models.Q(stale=True), name="stale_filings"),
        ]


class Learning(models.Model):
    """What has been learned in one language. Retraining replaces the whole row at once."""

    language = models.CharField(max_length=8, primary_key=True)
    trained = models.DateTimeField(null=True)
    outdated = models.BooleanField(default=False)
    """Whether a person has changed a label, a keyword or a category since."""
    articles = models.PositiveIntegerField(default=0)
    labelled = models.JSONField(default=dict)
    """How many labelled articles each category learned from, by its id."""
    confusion = models.JSONField(default=list)
    """For labelled articles that were held out: [label's id, answer's id, whether weak, how many]."""
    lists = models.JSONField(default=dict)
    """Weights by stem, by category id."""
    glossary = models.JSONField(default=dict)
    """A real word for each stem."""
    examples = models.JSONField(default=dict)
    """The ids of a few articles that use each stem."""


class KeywordDecision(models.Model):
    category = models.ForeignKey(Category, models.CASCADE, related_name="decisions")
    language = models.CharField(max_length=8)
    stem = models.TextField()
    word = models.TextField()
    ruling = models.CharField(max_length=12)
    weight = models.SmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["language", "category", "stem"], name="one_decision_a_keyword")
        ]


class Review(models.Model):
    """The strong keywords of a list when an editor last looked it over."""

    category = models.ForeignKey(Category, models.CASCADE)
    language = models.CharField(max_length=8)
    reviewed = models.DateTimeField()
    stems = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["language", "category"], name="one_review_a_list")]
