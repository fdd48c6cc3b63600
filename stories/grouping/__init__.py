"""Which articles are about one event. Plain values only: the site and `nutgraf cluster` both run this."""

from stories.grouping.fingerprints import Arrival
from stories.grouping.grouper import Grouper, Placement, group

__all__ = ["Arrival", "Grouper", "Placement", "group"]
