"""The place, agency or author that stands before an article's first words."""

import re

NAME = r"[A-ZÀ-ÞА-Я][\w.'’/-]*"
CAPITALS = r"[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я.'’/-]+"
REGION = rf"(?:,?[ ](?:{NAME}|\d{{1,4}}|of|de|the)){{0,6}}"
AGENCY = r"\([A-Za-z][\w .&/'!-]{1,30}\)"
DASH = r"\s{0,8}(?:--|[–—―]|-(?=\s))\s{0,3}"
OPENING = r"(?=[\"'“‘«„$£€]?[A-ZÀ-ÞА-Я\d])"

DATELINE = re.compile(
    rf"""
      (?:{NAME}{REGION},?\s{{0,2}})?{AGENCY}{DASH}(?=\S)        # LONDON, England (Reuters) --
    | (?:{NAME}{REGION}\s{{1,3}})?\([A-Z]{{2,5}}\w{{0,8}}\)(?=[\w"'“‘\[])  # London (CNN)
    | [A-Z][a-z]+day,\s[A-Z][a-z]+\s\d\d?,\s\d{{4}}\s?(?=[A-Z"“])  # Friday, May 6, 2005
    | \([A-Z]{{2,5}}\)\s{OPENING}  # (AP)
    | {CAPITALS}{REGION}{DASH}{OPENING}                       # BUFFALO, N.Y. —
    | {NAME}(?:,?\s{NAME}){{0,3}}\s[–—]\s{OPENING}(?![^–—.]{{0,200}}[–—])  # New York, NY –
    | (?:Updated?|Breaking|Exclusive):\s{OPENING}
    | (?P<label>{CAPITALS}(?:\s{CAPITALS})?)(?:,\s{NAME})?:\s{OPENING}  # NEW DELHI:
    """,
    re.VERBOSE,
)


def after_dateline(text: str, start: int, end: int) -> int:
    """Where the passage from `start` to `end` really begins."""
    found = DATELINE.match(text, start, end)
    # A label that comes back is a speaker or a subject, not a place.
    if not found or (found["label"] and text.count(found["label"]) > 1):
        return start
    return found.end()
