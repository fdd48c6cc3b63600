"""The captions, credits and promotions that come with an article's text and are no part of its report."""

import re

LONGEST = 600
# Searching every sentence for every pattern is slow, so each has cues: words without which it cannot match.
CAPTION_CUES = """pictured photo photos photograph image images picture foto bild left right centre center
    above below credit getty here illustration screenshot"""
CAPTION = r"""
      \((?:pictured|file|(?:far\ |top\ |second\ )?(?:left|right|cent(?:re|er)|above|below)[),])
    | ^pictured | \bpictured\ (?:here|above|below|left|right) | ,\ (?:left|right|cent(?:er|re)|pictured),
    | (?:^|[(|/])\s?(?:\w+\ )?(?:photo(?:graph)?|image|picture|foto|bild|credit|illustration|screenshot)s?
      \s?(?:[:/]|by\b|via\b|credit|caption|courtesy|copyright|source)
    | getty\ images | \bfile\ (?:photo|picture|image) | ^in\ this\ .{0,40}(?:photo|image)
    | \b(?:shown|seen)\ (?:here|above|below)\b
    | ^(?:an?|this)\ (?:\w+\ )?(?:image|photo)\ .{0,40}\bshows\b
"""

CREDIT_CUES = """By BY contributed reporting writing editing written edited published updated editor copyright
    reserved opinions views article corrected appeared"""
CREDIT = r"""
      ^by\s(?-i:(?:[A-Z][\w.'’-]*+,?\s?|and\s|for\s|in\s){2,9})\W*$
    | contributed\ (?:to\ this|reporting)
    | ^\(?(?:additional\ )?(?:reporting|writing|editing|written|edited)\ by
    | ^\W?(?:last\ |first\ )?(?:published|updated)\b.{0,12}\d
    | ^\W?editor['’]?s['’]?\ note | ^copyright\ (?:©|\(c\)|\d) | rights\ reserved
    | \b(?:opinions|views)\ (?:expressed\ (?:here|in\ this)|are\ (?:mine|my))
    | ^\W?(?:a\ version\ of\ )?this\ (?:article|story)\ .{0,30}(?:appeared|published|updated|corrected)
"""

PROMOTION_CUES = """sign subscribe subscriber newsletter click Follow Read Watch See READ WATCH SEE related
    cookies javascript JavaScript Download Share advertisement affiliate commission sponsored compensated
    http https www Email Scroll Get Find Check Visit sure inbox Lesen abonnieren lire abonnez Lee suscríbete
    Leia Leggi Lees Les Läs Læs"""
PROMOTION = r"""
      ^\W?(?:please\ )?(?:sign\ up|subscribe|click|scroll\ down|download\ (?:our|the)|share\ (?:this|your))\b
    | ^\W?(?:follow|visit|email|be\ sure\ to\ \w+)\ (?:us\b|him\b|her\b|me\b|our\b|@)
    | ^\W?(?:follow|be\ sure\ to)\ .{0,40}\ on\ (?:twitter|x|facebook|instagram)\b
    | ^\W?(?:read|watch|see)(?:\ (?:more|also|next|the\ full|how|why)\b|:|\ .*»)
    | ^\W?(?:related\s?(?:\w+\s?)?:|advertisement\b)
    | \b(?:get|find|check|see|read|watch)\ .{0,60}\bhere[.!]$
    | \bclick\ here | \b(?:our|my|this)\ (?:[\w-]+\ ){0,3}newsletter | \byour\ inbox
    | \b(?:we|site)\ uses?\ cookies | enable\ javascript | already\ a\ subscriber
    | affiliate\ links? | \bwe\ (?:may\ )?(?:earn|receive)\ .{0,20}commission
    | \b(?:post|shop|article)\ (?:is|was|has\ been)\ (?:sponsored|compensated)
    | https?:// | \b(?:visit|go\ to)\ www\.
    | ^\W?(?:lesen\ sie | abonnieren | (?:[àa]\ )?lire\ aussi | abonnez | lee\ también | suscríbete
      | leia\ (?:também|mais) | leggi\ anche | lees\ ook | l[eäæ]s\ (?:også|också|mer))
"""


class Furniture:
    """One kind of it."""

    def __init__(self, cues: str, pattern: str) -> None:
        """A cue in small letters also counts with a capital, or in capitals."""
        words = cues.split()
        variants = (case(word) for word in words if word.islower() for case in (str.capitalize, str.upper))
        self.cues = frozenset(words).union(variants)
        self.pattern = re.compile(pattern, re.IGNORECASE | re.VERBOSE)

    def includes(self, sentence: str, words: list[str]) -> bool:
        return not self.cues.isdisjoint(words) and bool(self.pattern.search(sentence, 0, LONGEST))


CAPTIONS = Furniture(CAPTION_CUES, CAPTION)
CREDITS = Furniture(CREDIT_CUES, CREDIT)
PROMOTIONS = Furniture(PROMOTION_CUES, PROMOTION)
