"""The site's sources as one reader's apps show them: all but the muted, in the reader's own folders."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from ingest.models import Source
from ingest.roster import find_source
from ingest.sql import listed, rows
from portal.api.greader.spelling import FEED
from portal.api.models import Arrangement, tidy_name
from portal.pipeline.subscriptions import category_names
from profiles.models import User
from profiles.overview import source_names

GENERAL = "general"
"""The folder of a source that has no category."""
ATOM = "/api/greader/reader/atom/"
NUMBERED = re.compile(rf"(?:https?://[^/]+{ATOM}{FEED})?([0-9]{{1,18}})")


class Subscription(NamedTuple):
    source: int
    title: str
    folder: str
    home_page: str

    @property
    def stream(self) -> str:
        return f"{FEED}{self.source}"


class Subscriptions:
    def __init__(self, user: User, muted: frozenset[int], site: str) -> None:
        self.user, self.muted, self.site = user, muted, site

    @cached_property
    def sources(self) -> set[int]:
        return {source for (source,) in rows("SELECT id FROM ingest_source WHERE NOT removed")} - self.muted

    @cached_property
    def _arranged(self) -> list[tuple[int, str, str]]:
        return rows("SELECT source_id, title, folder FROM api_arrangement WHERE user_id = %s", [self.user.pk])

    @cached_property
    def folders(self) -> dict[int, str]:
        """By source."""
        named = category_names() | {source: folder for source, _, folder in self._arranged if folder}
        return {source: named.get(source, GENERAL) for source in self.sources}

    def in_folder(self, name: str) -> set[int]:
        return {source for source, folder in self.folders.items() if folder == name}

    def described(self, sources: Collection[int]) -> dict[int, Subscription]:
        """In alphabetical order. A starred story's source may since have been muted or removed."""
        sites = rows(f"SELECT id, site FROM ingest_source WHERE id IN {listed(sources)}")
        titles = {source: title for source, title, _ in self._arranged if title}
        # The host alone, because a path may hold a secret.
        homes = {source: site and f"https://{site}/" for source, site in sites}
        return {
            source: Subscription(
                source,
                titles.get(source, name),
                self.folders.get(source, GENERAL),
                homes.get(source) or self.site,
            )
            for source, name in source_names(Source.with_removed.filter(pk__in=sources)).items()
        }

    def addresses(self) -> dict[int, str]:
        """A feed's own may hold a secret, so readers get a stand-in on this site."""
        if self.user.is_editor:
            return dict(Source.objects.values_list("pk", "url"))
        return {source: f"{self.site}{ATOM}{FEED}{source}" for source in self.sources}

    def arrange(self, sources: Iterable[int], **names: str) -> None:
        """Sets their `title` or `folder`, for this reader alone. An empty name is left as it was."""
        if given := {column: tidy_name(name, column) for column, name in names.items() if name}:
            Arrangement.objects.bulk_create(
                [Arrangement(user=self.user, source_id=source, **given) for source in sources],
                update_conflicts=True,
                unique_fields=["user", "source"],
                update_fields=list(given),
            )


def source_in(stream: str) -> int | None:
    """A feed is named by its number, its stand-in, or its own address."""
    named = stream.removeprefix(FEED)
    if numbered := NUMBERED.fullmatch(named):
        number = int(numbered[1])
        return number if rows("SELECT 1 FROM ingest_source WHERE id = %s AND NOT removed", [number]) else None
    source = find_source(named)
    return source.pk if source else None
