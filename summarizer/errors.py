from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(ValueError):
    """Input that cannot be used. The message is one line, written for the person who gave it."""


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the file, address or line in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        printable = "".join(filter(str.isprintable, " ".join(name.split())))
        raise Refusal(f"{printable}: {refusal}") from refusal
