import re
import socket
import subprocess
from collections import Counter
from urllib.request import ProxyHandler, build_opener

import pytest

from categorizer.starter import STARTER_CATEGORIES
from ingest.models import Article
from portal.demo.building import build_demo
from portal.demo.cast import CAST, READERS
from portal.demo.sample import sample_articles
from portal.pipeline.refresh import refresh
from tests.support.command import NUTGRAF, environment


def test_the_edition_is_long_and_varied_enough():
    articles = sample_articles()
    assert len(articles) >= 60
    assert all(250 <= len(article.text.split()) <= 500 for article in articles)
    assert {article.category for article in articles} == set(STARTER_CATEGORIES)
    assert sum(count > 1 for count in Counter(article.event for article in articles).values()) >= 12
    assert len({article.text for article in articles}) == len(articles) - 1


def test_the_demo_is_built_offline_and_its_readers_differ(client, db, settings, monkeypatch):
    settings.DEMO = True
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_, **__: pytest.fail(f"looked up {host}"))
    build_demo()
    assert sorted(Article.objects.values_list("text", flat=True)) == sorted(a.text for a in sample_articles())

    nature, money = (" ".join(column["sentences"]) for column in client.get("/demo/").context["columns"])
    assert re.search("birds|salmon|habitat", nature, re.I)
    assert not re.search("birds|salmon|habitat", money, re.I)
    assert re.search("investors|shares|profit", money, re.I)
    assert not re.search("investors|shares|profit", nature, re.I)

    pages = {name: client.post(f"/demo/enter/{name}/", follow=True) for name in CAST}
    assert {page.status_code for page in pages.values()} == {200}
    first, second = ([card.id for card in pages[part.name].context["page"].cards] for part in READERS)
    assert len(first) == len(second) == 20
    assert first != second

    added = client.post("/desk/sources/add/", {"from": "address", "url": "news.example"}, follow=True)
    assert "The demo is offline" in added.text
    refresh(force=True)


@pytest.mark.parametrize("demo", [False, True])
def test_one_click_never_opens_a_real_account(client, admin, settings, demo):
    settings.DEMO = demo
    assert client.post("/demo/enter/admin/").status_code == (400 if demo else 404)
    assert "_auth_user_id" not in client.session


def test_the_command_leaves_the_real_site_alone_and_nothing_behind(tmp_path):
    real = {"NUTGRAF_DATA_DIR": tmp_path / "real", "DATABASE_URL": "unusable", "REDIS_URL": "unusable"}
    variables = environment(TMPDIR=tmp_path, **real)
    command = [*NUTGRAF, "demo", "--port", "0"]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(address, timeout=120) as page:
                assert b"One article, two summaries" in page.read()
        finally:
            server.terminate()
    assert not (tmp_path / "real").exists()
    assert list(tmp_path.glob("nutgraf-demo-*")) == []
