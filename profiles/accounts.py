"""Creating accounts, and the links that set their passwords."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from profiles.models import User
from profiles.roles import Role
from summarizer.errors import Refusal


def create_account(name: str, password: str, role: Role = Role.READER) -> User:
    user = User(username=name, role=role.value)
    try:
        user.full_clean(exclude=["password"])
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    user.set_password(password)
    user.save()
    return user


def account_named(name: str) -> User:
    if user := User.objects.filter(username=name).first():
        return user
    raise Refusal(f"There is no account named “{name}”.")
