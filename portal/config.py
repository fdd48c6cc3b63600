"""Settings as the operator gives them: the environment first, then a file in the data folder."""

import ipaddress
import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from dotenv import dotenv_values

from summarizer.errors import Refusal

if TYPE_CHECKING:
    from ingest.http import FetchPolicy

SETTINGS_FILE = "nutgraf.env"


def data_dir() -> Path:
    chosen = os.environ.get("NUTGRAF_DATA_DIR") or platformdirs.user_data_dir("nutgraf", appauthor=False)
    return Path(chosen).expanduser().absolute()


@cache
def _settings_file(folder: Path) -> dict[str, str | None]:
    return dotenv_values(folder / SETTINGS_FILE, interpolate=False, encoding="utf-8-sig")


def setting(name: str, default: str = "") -> str:
    return (os.environ.get(name) or _settings_file(data_dir()).get(name) or default).strip()


def number(name: str, default: float, least: float = 0, most: float = 1e6) -> float:
    typed = setting(name, str(default))
    with suppress(ValueError):
        if least <= (value := float(typed)) <= most:
            return value
    raise Refusal(f"{name} must be a number from {least:g} to {most:g}, not “{typed}”.")


def create_data_dir() -> Path:
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The data folder {folder} cannot be created: {error.strerror}.") from error
    return folder


def stored_secret(name: str) -> str:
    """A random secret, made on first use. Processes that start together agree on one."""
    path = create_data_dir() / name
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def fetch_policy() -> "FetchPolicy":
    from ingest.http import FetchPolicy

    try:
        listed = setting("NUTGRAF_FETCH_ALLOW").replace(",", " ").split()
        networks = tuple(ipaddress.ip_network(network, strict=False) for network in listed)
    except ValueError as error:
        raise Refusal(f"NUTGRAF_FETCH_ALLOW must list networks such as 127.0.0.0/8: {error}.") from error
    return FetchPolicy(allowed_networks=networks, host_delay=number("NUTGRAF_FETCH_DELAY", 1))
