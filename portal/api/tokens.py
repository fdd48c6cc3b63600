"""The secrets by which programs and feed apps act for a reader. Only their digests are stored."""

import hashlib
import secrets

from django.http import HttpRequest

from portal.api.models import Token, tidy_name
from portal.limits import spend
from profiles.models import User
from summarizer.errors import Refusal

MOST_TOKENS = 50
FAILURES = "100/15 minutes"
HOLDER = f"""
    SELECT * FROM {User._meta.db_table}
    WHERE is_active AND id IN (SELECT user_id FROM {Token._meta.db_table} WHERE digest = %s)
"""


def issue_token(user: User, name: str) -> str:
    """Returns the secret, which cannot be had again."""
    name = tidy_name(name, "token")
    if user.tokens.count() >= MOST_TOKENS:
        raise Refusal(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    # Feed apps split it at "=" and post it unescaped, so it has nothing that needs escaping.
    secret = f"nutgraf_{secrets.token_hex(20)}"
    Token.objects.create(user=user, name=name, digest=digest_of(secret))
    return secret


def digest_of(secret: str) -> str:
    """A fast hash will do: unlike a password, a token is too long to guess."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def token_holder(request: HttpRequest, secret: str) -> User | None:
    """Raises `TooOften` after many bad tokens from one address. A good one from there still works."""
    if not secret:
        return None
    if user := next(iter(User.objects.raw(HOLDER, [digest_of(secret)])), None):
        request.user = user  # so that a limit counts the account's calls and pages together
        return user
    spend("bad tokens", FAILURES, request.META.get("REMOTE_ADDR", ""))
    return None


def bearer(request: HttpRequest) -> User | None:
    """Whose token the Authorization header holds."""
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token_holder(request, secret.strip()) if scheme.lower() == "bearer" else None
