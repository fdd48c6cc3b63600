"""Each group of calls is for one role and those above it, as its pages are."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Router
from ninja.security import HttpBearer

from portal.api.tokens import token_holder
from profiles.models import User
from profiles.roles import Role


class Call(HttpRequest):
    auth: User


class Token(HttpBearer):
    def __init__(self, role: Role) -> None:
        super().__init__()
        self.role = role

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = token_holder(request, token.strip())
        if user and user.role < self.role:
            raise PermissionDenied(f"This call is for {self.role.name.lower()}s.")
        return user


class Calls(Router):
    def __init__(self, subject: str, role: Role) -> None:
        super().__init__(auth=Token(role), tags=[subject])
        self.role = role
