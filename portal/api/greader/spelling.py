"""How apps write ids and times."""

import re
from datetime import UTC, datetime, timedelta

from summarizer.errors import Refusal

ITEM = "tag:google.com,2005:reader/item/"
FEED = "feed/"
LABEL = "user/-/label/"
STATE = "user/-/state/com.google/"
READING_LIST, STARRED, READ, UNREAD, KEPT_UNREAD = (
    STATE + name for name in ("reading-list", "starred", "read", "unread", "kept-unread")
)
EPOCH = datetime.fromtimestamp(0, UTC)


def long_id(item: int) -> str:
    return f"{ITEM}{item:016x}"


def item_number(typed: str) -> int:
    """The long form is hex even without its padding. Otherwise hex shows by a letter or a leading zero."""
    if re.fullmatch("-?[1-9][0-9]{0,19}", typed):
        return int(typed)
    if re.fullmatch("[0-9a-fA-F]{1,16}", digits := typed.removeprefix(ITEM)):
        return int(digits, 16)
    raise Refusal(f"“{typed[:60]}” is not the id of an item.")


def own(stream: str) -> str:
    """Apps may put a user's id or name where “-” belongs. Whichever they put, it means the caller."""
    return re.sub("^user/[^/]+/", "user/-/", stream)


def label_in(stream: str) -> str:
    """Empty if the stream is not a label."""
    stream = own(stream)
    return " ".join(stream.removeprefix(LABEL).split()) if stream.startswith(LABEL) else ""


def microseconds(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(microseconds=1)


def cut_off(number: int) -> int:
    """In microseconds, as it should come. Some apps send seconds or milliseconds, which are shorter."""
    digits = len(str(number))
    return number * (1 if digits >= 16 else 1000 if digits >= 13 else 1_000_000)
