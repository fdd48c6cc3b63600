"""The categories and keyword lists that a new site starts with."""

from functools import cache

from categorizer.classifier import Classifier
from summarizer.terms import stems_of

STARTER_WORDS = {
    "world": "war troops foreign border refugees embassy ceasefire rebels military diplomats sanctions",
    "politics": "election minister parliament party senate vote campaign government congress opposition",
    "business": "company shares profit market economy bank investors sales firm prices growth",
    "technology": "software computer internet digital users phone online app devices technology",
    "science": "scientists research space species physics telescope fossil discovery experiment",
    "health": "hospital patients doctors disease cancer vaccine treatment health nurses medical",
    "sport": "match coach league champion cup goal players season tournament team",
    "entertainment": "film music actor album singer festival band television award star",
    "crime": "police arrested murder court charged jury prison suspect prosecutors sentenced",
    "environment": "climate emissions pollution wildlife carbon forest flood conservation drought",
    "lifestyle": "recipe fashion travel garden restaurant holiday wedding style cooking",
}
STARTER_CATEGORIES = tuple(STARTER_WORDS)


@cache
def starter_classifier(language: str) -> Classifier:
    return Classifier(
        {name: dict.fromkeys(stems_of(words, language), 1.0) for name, words in STARTER_WORDS.items()}
    )
