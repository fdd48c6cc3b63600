"""Section feeds for a new site to choose from. Their labels are what the categorizer first learns from."""

import csv
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("catalogue.csv")


class Offer(NamedTuple):
    category: str
    outlet: str
    section: str
    url: str
    home_page: str


def catalogue() -> list[Offer]:
    with FILE.open(encoding="utf-8", newline="") as lines:
        return [Offer(**row) for row in csv.DictReader(lines)]
