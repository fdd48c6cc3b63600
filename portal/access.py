"""Every view states who may use it, and one that does not is closed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib.auth import get_user
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from ingest.sql import LARGEST_ID
from profiles.models import Admission, User
from profiles.roles import Role


class SignedInRequest(HttpRequest):
    user: User


class Access(NamedTuple):
    role: Role
    public_summaries: bool
    by_token: bool


def open_to[View: Callable[..., Any]](
    role: Role, *, public_summaries: bool = False, by_token: bool = False
) -> Callable[[View], View]:
    """With `public_summaries`, visitors may use the view too while an admin allows that.

    With `by_token`, the caller may have no session, and the view itself holds them to the role.
    """

    def state(view: View) -> View:
        view.__dict__["access"] = Access(role, public_summaries, by_token)
        return view

    return state


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


class AccessMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], _: object, parameters: dict[str, Any]
    ) -> HttpResponse | None:
        access: Access | None = getattr(view, "access", None)
        if access is None:
            raise PermissionDenied
        if any(isinstance(value, int) and value > LARGEST_ID for value in parameters.values()):
            raise Http404  # no row has such an id, and SQLite cannot even look for one
        timezone.deactivate()
        if access.role == Role.VISITOR or access.by_token:
            return None
        request.user = get_user(request)  # the lazy wrapper costs a call for each use
        if user := signed_in(request):
            if user.role < access.role:
                raise PermissionDenied(f"This page is for {access.role.name.lower()}s.")
            if user.time_zone:
                timezone.activate(user.time_zone)
            return None
        if access.public_summaries and Admission.objects.filter(public_summaries=True).exists():
            return None
        return redirect_to_login(request.get_full_path())
