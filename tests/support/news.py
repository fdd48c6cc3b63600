"""Invented articles to fill a site with."""

from portal.demo.sample import sample_articles
from tests.support.site import publish

FERRY = (
    "Ferry fares rise",
    "Ferry fares to the outer islands will rise by a tenth in May, the harbour board said on Monday. "
    "The board blamed the price of fuel and repairs to the northern pier.\n\n"
    "Islanders have asked for a cheaper season ticket. A decision on that is due in the autumn.",
)
COMET = (
    "Comet visible at dawn",
    "A green comet will be visible at dawn this week, astronomers at the hill observatory said. "
    "The comet last passed the sun four thousand years ago.\n\n"
    "Binoculars will show its tail low in the eastern sky.",
)
CHEESE = (
    "Goat cheese wins prize",
    "A goat cheese from a valley dairy has won the national cheesemakers' prize for the second year. "
    "Judges praised its ash rind and its taste of hazelnuts.\n\n"
    "The dairy plans to double its herd.",
)


def publish_unrelated(count, **options):
    """Articles that share no keyword, so that each is a story of its own."""
    articles = []
    for number in range(count):
        name = "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")
        first, second, third = (f"{name}{ending}" for ending in ("ork", "ulp", "aft"))
        text = f"The {first} and the {second} were at the {third}, as they had been before."
        articles.append(publish(f"{first} {second}", text, hours_ago=number / 10, **options))
    return articles


def publish_sample(*names):
    """From the demo's edition, by event ("tidal-lagoon") or by article ("tidal-lagoon.courier")."""
    chosen = (each for each in sample_articles() if each.event in names or each.name in names)
    return [publish(each.title, each.text, each.outlet, each.category, each.hours_ago) for each in chosen]


JAGUARS = [
    ("Jaguar profits climb", "The Solihull factory sold more Jaguar saloons abroad."),
    ("Strike vote at Jaguar", "Welders at the Solihull factory want shorter shifts."),
    ("Jaguar cubs filmed", "Cameras hidden in the Amazon rainforest caught two cubs."),
    ("Ranchers fined over jaguar traps", "Snares were seized across the Amazon rainforest."),
]
"""Two about the cars, and two about the cats."""
