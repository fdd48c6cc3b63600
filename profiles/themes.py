"""Which words go together on this site, so that two articles can be alike without sharing many.

This is latent semantic analysis of the recent articles' keywords. Whatever is kept in its terms can be
worked out again, so it can be redone at any time.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import repeat
from zlib import crc32

import msgspec
import numpy as np

from profiles.item import Item, unit
from profiles.matrix import KeywordMatrix, Values, directions, laid_out
from profiles.rarity import Rarity

THEMES = 48
MOST_STEMS = 6000
FEWEST_ARTICLES = FEWEST_STEMS = 100


class Placed(msgspec.Struct, frozen=True):
    """A reader's favourite articles, in terms of the themes with that checksum."""

    checksum: int | None = None
    amounts: tuple[float, ...] = ()
    table: bytes = b""

    @property
    def places(self) -> Values:
        return _by_theme(self.table)


class Themes(msgspec.Struct, frozen=True):
    rows: dict[str, int] = {}
    table: bytes = b""
    """For each stem, its part in each theme; then a row of zeros for all other stems."""
    checksum: int = 0

    def place(self, keywords: KeywordMatrix) -> Values:
        """A direction for each row. The cosine of two says how alike their subjects are."""
        rows = np.fromiter(map(self.rows.get, keywords.columns, repeat(-1)), np.intp, len(keywords.columns))
        return directions(keywords.by_row @ self._parts[rows])

    def placed(self, favourites: Sequence[tuple[float, Mapping[str, float]]]) -> Placed:
        """From each one's worth and keywords."""
        if not favourites or not self.rows:
            return Placed(self.checksum)
        amounts, keywords = zip(*favourites, strict=True)
        places = directions(laid_out(keywords, self.rows, len(self._parts)) @ self._parts)
        return Placed(self.checksum, amounts, places.astype("<f4").tobytes())

    @property
    def _parts(self) -> Values:
        return _by_theme(self.table)


def _by_theme(table: bytes) -> Values:
    return np.frombuffer(table, "<f4").reshape(-1, THEMES)


def themes_among(items: Sequence[Item], rarity: Rarity) -> Themes:
    """None are found until there are enough articles."""
    counts = Counter(stem for item in items for stem in item.keywords)
    telling = {stem: rarity.get(stem, 1) for stem, count in counts.most_common(MOST_STEMS) if count > 1}
    if len(items) < FEWEST_ARTICLES or len(telling) < FEWEST_STEMS:
        return Themes()
    matrix = KeywordMatrix.of(
        [
            unit({stem: weight * telling[stem] for stem, weight in item.keywords.items() if stem in telling})
            for item in items
        ]
    )
    table = np.zeros((len(matrix.columns) + 1, THEMES), "<f4")
    table[:-1] = _leading_directions(matrix) * np.array([telling[stem] for stem in matrix.columns])[:, None]
    return Themes(matrix.columns, table.tobytes(), crc32(table.tobytes()))


def _leading_directions(matrix: KeywordMatrix) -> Values:
    from sklearn.utils.extmath import randomized_svd

    leading: Values = randomized_svd(matrix.by_row, THEMES, random_state=0)[2].T
    return leading
