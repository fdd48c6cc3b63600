"""A small site as the first release stored it. scripts/make_stored_site.py made it."""

import gzip
from pathlib import Path

STORED_SITE = Path(__file__).with_name("stored_site.sqlite3.gz")


def unpack(file):
    file.write_bytes(gzip.decompress(STORED_SITE.read_bytes()))
    return file


def unpack_into(site):
    site.sqlite.parent.mkdir(mode=0o700, exist_ok=True)
    unpack(site.sqlite)
