"""What programs and feed apps have left with a reader's account, for their export."""

from functools import partial

from portal.api.models import Arrangement, Label, Token
from profiles.leaving import WITH_ARTICLE, records

TOKENS = f"SELECT name, created FROM {Token._meta.db_table} WHERE user_id = %s ORDER BY id"
FOLDERS = f"""
    SELECT source_id AS source, title, folder FROM {Arrangement._meta.db_table} WHERE user_id = %s ORDER BY id
"""
LABELS = f"SELECT name, title, url FROM {Label._meta.db_table} {WITH_ARTICLE} ORDER BY own.id"

EXPORTS = {
    "tokens": partial(records, TOKENS, times=["created"]),
    "feed_app_folders": partial(records, FOLDERS),
    "feed_app_labels": partial(records, LABELS),
}
