from django.db import models

from ingest import sql
from profiles.models import User
from stories.search.query import LONGEST_QUERY

LONGEST_NAME = 40


class SavedSearch(models.Model):
    """A reader's own section."""

    user = models.ForeignKey(User, models.CASCADE, related_name="saved_searches")
    name = models.CharField(max_length=LONGEST_NAME)
    query = models.CharField(max_length=LONGEST_QUERY)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["user", "query"], name="one_section_a_query")]

    @property
    def path(self) -> str:
        return f"/sections/{self.pk}/"


def sections_of(user: User) -> list[SavedSearch]:
    """For the menu of every page. Most readers have none, and the ORM is slow to find that out."""
    found = sql.rows(
        "SELECT id, name, query FROM search_savedsearch WHERE user_id = %s ORDER BY id", [user.pk]
    )
    return [SavedSearch(pk, user.pk, name, query) for pk, name, query in found]
