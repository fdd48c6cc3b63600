import pytest

from portal.demo.sample import sample_article
from portal.pipeline.catalogue import Offer


@pytest.fixture
def desk(client, editor):
    client.force_login(editor)
    return client


@pytest.fixture
def feed(publisher):
    articles = [sample_article(name) for name in ("marathon.courier", "tennis.lantern")]
    return publisher.serve_articles([(article.title, article.text) for article in articles])


@pytest.fixture(autouse=True)
def offers(monkeypatch, publisher, feed):
    """No test may reach the real catalogue's outlets."""
    home = f"{publisher.url}/"
    offers = [
        Offer("sport", "The Test Gazette", "Games", feed, home),
        Offer("health", "The Dead Herald", "Wards", f"{publisher.url}/gone.xml", home),
    ]
    monkeypatch.setattr("portal.desk.sources.adding.catalogue", lambda: offers)
    return offers
