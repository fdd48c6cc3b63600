"""What all the calls share: kinds of value, and pages."""

from collections.abc import Sequence
from typing import Annotated

from django.db.models import Model, QuerySet
from pydantic import BaseModel, ConfigDict, Field

from portal.editions.cursor import LOST_PLACE
from summarizer.errors import Refusal

NO_NUL = r"^[^\x00]*$"
Id = Annotated[int, Field(ge=1, le=2**53 - 1)]
Line = Annotated[str, Field(max_length=200, pattern=NO_NUL)]
Cursor = Annotated[str, Field(description="The previous page’s `cursor`.")]
Limit = Annotated[int, Field(ge=1, le=100, description="The most items on one page.")]
USUAL_LIMIT = 20


class Given(BaseModel):
    """A misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Shown(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class Page(Shown):
    cursor: str | None
    """Send it back for the next page. It is null on the last."""


class Paging(Shown):
    cursor: Cursor = ""
    limit: Limit = USUAL_LIMIT

    def newest_first[Row: Model](self, rows: QuerySet[Row]) -> tuple[list[Row], str | None]:
        """The cursor is the last id, so rows that come or go shift no page."""
        later = rows.filter(pk__lt=self._position()) if self.cursor else rows
        found = list(later.order_by("-pk")[: self.limit + 1])
        return found[: self.limit], str(found[-2].pk) if len(found) > self.limit else None

    def part_of[Each](self, items: Sequence[Each]) -> tuple[Sequence[Each], str | None]:
        start = self._position() if self.cursor else 0
        end = start + self.limit
        return items[start:end], str(end) if end < len(items) else None

    def _position(self) -> int:
        if not (self.cursor.isdecimal() and len(self.cursor) < 18):
            raise Refusal(LOST_PLACE)
        return int(self.cursor)
