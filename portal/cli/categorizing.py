"""The records that `categorize` reads, and its answers."""

from collections import Counter
from collections.abc import Iterator
from typing import IO

import msgspec

from categorizer.batch import Batch, starter_categories
from categorizer.starter import STARTER_CATEGORIES
from portal.cli.jsonl import read_records
from summarizer.analysis import Analysis, analyse
from summarizer.errors import Refusal, naming
from summarizer.languages import detect_language, language_code

FEWEST_IN_A_LANGUAGE = 20


class Article(msgspec.Struct, kw_only=True):
    id: object = None
    text: str
    title: str | None = None
    language: str | None = None


class Example(Article, kw_only=True):
    category: str


def answers(file: IO[bytes], train: IO[bytes] | None, categories: str | None) -> Iterator[dict[str, object]]:
    names = starter_categories([name.strip() for name in (categories or "").split(",") if name.strip()])
    if categories is not None and not names:
        raise Refusal(f"--categories names none. Choose from {', '.join(STARTER_CATEGORIES)}.")
    if train is file:
        raise Refusal("--jsonl and --train cannot both be standard input.")
    examples = list(read_records(train, Example)) if train else []
    taught = Counter(_language(example) for _, example in examples)
    batch = Batch()
    spellings: dict[str, str] = {}
    for place, example in examples:
        if not (name := example.category.strip()):
            raise Refusal(f"{place}: the category is empty.")
        batch.teach(_analysed(place, example, taught), spellings.setdefault(name.lower(), name))
    offered = [*spellings.values(), *(name for name in names if name not in spellings)]
    if train and len(offered) < 2:
        raise Refusal(
            f"{getattr(train, 'name', '<stdin>')}: training needs articles of at least two categories."
        )
    ids = []
    for place, article in read_records(file, Article):
        batch.ask(_analysed(place, article, taught))
        ids.append(article.id)
    for article_id, verdict in zip(ids, batch.verdicts(offered or STARTER_CATEGORIES), strict=True):
        yield {"id": article_id, "category": verdict.category, "weak": verdict.weak}


def _language(article: Article) -> str:
    return (
        language_code(article.language)
        if article.language
        else detect_language(f"{article.title or ''} {article.text}")
    )


def _analysed(place: str, article: Article, taught: Counter[str]) -> Analysis:
    language = _language(article)
    if taught and not article.language and taught[language] < FEWEST_IN_A_LANGUAGE <= max(taught.values()):
        # In a batch of one language, a stray other is far likelier a short text misjudged.
        [(language, _)] = taught.most_common(1)
    with naming(place):
        return analyse(article.text, article.title or "", language)
