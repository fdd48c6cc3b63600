from benchmarks.faults.press import Press, last_line
from tests.support.deployment import Visitor
from tests.support.stored_site import unpack_into


def test_a_database_of_the_first_release_still_opens_and_grows(site):
    unpack_into(site)
    [(saved, title)] = site.sql("SELECT id, title FROM ingest_article WHERE url LIKE '%/0.html'")
    [(followed,)] = site.sql("SELECT id FROM ingest_article WHERE url LIKE '%/3.html'")
    site.start("serve")
    site.wait_for_pages()
    reader = Visitor(site, "reader")
    assert title.split()[1] in reader.get("/saved/")
    assert last_line(0) in reader.get(f"/articles/{saved}/")
    assert last_line(3) in reader.get(f"/articles/{followed}/")
    assert title.split()[1] in reader.get("/profile/")
    with Press() as press:
        press.published = 100
        press.publish(1)
        site.add_feeds(press.feeds[:1])
        site.wait_for("ingest_article WHERE stage = 4 AND url LIKE '%/100.html'")
    assert reader.read(reader.front_page_links()[0])
    assert "Traceback" not in site.log.read_text()
