"""Which language a text is in, and that language's stemmer and stop words."""

from functools import cache
from importlib.resources import files

SAMPLE_CHARACTERS = 1000


def detect_language(text: str) -> str:
    import py3langid

    return str(py3langid.classify(text[:SAMPLE_CHARACTERS])[0]) if text.strip() else "en"


@cache
def stop_words(language: str) -> frozenset[str]:
    listed = files("summarizer") / "stop_words" / f"{language}.txt"
    return frozenset(listed.read_text(encoding="utf-8").split()) if listed.is_file() else frozenset()
