"""Serving the corpus as news sites on loopback."""

import re
from collections.abc import Sequence
from email.utils import formatdate
from html import escape
from itertools import batched

from benchmarks.corpus import Text
from tests.support.publisher import Publisher

ENTRIES_A_FEED = 100
# Vocabularies are names, not places, and extraction depends on them.
ELSEWHERE = re.compile(r"""(?:https?:|(?<=["']))\\?/\\?/(?!(?:www\.)?(?:schema\.org|w3\.org|ogp\.me))\b""")


class Newsstand(Publisher):
    def page(self, text: Text) -> str:
        """Its addresses are turned back to this server, so that nothing leads to the real publisher."""
        return ELSEWHERE.sub(f"{self.url}/elsewhere/", text.page)

    def feeds(self, texts: Sequence[Text]) -> list[str]:
        return [self._feed(entries) for entries in batched(texts, ENTRIES_A_FEED)]

    def _feed(self, texts: Sequence[Text]) -> str:
        items = "".join(
            f"<item><title>{escape(text.title)}</title><pubDate>{formatdate()}</pubDate>"
            f"<link>{self.serve(f'/{len(self.routes)}.html', self.page(text))}</link>"
            f"<description>{escape(text.text[:150])}</description></item>"
            for text in texts
        )
        name = f"feed{len(self.routes)}"
        feed = f'<rss version="2.0"><channel><title>{name}</title>{items}</channel></rss>'
        return str(self.serve(f"/{name}.xml", feed, "application/rss+xml; charset=utf-8"))

    def handle_error(self, *_: object) -> None:
        """A site that is stopped breaks its connections."""
