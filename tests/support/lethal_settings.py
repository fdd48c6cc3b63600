"""The site's settings, with an extractor that dies on a page that says so."""

import os
import signal

from ingest import extraction
from portal.settings import *  # noqa: F403

_extract = extraction.extract


def _extract_or_die(page, *rest):
    if b"lethal" in page:
        os.kill(os.getpid(), signal.SIGKILL)
    return _extract(page, *rest)


extraction.extract = _extract_or_die
