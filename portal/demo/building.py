"""Filling an empty site with the demo."""

from portal.demo.cast import create_cast
from portal.demo.press import publish_sample_edition
from profiles.chores import count_words


def build_demo() -> None:
    article_ids = publish_sample_edition()
    # Before anyone reads, so that words such as "said" are known to be common and stay off their lists.
    count_words()
    create_cast(article_ids)
