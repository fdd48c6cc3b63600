"""The `nutgraf` command, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NUTGRAF = [sys.executable, "-m", "portal.cli"]


def environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in variables.items()}


def nutgraf(*arguments, stdin="", **variables):
    return subprocess.run(
        [*NUTGRAF, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(**variables),
        timeout=180,
    )


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]
