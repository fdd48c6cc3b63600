from typing import Any

from profiles.models import User


def saved_searches(user: User) -> list[dict[str, Any]]:
    return [{"name": saved.name, "query": saved.query} for saved in user.saved_searches.all()]


EXPORTS = {"saved_searches": saved_searches}
