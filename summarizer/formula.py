"""The k1–k4 sentence score of Bouras et al."""

from summarizer.brief import Brief
from summarizer.coverage import Coverage

USEFUL_KEYWORDS = 30


def factor(scale: float, weight: float) -> float:
    """k3 from A and cw, or k4 from B and uw."""
    return scale * weight if scale and weight else 1.0


def signed_product(k3: float, k4: float) -> float:
    """The sign table: the reader's word on a keyword overrides its category's."""
    if k4 < 0:
        return abs(k3) * k4
    return k4 if k3 < 0 and k4 > 1 else k3 * k4


def normalisation(useful_in_sentence: int, in_sentence: int, useful_in_text: int) -> float:
    """c · d."""
    return useful_in_sentence**2 / (in_sentence * useful_in_text) if useful_in_sentence else 0.0


def sentence_scores(coverage: Coverage, brief: Brief) -> list[float]:
    weights, total = brief.weights, coverage.counts.total()
    useful = {stem for stem, _ in coverage.counts.most_common(USEFUL_KEYWORDS)}
    in_title = {stem for document in coverage.documents for stem in document.title_stems}

    def term(stem: str) -> float:
        base = coverage.counts[stem] / total * (weights.k1 + weights.k2 * (stem in in_title))
        k3 = factor(weights.a, brief.category.get(stem, 0))
        generic = base * k3 if stem in useful else 0.0
        if not weights.b or (leaning := brief.taste.get(stem)) is None:
            return generic
        personal = base * signed_product(k3, factor(weights.b, leaning.weight))
        return (1 - leaning.evidence) * generic + leaning.evidence * personal

    return [
        normalisation(len(useful & stems), len(stems), len(useful)) * sum(map(term, sorted(stems)))
        for stems in map(set, coverage.sentences.values())
    ]
