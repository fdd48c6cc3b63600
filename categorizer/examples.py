"""Sentences that show how a keyword is used."""

from typing import NamedTuple

from categorizer.keyword_list import KeywordList
from categorizer.recent import recent_articles
from ingest.models import Article
from summarizer.analysis import Analysis
from summarizer.terms import content_words, stem_words

MOST_EXAMPLES = 3


class Example(NamedTuple):
    article: Article
    before: str
    word: str
    after: str


def examples_of(keywords: KeywordList, stem: str) -> list[Example]:
    """From the category's own recent articles where possible, each from a different one."""
    recent = [each for each in recent_articles(keywords.lists, keywords.language) if stem in each.text.vector]
    own = [each.id for each in recent if each.verdict.category == keywords.name]
    learned_from = keywords.lists.in_language(keywords.language).examples.get(stem, [])
    wanted = list(dict.fromkeys([*own, *learned_from, *(each.id for each in recent)]))[: MOST_EXAMPLES * 2]
    articles = Article.objects.in_bulk(wanted)
    examples: dict[tuple[str, str, str], Example] = {}
    for article in filter(None, map(articles.get, wanted)):
        if len(examples) < MOST_EXAMPLES and (parts := first_use(article.analysis(), stem)):
            examples.setdefault(parts, Example(article, *parts))
    return list(examples.values())


def first_use(article: Analysis, stem: str) -> tuple[str, str, str] | None:
    """The first sentence with that stem, or else the title, cut at the word."""
    for sentence in [*(article.text[start:end] for start, end in article.spans), article.title]:
        words = content_words(sentence, article.language)
        stems = stem_words(words, article.language)
        if stem in stems:
            position = 0
            for word in words[: stems.index(stem) + 1]:
                position = sentence.find(word, position) + len(word)
            return sentence[: position - len(word)], word, sentence[position:]
    return None
