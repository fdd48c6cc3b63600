"""The values that editors change, as the log reads and writes them."""

from categorizer.filing import set_source_label, source_label
from portal.desk.changes import Aspect

SOURCE_LABEL = Aspect(
    "source.label", lambda key: source_label(int(key)), lambda key, label: set_source_label(int(key), label)
)
