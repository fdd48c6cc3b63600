"""The few weights behind the default method, which scripts/fit_summaries.py fits."""

import json
from pathlib import Path

PATH = Path(__file__).with_name("model.json")

_fitted: dict[str, dict[str, float]] = json.loads(PATH.read_text(encoding="utf-8"))
KEYWORD = _fitted["keyword"]
"""By feature: the log-odds that a keyword of the text is also in a person's summary of it."""
SENTENCE = _fitted["sentence"]
"""By feature: what is added to a sentence's score, in keywords' worth."""
FORMULA = _fitted["formula"]
"""What c · d, the keywords below the cut-off, and a keyword said twice count for."""
