"""Makes the stored site that a test opens. Run from the checkout: python -m scripts.make_stored_site

The file stands for the databases that people have. Once a version is released, never make its file again:
give a later format a file of its own.
"""

import gzip
import tempfile
from pathlib import Path

from tests.support.stored_site import STORED_SITE, make_small_site

with tempfile.TemporaryDirectory() as folder:
    STORED_SITE.write_bytes(gzip.compress(make_small_site(Path(folder)), mtime=0))
