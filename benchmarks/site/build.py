"""Fills the empty site of NUTGRAF_DATA_DIR. Arguments: ARTICLES READERS [DATA_FOLDER]"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.corpus import Corpus
from benchmarks.site.folders import Size
from portal.site import open_site


def build(size: Size, corpus: Corpus) -> None:
    open_site()
    from django.db import connection

    from benchmarks.site.articles import Archive
    from benchmarks.site.readers import copy_readers, teach_model_readers
    from portal.pipeline.periodic import run_due_chores
    from profiles.chores import CHORES

    with connection.cursor() as cursor:
        for pragma in ("synchronous=OFF", "cache_size=-500000"):
            cursor.execute(f"PRAGMA {pragma}")
    archive = Archive(size)
    _step("analysing and grouping the newest articles", lambda: archive.publish(corpus.events()))
    _step("copying them into the past", archive.copy)
    _step("learning categories and counting words", run_due_chores)
    _step("teaching the model readers", lambda: teach_model_readers(size))
    _step("copying them", lambda: copy_readers(size))
    _step("finding groups and what is popular", lambda: [chore() for chore in CHORES])
    connection.close()


def _step(what: str, do: Callable[[], object]) -> None:
    began = time.process_time()
    do()
    print(f"  {what}: {time.process_time() - began:.0f} s of CPU", file=sys.stderr)


if __name__ == "__main__":
    articles, readers, *folder = sys.argv[1:]
    build(Size(int(articles), int(readers)), Corpus(*map(Path, folder)))
