"""Keyword lists as CSV that survives a spreadsheet.

Each row carries the learned weight beside the weight in force. That is how an import tells the cells that
somebody edited from those that retraining has moved on from.
"""

import csv
import io
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from operator import itemgetter

from categorizer.classifier import STRONG
from categorizer.current import Lists
from categorizer.decisions import Decision, Keyword, Proposal, Ruling, checked_language, checked_weight
from categorizer.keyword_list import USUAL_WEIGHT, KeywordList, Row
from summarizer.errors import Refusal, naming
from summarizer.languages import language_code

COLUMNS = ("category", "language", "keyword", "weight", "decision", "learned")
LARGEST_FILE = 5_000_000
RESET = "reset"
RULINGS = {ruling.value: ruling for ruling in Ruling} | {
    "approve": Ruling.APPROVED,
    "reweight": Ruling.REWEIGHTED,
    "add": Ruling.ADDED,
    "ban": Ruling.BANNED,
}
# Anything else might be taken for a formula, a number or a date.
PLAIN_TEXT = re.compile(r"[^\W\d_][^\d;\t]*")
TRUTHS = {"true", "false"}
# Three decimals without an exponent might be a thousands separator.
NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d{1,2}|(?:[.,]\d{1,17})?e[+-]?\d{1,2})?", re.IGNORECASE)


def export_csv(keyword_lists: Iterable[KeywordList]) -> bytes:
    """`csv.writer` takes twice as long over these thousands of rows, hardly any of which need quotes."""
    lines = [",".join(COLUMNS)]
    for keywords in keyword_lists:
        lines += _lines(keywords)
    # Without the byte order mark, Excel garbles accents.
    return "\r\n".join([*lines, ""]).encode("utf-8-sig")


def read_csv(data: bytes, lists: Lists, language: str, *, adopt_learned: bool = False) -> Proposal:
    """The decisions in the file that differ from those in force. `language` is for rows that name none.

    With `adopt_learned`, the strong keywords that nobody edited count as approved: that copies another site.
    """

    @cache
    def list_for(category: str, code: str) -> KeywordList:
        return KeywordList(lists, lists.id_of(category), checked_language(language_code(code or language)))

    def is_news(cells: dict[str, str]) -> bool:
        list_for(cells["category"], cells["language"])  # refuses one that the site lacks
        return not _is_untouched(cells) or (adopt_learned and abs(_number(cells["weight"]) or 0) >= STRONG)

    said: dict[Keyword, tuple[int, Decision | None]] = {}
    proposal = {}
    for number, cells in _rows(data, is_news):
        with naming(f"Row {number}"):
            keywords = list_for(cells["category"], cells["language"])
            keyword = Keyword(keywords.category, keywords.language, keywords.stem_for(cells["keyword"]))
            decision = _decision(cells, keywords.row(keyword.stem))
            first, earlier = said.setdefault(keyword, (number, decision))
            if _gist(earlier) != _gist(decision):
                raise Refusal(f"Row {first} says something else about “{cells['keyword']}” or a form of it.")
        if _gist(decision) != _gist(keywords.decisions.get(keyword.stem)):
            proposal[keyword] = decision
    return proposal


def _lines(keywords: KeywordList) -> list[str]:
    """The editors' decisions, then the other positive and negative keywords, each from the heaviest."""
    start, learned = f"{_cell(keywords.name)},{keywords.language}", keywords.learned
    decided = [
        f"{start},{_cell(word)},{weight},{ruling},{its_learned}"
        for word, weight, its_learned, ruling in map(keywords.entry, keywords.stems("decided"))
    ]
    ranked = sorted(learned.items(), key=itemgetter(1), reverse=True)
    positives = bisect(ranked, 0, key=lambda pair: -pair[1])
    ranked[positives:] = reversed(ranked[positives:])
    words, decisions = keywords.lists.in_language(keywords.language).glossary, keywords.decisions
    ends = {weight: f"{weight},,{weight}" for weight in set(learned.values())}
    return decided + [
        f"{start},{word if word.isalpha() and word.lower() not in TRUTHS else _cell(word)},{ends[weight]}"
        for stem, weight in ranked
        if stem not in decisions
        for word in [words.get(stem, stem)]
    ]


def _cell(text: str) -> str:
    if text.lower() in TRUTHS or not PLAIN_TEXT.fullmatch(text):
        text = f"'{text}"
    return '"{}"'.format(text.replace('"', '""')) if "," in text or '"' in text else text


def _rows(data: bytes, is_wanted: Callable[[dict[str, str]], bool]) -> Iterator[tuple[int, dict[str, str]]]:
    """The wanted rows under the header, with their numbers as a spreadsheet shows them.

    `is_wanted` must not look at the keyword. Thousands of rows differ in nothing else, so one tells.
    """
    if len(data) > LARGEST_FILE:
        raise Refusal(f"The file is larger than {LARGEST_FILE // 1_000_000} MB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal("The file is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.") from error
    for separator in ",;\t|":
        header: list[str] = []
        unwanted: set[tuple[str, ...]] = set()
        number = keyword_at = 0
        try:
            for number, row in enumerate(
                csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), 1
            ):
                if (rest := tuple(row[:keyword_at] + row[keyword_at + 1 :])) in unwanted:
                    continue
                cells = [cell.strip().removeprefix("'") for cell in row]
                if "keyword" in (names := [cell.lower() for cell in cells]) and "category" in names:
                    header, keyword_at, unwanted = names, names.index("keyword"), set()
                elif header and any(cells[len(header) :]):
                    raise Refusal(f"Row {number} has more cells than the header.")
                elif header and any(cells):
                    named = defaultdict(str, zip(header, cells, strict=False))
                    with naming(f"Row {number}"):
                        if not is_wanted(named):
                            unwanted.add(rest)
                            continue
                    yield number, named
        except csv.Error as error:
            raise Refusal(f"Row {number + 1} cannot be read: {error}.") from error
        if header:
            return
    raise Refusal("No row names the columns “category” and “keyword”. Export a list to see the layout.")


@lru_cache(maxsize=512)
def _number(cell: str) -> int | None:
    if not cell:
        return None
    written = cell.replace("−", "-").replace(",", ".")
    if not (NUMBER.fullmatch(written) and float(written).is_integer()):
        raise Refusal(f"The weight “{cell}” is not a whole number.")
    return int(float(written))


def _is_untouched(cells: dict[str, str]) -> bool:
    return (
        not cells["decision"]
        and bool(cells["learned"])
        and _number(cells["weight"]) == _number(cells["learned"])
    )


def _decision(cells: dict[str, str], now: Row) -> Decision | None:
    said, weight = cells["decision"].lower(), _number(cells["weight"])
    if said == RESET:
        return None
    if said and said not in RULINGS:
        raise Refusal(
            f"“{cells['decision']}” is not a decision. Use {', '.join(Ruling)} or {RESET}, or leave it empty."
        )
    ruling, present = RULINGS.get(said), now.weight
    if ruling == now.ruling == Ruling.BANNED and weight and weight != _number(cells["learned"]):
        raise Refusal("A banned keyword has no weight. Empty either its decision or its weight.")
    if ruling == Ruling.BANNED or (ruling is None and weight == 0):
        return Decision(Ruling.BANNED, 0, cells["keyword"])
    weight = checked_weight((present or USUAL_WEIGHT) if weight is None else weight)
    implied = Ruling.ADDED if not present else Ruling.APPROVED if weight == present else Ruling.REWEIGHTED
    return Decision(ruling or implied, weight, cells["keyword"])


def _gist(decision: Decision | None) -> int | None:
    """Two decisions that leave the same weight in force are the same."""
    return decision.weight if decision else None
