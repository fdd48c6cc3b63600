"""Recognising a category in a folder's name, an entry's tags or an address."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

FILLER = frozenset(["news", "feed", "feeds", "rss", "blog", "blogs", "latest", "top", "headlines", "stories"])
CONJUNCTION = re.compile(r"[&,/|+>]|\band\b")
HOST_AND_PATH = re.compile(r"\w+://([^/?#]*)([^?#]*)")


@cache
def names_for(starter: str) -> tuple[str, ...]:
    listed = tomllib.loads((files("categorizer") / "section_names.toml").read_text(encoding="utf-8"))
    return (starter, *listed[starter].split(",")) if starter in listed else ()


def _plain(name: str) -> str:
    """Without case, accents, numbers, punctuation or words that any section might carry."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", unaccented.casefold().replace("ø", "o").replace("&", " and "))
    return " ".join(word for word in words if word not in FILLER and not word.isdigit())


class Sections[Key]:
    """Answers None when a name means no category, or more than one."""

    def __init__(self, names: Mapping[str, Key], starters: Mapping[str, Key]) -> None:
        """A category's own name wins over the same word as another name for a starter category."""
        self._keys = {_plain(name): key for starter, key in starters.items() for name in names_for(starter)}
        self._keys |= {_plain(name): key for name, key in names.items()}
        self._keys.pop("", None)

    def of_name(self, name: str) -> Key | None:
        return _only(self._meanings(name))

    def of_folders(self, folders: Iterable[str]) -> Key | None:
        """The innermost that names one. People qualify their folders, as in "US Politics"."""
        for folder in reversed(list(folders)):
            meanings = self._meanings(folder)
            if not meanings and (words := _plain(folder).split()) and words[-1] in self._keys:
                meanings = {self._keys[word] for word in words if word in self._keys}
            if len(meanings) == 1:
                return meanings.pop()
        return None

    def of_article(self, url: str, tags: Iterable[str]) -> Key | None:
        """The section in its address, or else the one category that its tags name."""
        sections = []
        if address := HOST_AND_PATH.match(url):
            host, path = address.groups()
            # The last part of a path is the article's own name.
            sections = [*host.split(".")[:-2][:1], *path.strip("/").split("/")[:-1]]
        for names in (sections, tags):
            if meanings := {key for name in names for key in self._meanings(name)}:
                return _only(meanings)
        return None

    def _meanings(self, name: str) -> set[Key]:
        if (whole := _plain(name)) in self._keys:
            return {self._keys[whole]}
        parts = map(_plain, CONJUNCTION.split(name.casefold()))
        return {self._keys[part] for part in parts if part in self._keys}


def _only[Key](keys: set[Key]) -> Key | None:
    return next(iter(keys)) if len(keys) == 1 else None
