"""Keyword lists as CSV that survives a spreadsheet.

Each row carries the learned weight beside the weight in force. That is how an import tells the cells that
somebody edited from those that retraining has moved on from.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial

from categorizer.classifier import STRONG
from categorizer.current import Lists
from categorizer.decisions import Decision, Keyword, Proposal, Ruling, checked_language, checked_weight
from categorizer.keyword_list import USUAL_WEIGHT, KeywordList, Row
from summarizer.errors import Refusal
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
PLAIN_TEXT = re.compile(r"(?!(true|false)$)[^\W\d_][^\d;\t]*", re.IGNORECASE)
# Three decimals without an exponent might be a thousands separator.
NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d{1,2}|(?:[.,]\d{1,17})?e[+-]?\d{1,2})?", re.IGNORECASE)


def export_csv(keyword_lists: Iterable[KeywordList]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for keywords in keyword_lists:
        name = _as_text(keywords.name)
        for stem in [*keywords.stems("banned"), *keywords.stems("positive"), *keywords.stems("negative")]:
            word, weight, learned, ruling = keywords.entry(stem)
            writer.writerow([name, keywords.language, _as_text(word), weight, ruling, learned])
    # Without the byte order mark, Excel garbles accents.
    return out.getvalue().encode("utf-8-sig")


def read_csv(data: bytes, lists: Lists, language: str, *, adopt_learned: bool = False) -> Proposal:
    """The decisions in the file that differ from those in force. `language` is for rows that name none.

    With `adopt_learned`, the strong keywords that nobody edited count as approved: that copies another site.
    """
    list_for = cache(partial(KeywordList, lists))
    said: dict[Keyword, tuple[int, Decision | None]] = {}
    proposal = {}
    for number, cells in _rows(data):
        try:
            keywords = list_for(
                lists.id_of(cells["category"]), checked_language(language_code(cells["language"] or language))
            )
            if _is_untouched(cells) and not (adopt_learned and abs(_number(cells["weight"]) or 0) >= STRONG):
                continue
            keyword = Keyword(keywords.category, keywords.language, keywords.stem_for(cells["keyword"]))
            decision = _decision(cells, keywords.row(keyword.stem))
            first, earlier = said.setdefault(keyword, (number, decision))
            if _gist(earlier) != _gist(decision):
                raise Refusal(f"Row {first} says something else about “{cells['keyword']}” or a form of it.")
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal}") from refusal
        if _gist(decision) != _gist(keywords.decisions.get(keyword.stem)):
            proposal[keyword] = decision
    return proposal


def _as_text(cell: str) -> str:
    return cell if PLAIN_TEXT.fullmatch(cell) else f"'{cell}"


def _rows(data: bytes) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header that is not empty, with its number as a spreadsheet shows it."""
    if len(data) > LARGEST_FILE:
        raise Refusal(f"The file is larger than {LARGEST_FILE // 1_000_000} MB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal("The file is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.") from error
    for separator in ",;\t|":
        header: list[str] = []
        number = 0
        try:
            for number, row in enumerate(
                csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), 1
            ):
                cells = [cell.strip().removeprefix("'") for cell in row]
                names = [cell.lower() for cell in cells]
                if "category" in names and "keyword" in names:
                    header = names
                elif header and any(cells[len(header) :]):
                    raise Refusal(f"Row {number} has more cells than the header.")
                elif header and any(cells):
                    yield number, dict.fromkeys(COLUMNS, "") | dict(zip(header, cells, strict=False))
        except csv.Error as error:
            raise Refusal(f"Row {number + 1} cannot be read: {error}.") from error
        if header:
            return
    raise Refusal("No row names the columns “category” and “keyword”. Export a list to see the layout.")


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
