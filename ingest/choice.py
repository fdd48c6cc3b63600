"""Which text to keep: the page's, or the feed's when the page is a wall, a stub or something else."""

import re
from itertools import accumulate

from ingest.addresses import is_home_page

BREAK = "\n\n"
SHORT_PAGE = 2500
"""Characters. A longer text that is on the entry's subject is never taken for a wall."""

_WALL = re.compile(
    r"\bcookies\b|\bconsent|your privacy|\bsubscri(be|bers?|ption)\b|\b(sign|log) ?in to\b"
    r"|(continue|keep) reading|free (account|articles)|javascript|captcha|\b(a|not) robot\b"
    r"|\bare (a )?human\b|your browser|ad.?blocker|unusual (traffic|activity)|access denied"
    r"|not available in your|page not found|just a moment"
    r"|(not|n['’]t) find (the|that|this) page|page (that )?you( a|['’]| we)re looking for"
    r"|\babonn(ez|és?|ement|ieren|enten)\b|einwilligung|zustimm|suscr[ií]b|suscriptores|abbonati",
    re.IGNORECASE,
)


def page_is_better(page: str, feed: str, headline: str, final_url: str = "") -> bool:
    if len(page) <= len(feed) or (final_url and is_home_page(final_url)):
        return False
    entry = f"{headline} {feed}".casefold()
    is_on_subject = _overlap(entry, page.casefold()) >= 0.5
    if is_on_subject and len(page) > SHORT_PAGE:
        return True
    # An article may be about cookies or subscriptions, but then its entry says so too.
    lengths = (
        len(paragraph) + len(BREAK)
        for paragraph in page.split(BREAK)
        if all(word[0].casefold() in entry for word in _WALL.finditer(paragraph))
    )
    needed = len(feed) if is_on_subject else len(page) * 2 / 3
    return any(so_far - len(BREAK) > needed for so_far in accumulate(lengths))


def _overlap(entry: str, page: str) -> float:
    words = set(re.findall(r"\w{4,}", entry[:1000]))
    start = page[:20_000]
    return sum(word in start for word in words) / len(words) if words else 0.0


def without_headline(text: str, *headlines: str) -> str:
    """Pages often open with their headline, sometimes under the name of a section."""
    paragraphs = text.split(BREAK, 3)
    known = set(filter(None, map(_letters, headlines)))
    for index, paragraph in enumerate(paragraphs[:3]):
        if _letters(paragraph) in known and index + 1 < len(paragraphs):
            return BREAK.join(paragraphs[index + 1 :])
        if len(paragraph) > 60:
            break
    return text


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text[:1000].casefold())
