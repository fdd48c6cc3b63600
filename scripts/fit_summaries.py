"""Fit summarizer/model.json to summaries that people wrote.

    python -m scripts.fit_summaries articles.jsonl more.jsonl.gz

Each line has `text`, `references` (a list of summaries) and optionally `title`. Only every other record is
used, starting with the first, so that the rest can judge the result. Raise `analysis.VERSION` afterwards.
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from itertools import chain, combinations, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from summarizer import Brief, model
from summarizer.analysis import FLAW, WORDS, analyse
from summarizer.arrays import Floats
from summarizer.coverage import Coverage
from summarizer.evaluation.rouge import rouge_n, tokens
from summarizer.features import Measures
from summarizer.flaws import Flaw
from summarizer.methods.nutgraf_scores import Candidates
from summarizer.parsing import ParsedText
from summarizer.terms import stems_of

SENTENCES_TRIED, MOST_IN_A_SUMMARY = 14, 4
SHORTEST, LONGEST = 36, 60
RIDGE = 3.0


class Example(NamedTuple):
    text: str
    title: str
    references: list[str]


def read_examples(path: Path) -> Iterator[Example]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, islice(lines, 0, None, 2)):
            yield Example(record["text"], record.get("title", ""), record["references"])


def measures_of(example: Example) -> Measures:
    analysis = analyse(example.text, example.title)
    return Measures(ParsedText(example.text, analysis.language), analysis.layout[:, FLAW] < Flaw.FRAGMENT)


def fit_keywords(examples: list[Example]) -> dict[str, float]:
    """Logistic regression on whether each keyword is in the first reference."""
    rows, used = [], []
    for example in examples:
        measures = measures_of(example)
        features = measures.keyword_features()
        reference = set(stems_of(example.references[0], measures.parsed.language))
        rows.append(np.column_stack(list(features.values())))
        used += [stem in reference for stem in measures.parsed.stems]
    fitted = LogisticRegression(solver="newton-cholesky", fit_intercept=False).fit(np.vstack(rows), used)
    return dict(zip(features, fitted.coef_[0].round(2).tolist(), strict=True))


def trial_summaries(example: Example) -> Iterator[tuple[Floats, float]]:
    """The features and ROUGE-1 + ROUGE-2 of each summary that the text's densest sentences can make."""
    coverage = Coverage([analysis := analyse(example.text, example.title)])
    candidates, grid, brief = Candidates(coverage), coverage.grid, Brief()
    formula, lengths = candidates.formula, grid.layout[:, WORDS].astype(int)
    total = brief.weights.k1 + brief.weights.k2 * candidates.title_share
    useful = grid.row_sums(formula.factors(brief).terms) / total
    others = grid.row_sums(formula.w * ~formula.useful)
    features = np.column_stack((useful, useful * np.multiply(*formula.c_and_d()), others, analysis.traits))
    has = np.array([grid.keywords_in([row]) for row in range(grid.height)])
    repetition = (has * formula.w * (1 - formula.w)) @ has.T

    densest = np.argsort(lengths / 20 - useful, kind="stable")
    rows = sorted(densest[candidates.allowed[densest]][:SENTENCES_TRIED])
    words = {row: tokens(grid.sentence(row).text, analysis.language) for row in rows}
    references = [tokens(reference, analysis.language) for reference in example.references]
    for group in chain.from_iterable(combinations(rows, size + 1) for size in range(MOST_IN_A_SUMMARY)):
        if SHORTEST <= sum(lengths[row] for row in group) <= LONGEST:
            summary = [word for row in group for word in words[row]]
            repeated = sum(repetition[pair] for pair in combinations(group, 2))
            rouge = 100 * sum(rouge_n(summary, references, n).f1 for n in (1, 2))
            yield np.append(features[list(group)].sum(axis=0), -repeated), rouge


def fit_sentences(examples: list[Example]) -> tuple[dict[str, float], dict[str, float]]:
    """Ridge regression on how much better each summary is than the others of its text."""
    rows, gains, shares = [], [], []
    for example in examples:
        if trials := list(trial_summaries(example)):
            features, rouge = map(np.array, zip(*trials, strict=True))
            rows.append(features - features.mean(axis=0))
            gains.append(rouge - rouge.mean())
            shares += [1 / (len(trials) + 30)] * len(trials)
    fitted = Ridge(RIDGE, fit_intercept=False).fit(np.vstack(rows), np.concatenate(gains), shares).coef_
    _, c_and_d, others, *traits, repetition = (fitted / fitted[0]).round(2).tolist()
    formula = {"c and d": c_and_d, "other keywords": others, "repetition": repetition}
    return dict(zip(model.SENTENCE, traits, strict=True)), formula


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, default=model.PATH)
    arguments = parser.parse_args()
    examples = [example for path in arguments.files for example in read_examples(path)]
    keyword = fit_keywords(examples)
    # The sentences are fitted to analyses that already use the new keyword weights.
    model.KEYWORD.update(keyword)
    sentence, formula = fit_sentences(examples)
    fitted = {"keyword": keyword, "sentence": sentence, "formula": formula}
    arguments.output.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
