import gzip

from benchmarks.faults.press import Press, last_line
from tests.support.deployment import Visitor
from tests.support.stored_site import FOLLOWED, SAVED, STORED_SITE, article_id


def test_a_database_of_the_first_release_still_opens_and_grows(site):
    site.begin_with(gzip.decompress(STORED_SITE.read_bytes()))
    saved, followed = article_id(site, SAVED), article_id(site, FOLLOWED)
    [(title,)] = site.sql(f"SELECT title FROM ingest_article WHERE id = {saved}")
    site.start("serve")
    site.wait_for_pages()
    reader = Visitor(site, "reader")
    for page in ("/saved/", "/history/", "/profile/"):
        assert title.split()[1] in reader.get(page), page
    assert last_line(SAVED) in reader.get(f"/articles/{saved}/")
    assert last_line(FOLLOWED) in reader.get(f"/articles/{followed}/")
    with Press() as press:
        press.published = 100
        press.publish(1)
        site.add_feeds(press.feeds[:1])
        site.wait_for("ingest_article WHERE stage = 4 AND url LIKE '%/100.html'")
    assert reader.read(reader.front_page_links()[0])
    assert "Traceback" not in site.log.read_text()
