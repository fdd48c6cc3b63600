import pytest

from portal.demo.sample import sample_article
from portal.editions.factors import shares
from summarizer import Brief
from summarizer.analysis import analyse
from summarizer.coverage import Coverage
from summarizer.explanation import explain
from summarizer.taste import stated_taste

ARTICLE = sample_article("tidal-lagoon.courier")


@pytest.mark.parametrize("method", ["nutgraf", "paper"])
@pytest.mark.parametrize("likes", [[], ["birds"]])
def test_the_bars_add_up_to_the_score_and_k4_is_the_readers_alone(method, likes):
    brief = Brief(method=method, category={"lagoon": 1.5, "bill": -1}, taste=stated_taste(likes, [], "en"))
    for explanation in explain(Coverage([analyse(ARTICLE.text, ARTICLE.title)]), brief):
        bars = shares(explanation)
        assert sum(bars.values()) == pytest.approx(explanation.score, abs=1e-4)
        assert (bars["k4 reader"] > 1e-6) == (bool(likes) and "bird" in explanation.sentence.text.lower())
