"""Accounts and their roles. No two names differ only in letter case, and the last admin stays."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.password_validation import validate_password
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from profiles.models import User
from profiles.roles import Role
from summarizer.errors import Refusal


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A transaction in which no other process adds an account or changes who is an admin."""
    with transaction.atomic():
        # The rules are about rows that may not exist yet, so the lock is on one that always does.
        ContentType.objects.select_for_update().get_or_create(app_label="profiles", model="user")
        yield


def draft_account(name: str, password: str | None, email: str = "") -> User:
    """Checked and hashed, which is slow, but not yet saved. With no password, none will ever match."""
    user = User(username=User.normalize_username(name.strip()), email=email.strip())
    try:
        user.clean_fields(exclude=["password"])
        if password is not None:
            validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    user.set_password(password)
    return user


def admit(user: User, role: Role) -> User:
    with one_at_a_time():
        if other := find_account(user.username):
            raise Refusal(f"The name “{other.username}” is taken.")
        user.role = role.value
        user.save()
    return user


def create_account(name: str, password: str | None, role: Role = Role.READER, email: str = "") -> User:
    return admit(draft_account(name, password, email), role)


def find_account(name: str) -> User | None:
    """In any letter case. Names are compared here because SQLite knows the case of ASCII letters only."""
    name = User.normalize_username(name.strip())
    if not name.isprintable():
        return None
    if user := User.objects.filter(username=name).first():
        return user
    folded, names = name.casefold(), User.objects.values_list("pk", "username")
    return next((User.objects.get(pk=pk) for pk, other in names if other.casefold() == folded), None)


def account_named(name: str) -> User:
    if user := find_account(name):
        return user
    raise Refusal(f"There is no account named “{name}”.")


def admins() -> QuerySet[User]:
    return User.objects.filter(role=Role.ADMIN, is_active=True)


@contextmanager
def keeping_an_admin(user: User) -> Iterator[None]:
    """For a block that takes `user` out of the admins, if they are one."""
    with one_at_a_time():
        if list(admins().values_list("pk", flat=True)[:2]) == [user.pk]:
            raise Refusal(f"{user.username} is the site’s only admin. Make someone else an admin first.")
        yield


def set_role(user: User, role: Role) -> None:
    with one_at_a_time() if role == Role.ADMIN else keeping_an_admin(user):
        User.objects.filter(pk=user.pk).update(role=role.value)


def set_suspended(user: User, suspended: bool) -> None:
    """A suspended account keeps its data, but its sessions and its password stop working."""
    with keeping_an_admin(user) if suspended else one_at_a_time():
        User.objects.filter(pk=user.pk).update(is_active=not suspended)
