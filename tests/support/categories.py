"""Short articles whose category is plain to see, or plainly unclear."""

import random

from categorizer.current import current_lists
from categorizer.keyword_list import KeywordList
from categorizer.models import Filing
from portal.desk.changes import changing
from portal.desk.editors import actions

MATCH = (
    "United win the cup",
    "The striker scored in the stadium. The coach praised the referee after the match.",
)
EARNINGS = (
    "Profit warning",
    "The company told investors that earnings had fallen. Its shareholders expect no dividend.",
)
VAGUE = (
    "A quiet afternoon",
    "Somebody walked along the lane. Nothing happened there, and the kettle stayed warm.",
)

VOCABULARY = {
    "sport": "striker coach referee stadium match velodrome peloton",
    "business": "company investors earnings dividend profit arbitrage escrow",
    "health": "hospital patients doctors vaccine surgery triage catheter",
}
EVERYDAY = "morning street window yellow letter corner brother village evening bridge"


def made_up(category, seed, vocabulary=VOCABULARY):
    """A title and a text of that category's words among everyday ones."""
    choose = random.Random(f"{category} {seed}")
    words = choose.sample(vocabulary[category].split(), 5) + choose.sample(EVERYDAY.split(), 5)
    choose.shuffle(words)
    return f"Report {seed}", f"The {' and the '.join(words)} were there."


def id_of(name):
    return current_lists().id_of(name)


def keywords_of(name, language="en"):
    return KeywordList(current_lists(), id_of(name), language)


def filed(article):
    filing = Filing.objects.get(article=article)
    return f"{filing.category.name} (weak)" if filing.weak else filing.category.name


def do(editor, action, *arguments, seen=None):
    """Makes one logged change, and returns it."""
    with changing(editor, seen=seen) as change:
        action(change, *arguments)
    return change.change


def decide(editor, proposal, seen=None):
    return do(editor, actions.decide, proposal, seen=seen)
