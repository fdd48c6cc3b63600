from django.db import models


class Lease(models.Model):
    """A job in hand. Finishing deletes the row, so one that has expired is the trace of a crash."""

    kind = models.CharField(max_length=200)
    item = models.BigIntegerField()
    holder = models.CharField(max_length=300)
    expires = models.DateTimeField()
    tries = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "item"], name="one_lease_a_job")]


class Milestone(models.Model):
    """When something last happened: a chore, a heartbeat, a migration."""

    name = models.CharField(max_length=200, primary_key=True)
    reached = models.DateTimeField()
