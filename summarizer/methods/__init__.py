"""The summarisers, by name. Each is a function from a coverage and a brief to a summary."""

from collections.abc import Callable
from importlib import import_module

from summarizer.brief import Brief
from summarizer.coverage import Coverage
from summarizer.errors import Refusal
from summarizer.summary import Summary

Method = Callable[[Coverage, Brief], Summary]

# Named rather than imported, so that nobody waits for a library that only another method needs.
METHODS = {
    "nutgraf": ("nutgraf", "nutgraf"),
    "paper": ("paper", "paper"),
    "lead": ("lead", "lead"),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise Refusal(f"There is no method “{name}”. Choose from: {', '.join(METHODS)}.")
    family, function = METHODS[name]
    method: Method = getattr(import_module(f"{__name__}.{family}"), function)
    return method
