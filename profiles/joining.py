"""The three ways to join a site: the owner's link, an invitation, and open registration."""

import hashlib
import secrets
from datetime import timedelta

from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from profiles.accounts import admins, admit, one_at_a_time
from profiles.models import Admission, Invitation, User
from profiles.roles import Role
from summarizer.errors import Refusal

INVITATION_LASTS = timedelta(days=7)


def owner_token() -> str | None:
    """None once there is an admin. Until then every process, after every restart, gives the same one."""
    if admins().exists():
        return None
    # Tied to this database, so that a link in an old log is no use on a new site with the same key.
    created = MigrationRecorder.Migration.objects.earliest("id").applied
    return salted_hmac("owner link", created.isoformat(), algorithm="sha256").hexdigest()[:32]


def is_owner_token(token: str) -> bool:
    expected = owner_token()
    return expected is not None and constant_time_compare(token, expected)


def admit_owner(user: User, token: str) -> User:
    with one_at_a_time():
        if not is_owner_token(token):
            raise Refusal("This site already has an owner.")
        return admit(user, Role.ADMIN)


def invite(role: Role, note: str = "") -> str:
    """Returns the token, which is stored only as a hash."""
    token, now = secrets.token_urlsafe(24), timezone.now()
    Invitation.objects.filter(expires__lte=now).delete()
    Invitation.objects.create(token_hash=_hashed(token), role=role, note=note, expires=now + INVITATION_LASTS)
    return token


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now()).order_by("-expires")


def invitation_for(token: str) -> Invitation | None:
    return open_invitations().filter(token_hash=_hashed(token)).first()


def admit_invited(user: User, token: str) -> User:
    with one_at_a_time():
        if not (invitation := invitation_for(token)):
            raise Refusal("This invitation has been used or withdrawn.")
        invitation.delete()
        return admit(user, Role(invitation.role))


def admission() -> Admission:
    return Admission.objects.first() or Admission()


def set_admission(open_registration: bool, public_summaries: bool) -> None:
    with one_at_a_time():
        rules = admission()
        rules.open_registration, rules.public_summaries = open_registration, public_summaries
        rules.save()


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
