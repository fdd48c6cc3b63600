"""JSON Feed, versions 1 and 1.1."""

import json
import re
from typing import Any

from ingest import plain
from ingest.addresses import absolute, inherits_path
from ingest.entries import Entry, Feed, check_count, iso_date
from ingest.lead_picture import picture_in_markup
from summarizer.errors import Refusal


def is_json(body: bytes) -> bool:
    return re.match(rb"(\xef\xbb\xbf)?\s*\{", body) is not None


def parse_json_feed(body: bytes, url: str) -> Feed:
    try:
        feed = json.loads(body, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(f"The feed is not valid JSON, at line {error.lineno}: {error.msg}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("The feed is not valid JSON: it is garbled, or nested too deeply.") from error
    items = feed.get("items")
    if not isinstance(items, list):
        raise Refusal("That is JSON, but not a JSON Feed: it has no list of items.")
    check_count(len(items))
    entries = [_entry(item, url) for item in items if isinstance(item, dict)]
    return Feed(plain.unescaped(_field(feed, "title")), absolute(_field(feed, "home_page_url"), url), entries)


def _entry(item: dict[str, Any], url: str) -> Entry:
    markup, tags = _field(item, "content_html"), item.get("tags")
    written = _field(item, "url", "external_url")
    link = absolute(written, url)
    published, updated = iso_date(_field(item, "date_published")), iso_date(_field(item, "date_modified"))
    text = plain.paragraphs(_field(item, "content_text", "summary").splitlines())
    return Entry(
        title=plain.unescaped(_field(item, "title")),
        link=link,
        published=published or updated,
        text=max(plain.text_of_markup(markup), text, key=len),
        guid=plain.line(_field(item, "id")),
        updated=updated if published else None,
        tags=tuple(plain.line(tag) for tag in tags if isinstance(tag, str)) if isinstance(tags, list) else (),
        picture=absolute(_field(item, "image", "banner_image") or picture_in_markup(markup), link or url),
        inherits_path=inherits_path(written),
    )


def _field(record: dict[str, Any], *names: str) -> str:
    """The first of these that has a usable value. One of the wrong type spoils nothing else."""
    values = (record.get(name) for name in names)
    return next((str(value) for value in values if isinstance(value, str | int | float) and value != ""), "")
