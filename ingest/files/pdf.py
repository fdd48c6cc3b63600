"""The text layer of a PDF."""

import io
import logging
import re
import time
import unicodedata
from collections import Counter

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from ingest.files.plain import check_length, split_title, unwrap
from summarizer.errors import Refusal

MOST_PAGES = 500
MOST_SECONDS = 20
MOST_STREAM_BYTES = 5_000_000
LEAST_CHARACTERS_A_PAGE = 20
LIGATURE = re.compile("[\ufb00-\ufb06]")
NUMBER = re.compile(r"\d+")

# pypdf warns of every flaw that it works around, and the person can do nothing about those.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_pdf(content: bytes) -> tuple[str, str]:
    try:
        with pypdf.apply_configuration(
            zlib_maximum_output_length=MOST_STREAM_BYTES,
            lzw_maximum_output_length=MOST_STREAM_BYTES,
            run_length_maximum_output_length=MOST_STREAM_BYTES,
            array_based_stream_maximum_output_length=MOST_STREAM_BYTES,
        ):
            pages = _page_texts(pypdf.PdfReader(io.BytesIO(content)))
    except Refusal:
        raise
    except (FileNotDecryptedError, DependencyError) as error:
        raise Refusal("This PDF is encrypted. Save a copy without its password.") from error
    except LimitReachedError as error:
        raise Refusal("This PDF unpacks to more than can be read. Print it to a new PDF.") from error
    except Exception as error:  # a damaged file can raise nearly anything
        raise Refusal("This is not a PDF, or it is damaged.") from error
    if sum(len(page.strip()) for page in pages) < LEAST_CHARACTERS_A_PAGE * len(pages):
        raise Refusal("This PDF looks scanned: it has pictures of pages and no text. Run OCR on it first.")
    text = "\n".join(without_margins([page.strip().splitlines() for page in pages]))
    # The title in a PDF's metadata is too often a file name or “Untitled”.
    return split_title(unwrap(LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)))


def _page_texts(reader: pypdf.PdfReader) -> list[str]:
    if len(reader.pages) > MOST_PAGES:
        raise Refusal(f"This PDF has {len(reader.pages):,} pages, and the limit is {MOST_PAGES}.")
    ends = time.thread_time() + MOST_SECONDS

    def check_time(*_: object) -> None:
        if time.thread_time() > ends:
            raise Refusal(f"This PDF takes more than {MOST_SECONDS} seconds to read. Split it into parts.")

    pages = []
    for page in reader.pages:
        check_time()
        pages.append(page.extract_text(visitor_operand_before=check_time))
        check_length(sum(map(len, pages)))
    return pages


def without_margins(pages: list[list[str]]) -> list[str]:
    """The lines, less the running heads and page numbers that would land in the middle of sentences."""

    def shape(line: str) -> str:
        return NUMBER.sub("#", line.strip())

    at_edges = Counter(found for lines in pages for found in set(map(shape, lines[:2] + lines[-2:])))
    running = {"#"} | {found for found, count in at_edges.items() if count >= max(2, len(pages) / 3)}
    return [
        line
        for lines in pages
        for number, line in enumerate(lines)
        if 2 <= number < len(lines) - 2 or shape(line) not in running
    ]
