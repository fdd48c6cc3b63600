"""The one shape that every error has."""

import logging
from typing import Literal

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from ninja.errors import AuthenticationError, HttpError, ValidationError

from portal.api.rest.shapes import Shown
from portal.desk.changes import Conflict
from portal.editions.tuning import Overtaken
from portal.limits import TooOften
from summarizer.errors import Refusal

logger = logging.getLogger(__name__)

MOST_FAULTS_NAMED = 5
Code = Literal[
    "invalid",
    "unauthorized",
    "forbidden",
    "not_found",
    "wrong_method",
    "conflict",
    "too_large",
    "too_often",
    "server_error",
]
STATUS: dict[Code, int] = {
    "invalid": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "wrong_method": 405,
    "conflict": 409,
    "too_large": 413,
    "too_often": 429,
    "server_error": 500,
}


class Error(Shown):
    error: Code
    message: str
    """For a person."""


def error_response(code: Code, message: object, headers: dict[str, str] | None = None) -> HttpResponse:
    body = Error(error=code, message=str(message)).model_dump_json()
    return HttpResponse(body, status=STATUS[code], content_type="application/json", headers=headers)


def answer_error(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case AuthenticationError():
            message = "Send a valid token as “Authorization: Bearer TOKEN”. Make one at /connect/."
            return error_response("unauthorized", message, {"WWW-Authenticate": "Bearer"})
        case PermissionDenied():
            return error_response("forbidden", error)
        case Http404():
            return error_response("not_found", error)
        case Conflict() | Overtaken():
            return error_response("conflict", error)
        case TooOften():
            return error_response("too_often", error, {"Retry-After": str(error.retry_after)})
        case ValidationError() if error.errors[0]["loc"] == ("body", "given"):
            return error_response("invalid", "Send a JSON object as the body, even if it is only {}.")
        case ValidationError():
            faults = (f"{_field(each['loc'])}: {each['msg']}." for each in error.errors[:MOST_FAULTS_NAMED])
            return error_response("invalid", " ".join(faults))
        case HttpError():
            return error_response("invalid", f"The body cannot be read: {error.__cause__ or error}.")
        case Refusal() | SuspiciousOperation() | MultiPartParserError():
            return error_response("invalid", error)
    logger.exception("A call to the API failed.")
    return error_response("server_error", "Something went wrong here. The site’s log has the details.")


def _field(location: tuple[str | int, ...]) -> str:
    """Such as “events.0.kind”, without the name of the argument that the body was read into."""
    source, *path = location
    return ".".join(map(str, path[1:] if source == "body" else path)) or str(source)
