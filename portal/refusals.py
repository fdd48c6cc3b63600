"""Turns what the lower layers refuse into a page, or a notice, that says why."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from summarizer.errors import Refusal

ONLY_BY_BUTTON = "This address belongs to a button, and opening it does nothing."


@contextmanager
def refusals_as_notices(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return render(request, "400.html", {"reason": exception}, status=400)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """Django's own answer is empty. People get it by reloading, or by a bookmark."""
        if isinstance(response, HttpResponseNotAllowed) and "text/html" in request.META.get(
            "HTTP_ACCEPT", ""
        ):
            response.content = render_to_string("400.html", {"reason": ONLY_BY_BUTTON}, request)
        return response
