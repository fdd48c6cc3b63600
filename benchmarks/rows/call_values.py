"""What the $names in calls.txt stand for."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable
from html import unescape
from importlib.resources import files
from urllib.parse import quote_plus

from benchmarks.bench import LiveSite
from benchmarks.clients import Reader
from benchmarks.corpus import Corpus
from summarizer.terms import stems_of

Values = dict[str, Callable[[], object]]

ARMS = "form-TOTAL_FORMS=2&form-INITIAL_FORMS=2&form-0-method=nutgraf&form-1-method=nutgraf&form-1-b=9.5"
PICTURES = 20
PICTURE = files("portal.demo") / "pictures" / "tidal-lagoon.courier.webp"


def furnish(site: LiveSite) -> None:
    """Adds what a built site lacks: pictures, and a past experiment in which every reader took part."""
    site.deployment.sql(
        f"INSERT INTO ingest_thumbnail (article_id, digest, webp) "
        f"SELECT id, '', x'{PICTURE.read_bytes().hex()}' FROM ingest_article LIMIT {PICTURES}"
    )
    admin = Reader(site.deployment, "admin")
    admin.ask("/desk/experiments/new/", "POST", f"name=Past&goal=useful&{ARMS}")
    site.deployment.sql(
        "INSERT INTO editions_trial "
        "(experiment_id, user_id, arm, maturity, ends, seen, opens, dwell, useful) "
        "SELECT 1, id, id % 2, CASE id % 3 WHEN 0 THEN 'new' WHEN 1 THEN 'thin' ELSE 'settled' END, "
        "date_joined, 100, id % 31, 20 + id % 97, id % 11 / 10.0 FROM profiles_user"
    )
    admin.ask("/desk/experiments/1/end/", "POST")


def values_for(site: LiveSite, corpus: Corpus, admin: Reader) -> Values:
    chance, oldest_recent = random.Random(0), site.size.articles - site.size.window + 1

    def one_of(rows: str) -> Callable[[], object]:
        found = site.deployment.sql(f"SELECT {rows}")
        return lambda: chance.choice(found)[0]

    def newest(table: str, column: str = "id") -> Callable[[], object]:
        return lambda: site.deployment.sql(f"SELECT {column} FROM {table} ORDER BY rowid DESC LIMIT 1")[0][0]

    def on_page(path: str, pattern: str) -> str:
        return unescape("".join(re.findall(pattern, admin.ask(path).text)[:1]))

    def keyword_sheet() -> str:
        exported = admin.ask("/desk/keywords/export/").text
        return f"{exported}sport,en,{chance.choice(words)},{chance.randint(1, 100)},,\r\n"

    def proposal() -> str:
        word = chance.choice(words)
        return quote_plus(json.dumps([[[category_id(), "en", word], ["added", 60, word]]]))

    texts = [each.text for each in corpus.articles()]
    titles = [each.title.lower() for event in corpus.events() for each in event]
    counts = Counter(word for title in titles for word in re.findall(r"\b[a-z]{6,}\b", title))
    words = [word for word, _ in counts.most_common() if stems_of(word, "en")]
    article = one_of(f"id FROM ingest_article WHERE id >= {oldest_recent}")
    recent_stories = f"story_id FROM stories_membership WHERE article_id >= {oldest_recent}"
    story = one_of(recent_stories)
    long_story = one_of(f"{recent_stories} GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1")()
    category_id = one_of("id FROM categorizer_category WHERE id > 1")
    return {
        "article": article,
        "old_article": one_of(f"id FROM ingest_article WHERE id < {oldest_recent}"),
        "pictured_article": one_of("article_id FROM ingest_thumbnail"),
        "story": story,
        "long_story": lambda: long_story,
        "its_article": one_of(f"article_id FROM stories_membership WHERE story_id = {long_story}"),
        "old_story": one_of(f"story_id FROM stories_membership WHERE article_id < {oldest_recent}"),
        "category": one_of("name FROM categorizer_category"),
        "category_id": category_id,
        "source": one_of("id FROM ingest_source"),
        "source_url": one_of("url FROM ingest_source"),
        "reader": one_of("id FROM profiles_user WHERE role = 1"),
        "secret": newest("delivery_feedkey", "secret"),
        "change": newest("desk_change"),
        "version": newest("editions_weightsversion", "number"),
        "experiment": newest("editions_experiment"),
        "invitation": newest("profiles_invitation"),
        "section": newest("search_savedsearch"),
        "document": newest("documents_savedsummary"),
        "token_id": newest("api_token"),
        "cursor": lambda: on_page("/", r'rel="next" href="\?after=([^"]+)"'),
        "report": lambda: admin.report_on(article(), [article() for _ in range(10)]),
        "common_word": lambda: chance.choice(words[:30]),
        "rare_word": lambda: chance.choice(words[len(words) // 2 :]),
        "phrase": lambda: "+".join(re.findall("[a-z]+", chance.choice(titles))[:2]),
        "number": lambda: chance.randint(10, 99),
        "text_in_form": lambda: quote_plus(chance.choice(texts)),
        "text_in_json": lambda: json.dumps(chance.choice(texts)),
        "text_in_file": lambda: chance.choice(texts),
        "items": lambda: "&".join(f"i={story()}" for _ in range(20)),
        "arms": lambda: ARMS,
        "proposal": proposal,
        "keyword_sheet": keyword_sheet,
        "opml": lambda: admin.ask("/desk/sources/export/").text,
    }
