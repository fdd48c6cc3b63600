"""The captions, credits and promotions that come with an article's text and are no part of its report."""

import re

LONGEST = 600
SIDE = "left|right|cent(?:re|er)"


class Sign:
    """A pattern with its cues: words without which it is not tried, as searching every sentence is slow."""

    def __init__(self, cues: str, pattern: str) -> None:
        """A cue in small letters also counts with a capital, or in capitals."""
        words = cues.split()
        variants = (case(word) for word in words if word.islower() for case in (str.capitalize, str.upper))
        self.cues = frozenset(words).union(variants)
        self.pattern = re.compile(pattern, re.IGNORECASE)

    def is_in(self, sentence: str) -> bool:
        return bool(self.pattern.search(sentence, 0, LONGEST))


CAPTIONS = [
    Sign(
        "pictured left right centre center above below photo image picture",
        rf"\((?:pictured|file|(?:far |top |second )?(?:{SIDE}|above|below)[),])",
    ),
    Sign("pictured left right centre center", rf", (?:{SIDE}|pictured),"),
    Sign("pictured", r"^pictured|\bpictured (?:here|above|below|left|right)"),
    Sign(
        "photo photos photograph image images picture foto bild credit illustration screenshot",
        r"(?:^|[(|/])\s?(?:\w+ )?(?:photo(?:graph)?|image|picture|foto|bild|credit|illustration|screenshot)s?"
        r"\s?(?:[:/]|by\b|via\b|credit|caption|courtesy|copyright|source)",
    ),
    Sign("getty", "getty images"),
    Sign("file", r"\bfile (?:photo|picture|image)"),
    Sign(
        "photo photos photograph image images",
        r"^(?:in this .{0,40}(?:photo|image)|(?:an?|this) (?:\w+ )?(?:image|photo) .{0,40}\bshows\b)",
    ),
    Sign("shown seen", r"\b(?:shown|seen) (?:here|above|below)\b"),
]
CREDITS = [
    Sign("By BY", r"^by\s(?-i:(?:[A-Z][\w.'’-]*+,?\s?|and\s|for\s|in\s){2,9})\W*$"),
    Sign("contributed", "contributed (?:to this|reporting)"),
    Sign(
        "reporting writing editing written edited",
        r"^\(?(?:additional )?(?:reporting|writing|editing|written|edited) by",
    ),
    Sign("published updated", r"^\W?(?:last |first )?(?:published|updated)\b.{0,12}\d"),
    Sign("editor editors", r"^\W?editor['’]?s['’]? note"),
    Sign("copyright", r"^copyright (?:©|\(c\)|\d)"),
    Sign("reserved", "rights reserved"),
    Sign("opinions views", r"\b(?:opinions|views) (?:expressed (?:here|in this)|are (?:mine|my))"),
    Sign(
        "appeared published updated corrected",
        r"^\W?(?:a version of )?this (?:article|story) .{0,30}(?:appeared|published|updated|corrected)",
    ),
]
PROMOTIONS = [
    Sign(
        "sign subscribe click scroll Download Share",
        r"^\W?(?:please )?(?:sign up|subscribe|click|scroll down|download (?:our|the)|share (?:this|your))\b",
    ),
    Sign(
        "Follow Visit Email sure",
        r"^\W?(?:(?:follow|visit|email|be sure to \w+) (?:us\b|him\b|her\b|me\b|our\b|@)"
        r"|(?:follow|be sure to) .{0,40} on (?:twitter|x|facebook|instagram)\b)",
    ),
    Sign(
        "Read Watch See READ WATCH SEE",
        r"^\W?(?:read|watch|see)(?: (?:more|also|next|the full|how|why)\b|:| .*»)",
    ),
    Sign("related advertisement", r"^\W?(?:related\s?(?:\w+\s?)?:|advertisement\b)"),
    Sign(
        "Get Find Check See Read Watch SEE READ WATCH",
        r"\b(?:get|find|check|see|read|watch) .{0,60}\bhere[.!]$",
    ),
    Sign("click", r"\bclick here"),
    Sign("newsletter newsletters", r"\b(?:our|my|this) (?:[\w-]+ ){0,3}newsletter"),
    Sign("inbox", r"\byour inbox"),
    Sign("cookies", r"\b(?:we|site) uses? cookies"),
    Sign("javascript JavaScript", "enable javascript"),
    Sign("subscriber", "already a subscriber"),
    Sign("affiliate", "affiliate links?"),
    Sign("commission", r"\bwe (?:may )?(?:earn|receive) .{0,20}commission"),
    Sign("sponsored compensated", r"\b(?:post|shop|article) (?:is|was|has been) (?:sponsored|compensated)"),
    Sign("http https www", r"https?://|\b(?:visit|go to) www\."),
    Sign(
        "Lesen abonnieren lire abonnez Lee suscríbete Leia Leggi Lees Les Läs Læs",
        r"^\W?(?:lesen sie|abonnieren|(?:[àa] )?lire aussi|abonnez|lee también|suscríbete"
        r"|leia (?:também|mais)|leggi anche|lees ook|l[eäæ]s (?:også|också|mer))",
    ),
]
