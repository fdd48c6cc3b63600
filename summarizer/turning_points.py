"""The turns that a story can take, each in the many English words that report it.

Comparing these, and not words, keeps "two killed" from looking new after "two died".
"""

import re

TURNS = {
    name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for name, words in {
        "death": r"die[sd]?|dead(?:ly)?|deaths?|kill(?:s|ed|ing)?|bodies|fatal\w*|murder\w*|slain|perish\w*"
        r"|(?:los\w+|claim\w*) (?:\w+ ){1,2}(?:life|lives)|passe[sd] away",
        "arrest": r"arrest\w*|detain\w*|custody|apprehend\w*|captured|held (?:over|on|after|by)",
        "charge": r"charge[sd]|indict\w*|prosecuted",
        "verdict": r"guilty|convict\w*|acquit\w*|verdict|cleared",
        "sentence": r"sentenc\w+|jail\w*|imprison\w*|prison",
        "departure": r"resign\w*|quits?|step(?:s|ped|ping)? (?:down|aside)|(?:stands?|stood) down|sack\w+"
        r"|fired|ousted|dismissed|retir\w+",
        "agreement": r"agree\w*|deal|settle\w*|ceasefire|truce|accord|pact|sign(?:s|ed)",
        "approval": r"approv\w+|pass(?:es|ed)|ratif\w+|vote[sd]|adopt\w+|go-ahead|green light",
        "refusal": r"reject\w*|veto\w*|block\w+|overturn\w*|turn\w* down|rebuff\w*|str\w+ down|refus\w+",
        "cancellation": r"cancel\w*|call\w* off|scrap\w*|abandon\w*|suspend\w*|withdr\w+|halt\w*|postpon\w+"
        r"|closed|closure|shut\w*|stop(?:s|ped)",
        "recovery": r"found|finds?|rescued|recover\w*|freed|released|discover\w+|saved",
        "resumption": r"reopen\w*|resum\w+|restor\w+|restart\w*|lift(?:s|ed)",
        "evacuation": r"evacuat\w+|flee\w*|fled|leave their homes",
        "collapse": r"collaps\w+|bankrupt\w*|insolven\w+|liquidat\w+|(?:goes|went|gone) bust",
        "result": r"wins?(?! approval| backing| support)|won(?!['’]t)|(?:re-?)?elected|victor\w+"
        r"|beat(?:s|en)?|defeat\w*|loses|triumph\w*",
        "ban": r"ban(?:s|ned)?|barred|outlaw\w*|prohibit\w*|recall(?:s|ed)?|ground(?:s|ed)",
        "lawsuit": r"sue[sd]?|suing|(?:law)?suits?|legal action",
        "admission": r"admit\w*|confess\w*|apolog\w+|sorry|acknowledg\w+|conced\w+",
    }.items()
}
HEDGE = re.compile(
    r"\b(?:no|not|nobody|never|yet|could|may|might|would|should|must|if|whether|unless|calls? (?:for|on)"
    r"|urg\w+|demand\w*|refus\w+|pressure|fear\w*|hop\w+|seek\w*|threat\w+)\b[^.,;:!?]*$",
    re.IGNORECASE,
)
HEDGE_REACH = 45


def turns_in(headline: str) -> list[str]:
    return [turn for turn in TURNS if reports(headline, turn)]


def reports(text: str, turn: str) -> bool:
    """Whether the text says that it happened. "No arrests" and "urged to resign" do not."""
    return any(
        not HEDGE.search(text, max(found.start() - HEDGE_REACH, 0), found.start())
        for found in TURNS[turn].finditer(text)
    )
