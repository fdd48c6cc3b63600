"""An invented report with a few side topics, for tests of what goes into a summary."""

from summarizer import Brief, summarize_coverage
from summarizer.analysis import analyse
from summarizer.coverage import Coverage

TITLE = "Harbour bridge closed after cracks are found"
OPENING = (
    "The harbour bridge in Port Ellery was closed on Monday after inspectors found cracks in two towers."
)
TEXT = f"""{OPENING}

Engineers expect repairs to the towers of the bridge to last until March and to cost 40 million crowns.

The city council will run extra ferries across the harbour for the 30,000 commuters who use the bridge.

Inspectors blamed the cracks on salt that has seeped into the concrete since the bridge opened in 1971.

Shopkeepers on the north bank fear that they will lose most of their winter trade.

The closure also forces the organisers of Sunday's marathon to find a new route.

A pair of falcons that nests on the south tower will be moved to the cathedral.

Tolls will be suspended on the coast road until the work is done."""


def summary_of(text=TEXT, title=TITLE, **brief):
    return summarize_coverage(Coverage([analyse(text, title)]), Brief(**brief))
