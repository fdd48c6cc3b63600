"""Which language a text is in, and that language's stop words."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from summarizer.words import words_of

STOP_WORD_LISTS = Path(__file__).with_name("stop_words")
GLANCE_CHARACTERS, SAMPLE_CHARACTERS = 300, 3000
FEWEST_VOTES = 3
MANY_STOP_WORDS = 12
"""With so many from one list, all that is in doubt is which of two neighbours it is: a vote less will do."""
SMALLEST_STOP_WORD_SHARE = 0.15
ALIASES = {"nb": "no", "nn": "no"}
# Japanese comes before Chinese, whose characters it also uses.
SCRIPTS = {"ja": "[\u3040-\u30ff]", "zh": "[\u4e00-\u9fff]", "ko": "[\uac00-\ud7a3]", "th": "[\u0e01-\u0e5b]"}
ANY_SCRIPT = re.compile("|".join(SCRIPTS.values()))
SMALLEST_SCRIPT_SHARE = 0.1


def language_code(tag: str) -> str:
    """The bare code from a tag such as pt-BR."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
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


@cache
def _marks_by_stop_word() -> dict[str, str]:
    """A character for each list that has the word, because characters are quick to count."""
    marks: defaultdict[str, str] = defaultdict(str)
    for number, listed in enumerate(_stop_word_lists().values()):
        for word in listed:
            marks[word] += chr(number)
    return marks


def _by_script(sample: str) -> str | None:
    if not sample.isascii() and ANY_SCRIPT.search(sample):
        for language, letter in SCRIPTS.items():
            if len(re.findall(letter, sample)) > SMALLEST_SCRIPT_SHARE * len(sample):
                return language
    return None


def _by_stop_words(sample: str) -> str | None:
    words = words_of(sample.lower())
    distinct = set(words)
    marks = "".join(filter(None, map(_marks_by_stop_word().get, distinct)))
    tally = {language: marks.count(chr(number)) for number, language in enumerate(_stop_word_lists())}
    language, rival, *_ = sorted(tally, key=tally.__getitem__, reverse=True)
    found, rivals = stop_words(language) & distinct, stop_words(rival) & distinct
    # Danish and Norwegian share most of their lists, so only the words that tell two apart are votes.
    votes, against = len(found - rivals), len(rivals - found)
    share = sum(map(found.__contains__, words)) / max(len(words), 1)
    needed = FEWEST_VOTES - (len(found) >= MANY_STOP_WORDS) + 2 * against
    return language if votes >= needed and share >= SMALLEST_STOP_WORD_SHARE else None


def _by_model(sample: str) -> str:
    import py3langid

    return language_code(py3langid.classify(sample)[0])
