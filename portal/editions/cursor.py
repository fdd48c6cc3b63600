"""A page's address carries the articles already shown, so paging survives any change of order."""

import base64
import zlib
from collections.abc import Iterable

import numpy as np

from summarizer.errors import Refusal

LOST_PLACE = "That is not a page of this list. Start again from its first page."
MOST_SHOWN = 100_000
GAP = np.dtype("<u8")


def encode_shown(article_ids: Iterable[int]) -> str:
    gaps = np.diff([0, *sorted(article_ids)]).astype(GAP)
    # Most gaps are small, so grouping the bytes by significance leaves long runs of zeros.
    planes = gaps.view(np.uint8).reshape(-1, GAP.itemsize).T
    return base64.urlsafe_b64encode(zlib.compress(planes.tobytes())).decode().rstrip("=")


def decode_shown(cursor: str) -> list[int]:
    if not cursor:
        return []
    try:
        inflater = zlib.decompressobj()
        packed = inflater.decompress(base64.urlsafe_b64decode(cursor + "=="), MOST_SHOWN * GAP.itemsize)
        planes = np.frombuffer(packed, np.uint8).reshape(GAP.itemsize, -1)
        if inflater.eof:
            shown: list[int] = np.cumsum(planes.T.copy().view(GAP)).tolist()
            return shown
    except ValueError, zlib.error:
        pass
    raise Refusal(LOST_PLACE)
