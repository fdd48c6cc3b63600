"""Turning texts and queries into the same tokens, so that both databases find the same articles."""

import re
import unicodedata

from summarizer.terms import stem_words

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Scripts whose words no space sets apart. Each character is a token, and a word is sought as a phrase."""
TOKEN = re.compile(rf"[^\W_](?:(?<=[{UNSPACED}])|[^\W_{UNSPACED}]{{0,39}}+)")
ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
POSSESSIVE = re.compile(r"['’]s\b")
PROMINENT = "é"
"""Marks a second copy of the headline's and the opening's tokens. No other token has an accent."""
OPENING_TOKENS = 30
MOST_TOKENS = 16_000
"""PostgreSQL keeps no positions much beyond this."""


def words_of(text: str) -> list[str]:
    """In lower case and without accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return TOKEN.findall(POSSESSIVE.sub("", text.casefold()))


def indexed_tokens(title: str, text: str, language: str) -> str:
    headline, body = (stem_words(words_of(each)[:MOST_TOKENS], language) for each in (title, text))
    prominent = [PROMINENT + token for token in headline + body[:OPENING_TOKENS]]
    return " ".join((prominent + headline + body)[:MOST_TOKENS])
