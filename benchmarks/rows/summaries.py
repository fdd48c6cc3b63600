"""Summarising, beside sumy's LexRank, in CPU time of this process."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import click
import sentencex

from benchmarks.bench import Bench
from benchmarks.figures import Figure
from summarizer import Brief, summarize, summarize_coverage
from summarizer.analysis import Analysis, analyse
from summarizer.coverage import Coverage
from summarizer.taste import Leaning

ARTICLE_WORDS, STORY_WORDS = 60, 250
KEYWORDS_A_READER = 200
INPUTS_A_TURN = 20


def article(bench: Bench) -> Iterator[Figure]:
    """Summarising an article from raw text, beside sumy's LexRank"""
    texts = [[each.text] for each in bench.corpus.articles()[: bench.samples + 1]]
    costs = _costs(texts, partial(summarize, words=ARTICLE_WORDS), lexrank)
    yield Figure(f"mean of {len(texts) - 1}", *costs, "ms CPU", times_faster=6)


def story(bench: Bench) -> Iterator[Figure]:
    """Summarising a story from raw text, beside sumy's LexRank"""
    stories = [[each.text for each in texts] for texts in bench.corpus.stories()[: bench.samples + 1]]
    costs = _costs(stories, partial(summarize, words=STORY_WORDS), lexrank)
    yield Figure(f"mean of {len(stories) - 1}", *costs, "ms CPU", times_faster=10)


def reader(bench: Bench) -> Iterator[Figure]:
    """One more reader's summary of a stored article, beside sumy's LexRank"""
    texts = [each.text for each in bench.corpus.articles()[: bench.samples + 1]]
    analyses = {text: analyse(text) for text in texts}
    stored = {text: analysis.dump() for text, analysis in analyses.items()}
    kept = {text: Coverage([analysis]) for text, analysis in analyses.items()}
    for coverage in kept.values():
        summarize_coverage(coverage, Brief())
    common = Counter(stem for analysis in analyses.values() for stem in analysis.stems).most_common()
    stems = [stem for stem, _ in common[::5][:KEYWORDS_A_READER]]
    brief = Brief(taste={stem: Leaning(1.5 if rank % 3 else -1.5, 0.8) for rank, stem in enumerate(stems)})
    from_memory, from_row, theirs = _costs(
        texts,
        lambda text: summarize_coverage(kept[text], brief),
        lambda text: summarize_coverage(Coverage([Analysis.load(stored[text], text, "")]), brief),
        lambda text: lexrank([text]),
    )
    yield Figure("that another reader has been shown", from_memory, theirs, "ms CPU", times_faster=100)
    yield Figure("that must first be unpacked from its row", from_row, theirs, "ms CPU", times_faster=100)


def _costs[Input](inputs: Sequence[Input], *ways: Callable[[Input], object]) -> list[float]:
    """Mean milliseconds for each way. The first input only warms it up; each of the rest is seen once.

    The ways take turns, so that they share the machine's slow spells.
    """
    seconds = [0.0] * len(ways)
    for way in ways:
        way(inputs[0])
    for start in range(1, len(inputs), INPUTS_A_TURN):
        for number, way in enumerate(ways):
            began = time.process_time()
            for each in inputs[start : start + INPUTS_A_TURN]:
                way(each)
            seconds[number] += time.process_time() - began
    return [1000 * total / (len(inputs) - 1) for total in seconds]


class Tokenizer:
    """Faster than sumy's own, which would also download NLTK's data."""

    to_sentences = staticmethod(partial(sentencex.segment, "en"))
    to_words = staticmethod(re.compile(r"[^\W\d_]+(?:['-]\w+)*").findall)


def lexrank(texts: Sequence[str]) -> object:
    """Nearly all its time goes on ranking, so the length that is asked for hardly matters."""
    summarizer, parser = _sumy()
    return summarizer(parser.from_string("\n\n".join(texts), Tokenizer()).document, 3)


@cache
def _sumy() -> tuple[Any, Any]:
    try:
        from sumy.nlp.stemmers import Stemmer
        from sumy.parsers.plaintext import PlaintextParser
        from sumy.summarizers.lex_rank import LexRankSummarizer
        from sumy.utils import get_stop_words
    except ImportError as error:
        raise click.ClickException("This row needs sumy, which the extra called bench installs.") from error
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return summarizer, PlaintextParser
