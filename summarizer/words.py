"""What a word is, also in scripts that put no spaces between words."""

import re
from collections.abc import Callable

HAN = "\u3400-\u9fff"
HIRAGANA = "\u3040-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc"
SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
UNSPACED_LETTER = f"[{HAN}{HIRAGANA}{KATAKANA}{SOUTHEAST_ASIAN}]"
# Not "+": `re` skips ahead quickly only to a pattern that starts with a single character.
UNSPACED = re.compile(f"{UNSPACED_LETTER}{UNSPACED_LETTER}*")
# To `re`, accents and the vowel signs of Hebrew, Arabic and Indian scripts are not part of a word.
MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
WORD_ENDING = r"""
    (?:[.,'’] (?: (?<=\d[.,])\d+(?:[.,]\d+)*  # 2,000.5
                | (?<=n['’])t\b               # don't
                | (?<=\b[A-Z]\.)(?:[A-Z]\.)+  # U.S.
    ) | )"""
WORD = re.compile(rf"[\w{MARKS}]++{WORD_ENDING}", re.VERBOSE)
# The same words in most Western texts, where a list of letters is quicker to test than `\w`.
LATIN_LETTERS = "".join(re.findall(r"\w", "".join(map(chr, range(0x180)))))
LATIN_WORD = re.compile(f"[{LATIN_LETTERS}]++{WORD_ENDING}", re.VERBOSE)
BEYOND_LATIN = re.compile("[^\0-\u017f\u2000-\u206f€]")
ONE_SCRIPT = re.compile(f"([{HAN}]+)|([{KATAKANA}]+)|([{SOUTHEAST_ASIAN}]+)")
CHINESE_PARTICLES = re.compile("[的了是在与與及也]")


def words_of(text: str) -> list[str]:
    return word_finder(text)(text)


def word_finder(text: str) -> Callable[[str], list[str]]:
    """`words_of` for any part of this text."""
    if text.isascii() or not BEYOND_LATIN.search(text):
        return LATIN_WORD.findall
    return _words_and_groups if UNSPACED.search(text) else WORD.findall


def _words_and_groups(text: str) -> list[str]:
    """Without a dictionary, overlapping groups of characters stand in for the words of unspaced scripts."""
    words, end = [], 0
    for run in UNSPACED.finditer(text):
        words += WORD.findall(text, end, run.start())
        # Hiragana is left out: it mostly spells particles and endings.
        for han, katakana, southeast_asian in ONE_SCRIPT.findall(run[0]):
            words += [pair for part in CHINESE_PARTICLES.split(han) for pair in _groups(part, 2)]
            words += [katakana] if katakana else _groups(southeast_asian, 4)
        end = run.end()
    return words + WORD.findall(text, end)


def word_count(text: str) -> int:
    """Words between white space, plus one for every two unspaced characters, or five in Thai."""
    spaced = len(text.split())
    if text.isascii() or not UNSPACED.search(text):
        return spaced
    return spaced + sum(len(run) // (2 if run[0] >= "\u3040" else 5) for run in UNSPACED.findall(text))


def _groups(run: str, size: int) -> list[str]:
    return [run[start : start + size] for start in range(max(len(run) - size, 0) + 1)] if run else []
