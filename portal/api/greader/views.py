"""Signing in, and passing each call to its function. A session's cookie counts for nothing here."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from portal.access import open_to
from portal.api.greader import contents, listing, marking, subscribing
from portal.api.greader.asking import Call, parameter
from portal.api.tokens import digest_of, token_holder
from portal.limits import TooOften
from profiles.models import User
from profiles.roles import Role
from summarizer.errors import Refusal

SCHEME = "GoogleLogin auth="
BAD_TOKEN = "Sign in with your user name, and a token from /connect/ as the password."


class BadCredentials(Exception):
    pass


class Endpoint(NamedTuple):
    answer: Callable[[Call], Any]
    """It gives JSON, a response, or None for a write that went well."""
    guarded: bool = False
    """It must be a POST, and any write token that it carries must be right."""


def _plain(text: object, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(str(text), "text/plain; charset=utf-8", status, headers=headers)


def _secret(request: HttpRequest) -> str:
    header: str = request.META.get("HTTP_AUTHORIZATION", "")
    return header.removeprefix(SCHEME).strip() if header.startswith(SCHEME) else ""


def _write_token(request: HttpRequest) -> str:
    return digest_of(f"write {_secret(request)}")[:57]


ENDPOINTS = {
    "token": Endpoint(lambda call: _plain(f"{_write_token(call.request)}\n")),
    "user-info": Endpoint(listing.user_info),
    "tag/list": Endpoint(listing.tags),
    "subscription/list": Endpoint(listing.subscriptions),
    "unread-count": Endpoint(listing.unread_counts),
    "stream/items/ids": Endpoint(listing.item_ids),
    "stream/items/contents": Endpoint(contents.item_contents),
    "stream/contents": Endpoint(contents.stream_contents),
    "subscription/quickadd": Endpoint(subscribing.quick_add),
    "subscription/edit": Endpoint(subscribing.edit_subscriptions),
    "subscription/import": Endpoint(subscribing.import_opml),
    "edit-tag": Endpoint(marking.edit_tags, guarded=True),
    "mark-all-as-read": Endpoint(marking.mark_all_read, guarded=True),
    "rename-tag": Endpoint(subscribing.rename_tag, guarded=True),
    "disable-tag": Endpoint(subscribing.disable_tag, guarded=True),
}


def _for_apps(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Every refusal is one line of plain text, which some apps show."""

    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except BadCredentials:
            return _plain(BAD_TOKEN, 401, {"Google-Bad-Token": "true"})
        except PermissionDenied as refusal:
            return _plain(refusal, 403)
        except TooOften as refusal:
            return _plain(refusal, 429, {"Retry-After": str(refusal.retry_after)})
        except (Refusal, SuspiciousOperation) as refusal:
            return _plain(refusal, 400)

    return answer


@open_to(Role.VISITOR)
@_for_apps
def signpost(request: HttpRequest, rest: str = "") -> HttpResponse:
    return _plain(
        "Give a feed app the address that ends in /api/greader. /connect/ has the steps.",
        400 if rest else 200,
    )


@open_to(Role.VISITOR)
@_for_apps
def sign_in(request: HttpRequest) -> HttpResponse:
    """The token serves as the session too, so revoking it signs the app out."""
    secret, name = parameter(request, "Passwd"), User.normalize_username(parameter(request, "Email"))
    user = token_holder(request, secret)
    if not (user and name and name.casefold() in (user.username.casefold(), user.email.casefold())):
        raise BadCredentials
    return _plain(f"SID={secret}\nLSID=null\nAuth={secret}\n", headers={"Cache-Control": "no-store"})


@open_to(Role.READER, by_token=True)
@_for_apps
def endpoint(request: HttpRequest, name: str, stream: str = "") -> HttpResponse:
    call = _call(request, stream)
    if not (chosen := ENDPOINTS.get(name)):
        raise Refusal("There is no such call.")
    if chosen.guarded and request.method != "POST":
        raise Refusal("This call must be a POST.")
    # FeedMe sends no write token and Reeder sends "x": the header is the real credential.
    if chosen.guarded and call.text("T") not in ("", "x", _write_token(request)):
        raise BadCredentials
    answer = chosen.answer(call)
    if isinstance(answer, dict):
        return HttpResponse(msgspec.json.encode(answer), "application/json")
    return answer or _plain("OK")


@open_to(Role.READER, by_token=True)
@_for_apps
def atom(request: HttpRequest, stream: str) -> HttpResponse:
    return contents.stream_as_atom(_call(request, stream))


def _call(request: HttpRequest, stream: str) -> Call:
    if not (user := token_holder(request, _secret(request))):
        raise BadCredentials
    return Call(request, user, stream.replace("\0", ""))
