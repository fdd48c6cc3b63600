"""Settings as the operator gives them: the environment first, then a file in the data folder."""

import ipaddress
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from dotenv import dotenv_values

from summarizer.errors import Refusal

if TYPE_CHECKING:
    from ingest.http import FetchPolicy

SETTINGS_FILE = "nutgraf.env"
_asked_for = {"NUTGRAF_DATA_DIR"}


def data_dir() -> Path:
    chosen = os.environ.get("NUTGRAF_DATA_DIR") or platformdirs.user_data_dir("nutgraf", appauthor=False)
    return Path(chosen).expanduser().absolute()


@cache
def _settings_file(folder: Path) -> dict[str, str | None]:
    path = folder / SETTINGS_FILE
    try:
        return dotenv_values(path, interpolate=False, encoding="utf-8-sig")
    except UnicodeError as error:
        raise Refusal(f"{path} is not UTF-8. Save the file as UTF-8.") from error
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def unknown_settings() -> dict[str, list[str]]:
    """Names that were given and that nothing has asked for, each with the one that was perhaps meant."""
    from difflib import get_close_matches

    given = {name for name in os.environ if name.startswith("NUTGRAF_")} | set(_settings_file(data_dir()))
    return {name: get_close_matches(name.upper(), _asked_for, n=1) for name in sorted(given - _asked_for)}


def setting(name: str, default: str = "") -> str:
    _asked_for.add(name)
    return (os.environ.get(name) or _settings_file(data_dir()).get(name) or default).strip()


def number(name: str, default: float, least: float = 0, most: float = 1e6) -> float:
    typed = setting(name, str(default))
    with suppress(ValueError):
        if least <= (value := float(typed)) <= most:
            return value
    raise Refusal(f"{name} must be a number from {least:g} to {most:g}, not “{typed}”.")


def whole_number(name: str, default: int, least: int, most: int) -> int:
    typed = setting(name, str(default))
    with suppress(ValueError):
        if least <= (value := int(typed)) <= most:
            return value
    raise Refusal(f"{name} must be a whole number from {least} to {most}, not “{typed}”.")


def choice(name: str, default: str, *others: str) -> str:
    typed = setting(name, default)
    if typed.lower() not in (default, *others):
        raise Refusal(f"{name} must be one of {', '.join((default, *others))}, not “{typed}”.")
    return typed.lower()


def create_data_dir() -> Path:
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The data folder {folder} cannot be created: {error.strerror}.") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise Refusal(f"This user cannot write to the data folder {folder}. Set NUTGRAF_DATA_DIR to another.")
    return folder


def stored_secret(name: str) -> str:
    """A random secret, made on first use. Processes that start together agree on one."""
    path = create_data_dir() / name
    if not path.exists():
        with alone_in(path.parent):
            if not path.exists():
                with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
                    draft.write(secrets.token_urlsafe(48))
                Path(draft.name).replace(path)
    try:
        return path.read_text().strip()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


@contextmanager
def alone_in(folder: Path, name: str = "secrets") -> Iterator[None]:
    """A lock between processes that ends with its holder. SQLite's works on every platform."""
    import sqlite3

    with closing(sqlite3.connect(folder / f".{name}.lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def fetch_policy() -> FetchPolicy:
    from ingest.http import FetchPolicy

    try:
        listed = setting("NUTGRAF_FETCH_ALLOW").replace(",", " ").split()
        networks = tuple(ipaddress.ip_network(network, strict=False) for network in listed)
    except ValueError as error:
        raise Refusal(f"NUTGRAF_FETCH_ALLOW must list networks such as 127.0.0.0/8: {error}.") from error
    return FetchPolicy(allowed_networks=networks, host_delay=number("NUTGRAF_FETCH_DELAY", 1))
