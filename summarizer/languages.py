"""Which language a text is in, and that language's stop words."""

import re
from functools import cache
from heapq import nlargest
from pathlib import Path

from summarizer.words import words_of

STOP_WORD_LISTS = Path(__file__).with_name("stop_words")
GLANCE_CHARACTERS, SAMPLE_CHARACTERS = 300, 3000
FEWEST_VOTES = 3
SMALLEST_STOP_WORD_SHARE = 0.15
ALIASES = {"nb": "no", "nn": "no"}
# Japanese comes before Chinese, whose characters it also uses.
SCRIPTS = {"ja": "[\u3040-\u30ff]", "zh": "[\u4e00-\u9fff]", "ko": "[\uac00-\ud7a3]", "th": "[\u0e01-\u0e5b]"}
ANY_SCRIPT = re.compile("|".join(SCRIPTS.values()))
SMALLEST_SCRIPT_SHARE = 0.1


def language_code(tag: str) -> str:
    """The bare code from a tag such as pt-BR."""
    code = re.split("[-_]", tag.strip().lower())[0]
    return ALIASES.get(code, code)


def detect_language(text: str) -> str:
    """Most articles show their language in their stop words, which spares loading a large model."""
    sample = text.lstrip()[:SAMPLE_CHARACTERS]
    if not any(map(str.isalpha, sample)):
        return "en"
    return (
        _by_script(sample)
        or _by_stop_words(sample[:GLANCE_CHARACTERS])
        or _by_stop_words(sample)
        or _by_model(sample)
    )


def stop_words(language: str) -> frozenset[str]:
    return _stop_word_lists().get(language, frozenset())


@cache
def _stop_word_lists() -> dict[str, frozenset[str]]:
    paths = sorted(STOP_WORD_LISTS.glob("*.txt"))
    return {path.stem: frozenset(path.read_text(encoding="utf-8").split()) for path in paths}


def _by_script(sample: str) -> str | None:
    if not sample.isascii() and ANY_SCRIPT.search(sample):
        for language, letter in SCRIPTS.items():
            if len(re.findall(letter, sample)) > SMALLEST_SCRIPT_SHARE * len(sample):
                return language
    return None


def _by_stop_words(sample: str) -> str | None:
    words = words_of(sample.lower())
    distinct = set(words)
    found = {language: listed & distinct for language, listed in _stop_word_lists().items()}
    language, rival = nlargest(2, found, key=lambda language: len(found[language]))
    # Danish and Norwegian share most of their lists, so only the words that tell two apart are votes.
    votes, against = len(found[language] - found[rival]), len(found[rival] - found[language])
    share = sum(map(found[language].__contains__, words)) / max(len(words), 1)
    clear = votes >= FEWEST_VOTES + 2 * against and share >= SMALLEST_STOP_WORD_SHARE
    return language if clear else None


def _by_model(sample: str) -> str:
    import py3langid

    return language_code(py3langid.classify(sample)[0])
