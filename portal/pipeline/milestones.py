"""When things last happened."""

from datetime import datetime

from django.utils import timezone

from portal.pipeline.models import Milestone

HEARTBEAT = "heartbeat"


def reach(name: str, at: datetime | None = None) -> None:
    Milestone.objects.bulk_create(
        [Milestone(name, at or timezone.now())],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["reached"],
    )


def reached(name: str) -> datetime | None:
    return Milestone.objects.filter(name=name).values_list("reached", flat=True).first()
