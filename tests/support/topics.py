"""Made-up reports on a few topics, each about another event, for tests of learning and ranking."""

import random
import string

from profiles.item import article_item
from summarizer.analysis import analyse
from tests.support.site import publish

CATEGORY = {"volcano": "science", "telescope": "science", "cricket": "sport", "inflation": "business"}
WORDS = {
    "volcano": ["volcano", "eruptions", "lava", "crater", "magma", "geologists"],
    "telescope": ["telescope", "galaxies", "orbit", "comet", "astronomers", "observatory"],
    "cricket": ["cricket", "wickets", "batsman", "bowler", "innings", "umpire"],
    "inflation": ["inflation", "prices", "wages", "mortgages", "lenders", "economists"],
}


def report(topic, number):
    """A title and a text that have the topic's words, and names that no other report has."""
    chance = random.Random(f"{topic} {number}")
    names = ["".join(chance.choices(string.ascii_lowercase, k=7)).title() for _ in range(9)]
    sentences = (
        "The {} and the {} were seen by {} and {} in {} with the {}.".format(
            *chance.sample(WORDS[topic], 2), *chance.sample(names[1:], 2), names[0], topic
        )
        for _ in range(6)
    )
    return f"{names[0]} {topic} is seen by {names[1]}", " ".join(sentences)


def item_on(topic, number, published, outlet="Gazette"):
    """Its key is the number."""
    title, text = report(topic, number)
    return article_item(number, analyse(text, title, "en"), CATEGORY[topic], outlet, published)


def publish_on(topic, number=0, **options):
    return publish(*report(topic, number), category=CATEGORY[topic], **options)
