import secrets

from django.db import models

from profiles.models import User


def new_secret() -> str:
    return secrets.token_hex(20)


class FeedKey(models.Model):
    """Opens one reader's feeds, and nothing else. It is kept readable so that their page can list them."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    made = models.DateTimeField(auto_now=True)


class Mailing(models.Model):
    """One reader's daily e-mail. The row outlives unsubscribing, so that old links still answer."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    """It can only unsubscribe."""
    wanted = models.BooleanField(default=False)
    hour = models.PositiveSmallIntegerField(default=7)
    last_day = models.DateField()
    """The reader's latest day that needs no more mail. Whoever moves it forward may send that day's."""
    not_before = models.DateTimeField(null=True)
    """Set when the mail server has asked us to try later."""
    problem = models.TextField(blank=True)
    """Why the latest mail did not go, for the reader."""
    covered = models.JSONField(default=dict)
    """The articles behind recent mails, by ISO date."""
