import nltk
import pytest

from summarizer import Brief, Budget, Refusal, summarize_coverage
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.methods import wordnet
from tests.support.wordnet import need_wordnet


@pytest.mark.parametrize(
    "words", [("cars", "automobile"), ("oak", "Trees"), ("tree", "trunk"), ("forest", "trees")], ids=str
)
def test_synonyms_hypernyms_and_meronyms_are_related(words):
    need_wordnet()
    assert wordnet.related_pairs([*words, "election", "zzxq"]) == {(0, 1), (1, 0)}


def test_csis_favours_the_term_that_wordnet_ties_to_the_rest():
    need_wordnet()
    coverage = Coverage([analyse("Zinc fell. Cars sold. Zinc coats cars. Automobiles rust.", language="en")])
    csit, csis = (
        summarize_coverage(coverage, Brief(Budget(2, "sentences"), method=method)).text
        for method in ("csit", "csis")
    )
    assert csit == "Zinc fell. Zinc coats cars."
    assert csis == "Cars sold. Zinc coats cars."


def test_a_missing_wordnet_is_explained_in_one_line(monkeypatch, tmp_path):
    monkeypatch.setattr(wordnet, "DEBIAN_FOLDER", tmp_path)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(Refusal, match=r"^[^\n]*apt install wordnet-base[^\n]*$"):
        wordnet.wordnet.__wrapped__()
