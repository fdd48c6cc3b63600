"""Feeds and pages as publishers write them, and the ingest steps run in turn."""

from html import escape
from ipaddress import ip_network

from ingest import due
from ingest.articles import extract_articles
from ingest.http import FetchPolicy
from ingest.models import Article, Stage
from ingest.pages import fetch_page
from ingest.sources import check_source

LOOPBACK = FetchPolicy(allowed_networks=(ip_network("127.0.0.1/32"),), host_delay=0)
RSS = "application/rss+xml"
HEADLINE = "Harbour ferry returns after repairs"
PARAGRAPHS = [
    "The harbour ferry returned to service on Monday after four months of repairs to its hull and engines.",
    "Commuters who had been driving around the estuary queued at the north pier before the first sailing.",
    "The operator said that the work had cost less than a new boat and would keep this one afloat for years.",
    "A second vessel is to be overhauled in the autumn, when fewer visitors come to the islands by sea.",
    "Fares will stay as they are until the spring, and season tickets have been extended by four months.",
    "The council is still deciding whether to pay for a late crossing on Friday and Saturday evenings.",
]
BODY = "\n\n".join(PARAGRAPHS)
TEASER = "The harbour ferry returned to service on Monday."


def item(title="", link="", **others):
    """The values are XML, and are not escaped."""
    fields = {name: value for name, value in {"title": title, "link": link}.items() if value} | others
    return f"<item>{''.join(f'<{name}>{value}</{name}>' for name, value in fields.items())}</item>"


def rss(*items, title="The Test Gazette", link="https://gazette.example/"):
    channel = f"<title>{title}</title><link>{link}</link>{''.join(items)}"
    return f'<rss version="2.0"><channel>{channel}</channel></rss>'


def page(headline=HEADLINE, paragraphs=PARAGRAPHS, head="", extra=""):
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return (
        f"<!doctype html><html><head><title>{headline} | Gazette</title>{head}</head><body>"
        f'<nav><a href="/">Home</a></nav><article><h1>{headline}</h1>{text}{extra}</article></body></html>'
    )


def check(source, policy=LOOPBACK):
    source.refresh_from_db()
    check_source(source, policy)
    source.refresh_from_db()
    return source


def extract_all():
    for article in list(Article.objects.filter(stage=Stage.EXTRACT)):
        extract_articles([article])
    Article.objects.filter(stage=Stage.GROUP).update(stage=Stage.READY)
    return list(Article.objects.order_by("title", "pk"))


def read_all(policy=LOOPBACK):
    """Fetches and extracts what is due, and returns every article by headline."""
    for article in [*due.pages_due(), *due.page_retries_due()]:
        fetch_page(article, policy)
    return extract_all()


def paths_asked(publisher):
    return [path for path, _ in publisher.requests]
