from django.db import models

from profiles.models import User


class SavedSearch(models.Model):
    """A reader's own section."""

    user = models.ForeignKey(User, models.CASCADE, related_name="saved_searches")
    name = models.CharField(max_length=40)
    query = models.CharField(max_length=300)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["user", "query"], name="one_section_a_query")]

    @property
    def path(self) -> str:
        return f"/sections/{self.pk}/"
