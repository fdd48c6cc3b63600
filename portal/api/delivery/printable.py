"""Publishers' text, made fit for XML, a mail header or a terminal."""

import re

# Controls, line separators, overrides of the writing direction, and what XML or UTF-8 cannot hold.
UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")


def printable(text: str) -> str:
    """One line that can only be read: it moves no cursor and ends no header."""
    # Asking first is several times quicker than searching a whole article in vain.
    return text.strip() if text.isprintable() else UNFIT.sub(" ", text).strip()
