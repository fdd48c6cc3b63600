"""JSON Lines in and out."""

import sys
from collections.abc import Iterator
from typing import IO

import msgspec

from summarizer.errors import Refusal

LONGEST_LINE = 20_000_000


def read_records[Record](file: IO[bytes], shape: type[Record]) -> Iterator[tuple[str, Record]]:
    """Each record as that msgspec type, with the place ("FILE, line N") to name in an error about it."""
    decoder = msgspec.json.Decoder(shape)
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), b""), start=1):
        place = f"{getattr(file, 'name', '<stdin>')}, line {number}"
        if len(line) > LONGEST_LINE:
            raise Refusal(f"{place}: the line is longer than {LONGEST_LINE // 1_000_000} MB.")
        try:
            if text := line.decode("utf-8-sig").strip():
                yield place, decoder.decode(text)
        except UnicodeDecodeError as error:
            raise Refusal(f"{place}: this is not UTF-8. Save the file as UTF-8.") from error
        except (msgspec.DecodeError, RecursionError) as error:
            raise Refusal(f"{place}: {error}.") from error


def write_record(record: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(record) + b"\n")
    sys.stdout.buffer.flush()
