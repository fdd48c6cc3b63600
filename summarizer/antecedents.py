"""Which sentences lean on an earlier one, as "He denied it" and "But prices fell" do."""

import re
from functools import cache

from summarizer.flaws import Flaw
from summarizer.parsing import ParsedText

FURTHEST = 3
OPENERS = {
    "en": "He|She|They|His|Her|Their|Its|Him|But|And|Or|So(?! far)|Yet|However|Meanwhile|Also|Instead"
    "|Still|Then|That|Those(?! who)|These(?! days)|Such|Both(?! [A-Z])|Neither|Nor|Others|Another"
    "|Nevertheless|Nonetheless|Moreover|Furthermore|Additionally|Similarly|Likewise|Therefore|Thus"
    "|Indeed|Otherwise|Besides|Plus|Here|By contrast|At the same time|In addition"
    "|In (?:it|them|each case|both cases|that|this|response|turn),?|It is for (?:this|that)|In fact"
    "|In other words|As a result,|For (?:example|instance)|On the other hand|Even so|After all"
    "|This(?! (?:week|month|year|morning|summer|winter|spring|fall|autumn|season|weekend))"
    "|The (?:latter|former),|Among (?:them|these)|Of (?:them|these|those(?! who))",
    "fr": "Il(?! (?:y|faut|s['’]agit))|Elle|Ils|Elles|Mais|Et|Or|Car|Cependant|Pourtant|Toutefois|Puis"
    "|Ensuite|Cela|Celui-ci|Celle-ci|Ce dernier|Cette dernière|En revanche|Par ailleurs|En effet"
    "|De plus|Selon (?:lui|elle|eux)",
    "de": "Er|Sie|Ihre?|Seine?|Ihm|Aber|Doch|Und|Denn|Dabei|Damit|Dafür|Dazu|Daher|Deshalb|Darin|Darauf"
    "|Davon|Zudem|Außerdem|Allerdings|Dennoch|Trotzdem|Diese[rs]?|Dies|Dort"
    "|Beides|Dagegen|Dorthin|Seither|Zugleich|Deswegen|Hinzu|Auch (?:er|sie|das)|So (?:soll|sei|hat)"
    "|Danach|Demnach"
    "|Stattdessen|Das (?:ist|sei|war|hat)",
    "es": "Él|Ella|Ellos|Ellas|Pero|Y|Sin embargo|Además|No obstante|Por eso|Por ello|Asimismo|También|Eso"
    "|Esto",
    "pt": "Ele|Ela|Eles|Elas|Mas|E|Porém|No entanto|Contudo|Além disso|Também|Isso|Por isso|Segundo el[ea]",
    "it": "Lui|Lei|Loro|Ma|E|Però|Tuttavia|Inoltre|Infatti|Invece|Quindi|Ciò",
    "nl": "Hij|Zij|Ze|Haar|Hun|Maar|En|Toch|Ook|Bovendien|Daarom|Daarnaast|Dat|Die",
    "no": "Han|Hun|Ho|Hans|Hennes|Men|Og|Likevel|Dessuten|Derfor|Dermed|Dette",
    "da": "Han|Hun|Hans|Hendes|Men|Og|Alligevel|Desuden|Derfor|Dermed|Dette",
    "sv": "Han|Hon|Hans|Hennes|Men|Och|Ändå|Dessutom|Därför|Därmed|Detta",
    "pl": "On|Ona|Oni|Jego|Jej|Ale|Jednak|Ponadto|Dlatego|Natomiast",
    "cs": "On|Ona|Oni|Jeho|Její|Ale|Jenže|Navíc|Proto|Podle n(?:ěj|í|ich)",
    "ru": "Он|Она|Они|Его|Е[её]|Их|Но|А|И|Однако|Также|Кроме того|При этом|Поэтому|По (?:его|е[её]) словам",
    "uk": "Він|Вона|Вони|Його|Її|Але|А|І|Однак|Проте|Також|Крім того|За (?:його|її) словами",
    "ko": "그러나|하지만|그리고|그래서|그는|그녀는|또한?|한편|이에|이어|그건",
}
UNSPACED_OPENERS = {
    "zh": "他|她|但|然而|此外|因此|不过|同时",
    "ja": "彼|しかし|また|だが|そして|一方|その|これ",
}
# A speaker named only by a pronoun, after the quotation or claim.
UNNAMED_SPEAKER = {
    "en": re.compile(r"""[,"”'’] (?:he|she|they) (?:said|says|adds|told|wrote|\w+ed)\b"""),
    "fr": re.compile(r"-(?:il|elle)\b(?! \?)"),
    "de": re.compile(r", (?:sagte?|so) (?:er|sie)\b"),
    "no": re.compile(r", (?:sier|sa|forteller) (?:han|hun)\b"),
}


def antecedents_of(parsed: ParsedText, flaws: list[Flaw]) -> list[int]:
    """For each sentence, how far back the one that it needs is, or 0. Without one it is marked an orphan."""
    opener, unnamed = _opener(parsed.language), UNNAMED_SPEAKER.get(parsed.language)
    distances = [0] * len(flaws)
    standing = None
    for number, sentence in enumerate(parsed.sentences):
        if flaws[number] > Flaw.FRAGMENT:
            continue
        if not opener.match(sentence) and not (unnamed and unnamed.search(sentence)):
            standing = None if flaws[number] else number
        elif standing is not None and number - standing <= FURTHEST:
            distances[number] = number - standing
        else:
            flaws[number] = flaws[number] or Flaw.ORPHAN
    return distances


@cache
def _opener(language: str) -> re.Pattern[str]:
    if language in UNSPACED_OPENERS:
        return re.compile(UNSPACED_OPENERS[language])
    return re.compile(rf"\W*(?:{OPENERS.get(language, '(?!)')})(?![\w-])")
