from django.conf import settings
from django.db import models
from django.utils import timezone


class Experiment(models.Model):
    name = models.CharField(max_length=80)
    measure = models.CharField(max_length=20)
    """The one that decides, chosen before any result is seen."""
    arms = models.JSONField()
    started = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)


class WeightsVersion(models.Model):
    """The one with the highest number is in force. Rows are only ever added."""

    number = models.PositiveIntegerField(primary_key=True)
    tuning = models.JSONField()
    experiment = models.ForeignKey(Experiment, models.PROTECT, null=True)
    """The one that runs while this version is in force."""
    note = models.CharField(max_length=200, blank=True)
    author = models.CharField(max_length=150)
    created = models.DateTimeField(default=timezone.now)


class Trial(models.Model):
    """One reader's part in an experiment, with the totals of its exposures."""

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="trials")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="trials")
    arm = models.PositiveSmallIntegerField()
    maturity = models.CharField(max_length=10)
    ends = models.DateTimeField()
    seen = models.PositiveIntegerField(default=0)
    opens = models.PositiveIntegerField(default=0)
    dwell = models.FloatField(null=True)
    """The mean over opened articles."""
    useful = models.FloatField(null=True)
    """The share of answers that were yes."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experiment", "user"], name="one_trial_a_reader")]
        indexes = [
            models.Index(
                fields=["experiment", "arm", "maturity", "ends", "seen", "opens", "dwell", "useful"],
                name="trials_by_cohort",
            )
        ]


class Exposure(models.Model):
    trial = models.ForeignKey(Trial, models.CASCADE, related_name="exposures")
    article_id = models.BigIntegerField()
    dwell = models.FloatField(null=True)
    """Set if the reader opened the article."""
    useful = models.BooleanField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["trial", "article_id"], name="one_exposure_an_article")
        ]


class Volunteer(models.Model):
    """A reader's answer to whether they will take blind tests."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    willing = models.BooleanField()
    last_vote = models.DateTimeField(null=True)


class Ballot(models.Model):
    """That a reader voted on an article, but not how."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ballots")
    article = models.ForeignKey("ingest.Article", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "article"], name="one_ballot_an_article")]


class Tally(models.Model):
    contest = models.CharField(max_length=120)
    maturity = models.CharField(max_length=10)
    arm = models.SmallIntegerField()
    """The side that was preferred, or −1 for neither."""
    votes = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["contest", "maturity", "arm"], name="one_tally_a_side")
        ]
