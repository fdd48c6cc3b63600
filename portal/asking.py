"""What pages read from a request: texts, numbers, and the page to return to."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme

# A longer one would not fit the database's integers.
NUMBER = re.compile(r"\s*[+-]?\d{1,18}\s*")
LONGEST_TEXT = 200


def text_in(values: QueryDict, name: str) -> str:
    return values.get(name, "").replace("\0", "").strip()[:LONGEST_TEXT]


def number_in(values: QueryDict, name: str) -> int | None:
    return next(iter(numbers_in(values, name)), None)


def numbers_in(values: QueryDict, name: str) -> list[int]:
    return [int(value) for value in values.getlist(name) if NUMBER.fullmatch(value)]


def origin(request: HttpRequest, otherwise: str) -> str:
    """The page that the form was on, or the one that it names as `next`."""
    came_from = request.POST.get("next") or request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    return came_from if is_ours and came_from.isprintable() else otherwise


def go_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    return HttpResponseRedirect(origin(request, otherwise))
