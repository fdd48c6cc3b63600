"""The API's addresses, each stating its role as a page does."""

from collections.abc import Callable, Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt

from portal.access import open_to
from portal.api.rest import reference
from portal.api.rest.api import ROLE_OF_CALL, api
from portal.api.rest.errors import error_response
from profiles.roles import Role


def _in_our_words(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers a wrong method itself, in plain text."""

    @csrf_exempt
    def answer(request: HttpRequest, **parameters: Any) -> HttpResponse:
        response = view(request, **parameters)
        if response.status_code != 405:
            return response
        allowed = response["Allow"]
        return error_response("wrong_method", f"This address takes only {allowed}.", {"Allow": allowed})

    return answer


def _calls() -> Iterator[URLPattern]:
    for pattern in api.urls[0]:
        if isinstance(pattern, URLPattern) and (role := ROLE_OF_CALL.get(pattern.name or "")):
            yield path(str(pattern.pattern), open_to(role, by_token=True)(_in_our_words(pattern.callback)))


@open_to(Role.VISITOR)
@csrf_exempt
def unknown(request: HttpRequest, rest: str = "") -> HttpResponse:
    return error_response("not_found", "There is no such call. /api/v1/docs lists them; none ends in “/”.")


urlpatterns = [
    *_calls(),
    path("docs", reference.page, name="api-docs"),
    path("openapi.json", reference.document),
    path("", unknown),
    path("<path:rest>", unknown),
]
