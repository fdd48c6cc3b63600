"""One call from an app: who makes it, and its parameters."""

from functools import cached_property

from django.http import HttpRequest

from ingest.sql import LARGEST_ID
from portal.api.greader.spelling import item_number
from portal.api.greader.subscriptions import Subscriptions
from portal.api.origin import site_of
from portal.editions.edition import Edition
from profiles.models import User
from stories.models import Story
from summarizer.errors import Refusal


def parameters(request: HttpRequest, name: str) -> list[str]:
    """Any parameter may be repeated, and may come in the body or in the address."""
    values = request.POST.getlist(name) or request.GET.getlist(name)
    if any("\0" in value for value in values):
        raise Refusal(f"“{name}” holds a character that no text has.")
    return [value.strip() for value in values]


def parameter(request: HttpRequest, name: str) -> str:
    return next(iter(parameters(request, name)), "")


class Call:
    def __init__(self, request: HttpRequest, user: User, stream: str = "") -> None:
        """`stream` is the one in the call's path, if any."""
        self.request, self.user, self.edition = request, user, Edition(user)
        self._stream = stream

    @cached_property
    def site(self) -> str:
        return site_of(self.request)

    @cached_property
    def subscriptions(self) -> Subscriptions:
        return Subscriptions(self.user, self.edition.outlook.muted_sources, self.site)

    @property
    def stream(self) -> str:
        return self._stream or self.text("s")

    def texts(self, name: str) -> list[str]:
        return parameters(self.request, name)

    def text(self, name: str) -> str:
        return parameter(self.request, name)

    def number(self, name: str) -> int | None:
        if not (typed := self.text(name)):
            return None
        if not (typed.isdecimal() and len(typed) <= 20):
            raise Refusal(f"“{name}” must be a whole number, from 0 up.")
        return int(typed)

    def items(self) -> list[int]:
        """The ids in `i`, each once, less any that no story can have."""
        if not (typed := self.texts("i")):
            raise Refusal("Name at least one item, as “i”.")
        return [item for item in dict.fromkeys(map(item_number, typed)) if 0 < item <= LARGEST_ID]

    def stories(self) -> set[int]:
        """The stories that now hold those items: an app may act on one that has since been merged."""
        rows = Story.objects.filter(pk__in=self.items()).values_list("pk", "merged_into")
        return {heir or story for story, heir in rows}
