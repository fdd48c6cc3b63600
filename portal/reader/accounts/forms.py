from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator

from profiles.accounts import find_account
from profiles.models import User


def new_password_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password", "minlength": 8}),
        help_text="At least 8 characters. A few unrelated words make a good one.",
    )


def email_field() -> forms.EmailField:
    return forms.EmailField(
        label="E-mail address (optional)",
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
        help_text="Used only to reset your password, and for mail that you ask for.",
    )


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = find_account(typed)
        return user.username if user else typed


class NewPasswordForm(forms.Form):
    password = new_password_field("New password")
    again = forms.CharField(
        label="The same password again",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_again(self) -> None:
        if self.cleaned_data.get("password") not in (None, self.cleaned_data["again"]):
            raise forms.ValidationError("The two passwords differ.")


class JoinForm(NewPasswordForm):
    username = auth_forms.UsernameField(
        label="Name",
        max_length=150,
        validators=[UnicodeUsernameValidator(message="Use letters, digits and . _ - + @, with no spaces.")],
        help_text="What you will sign in with. No spaces.",
    )
    password = new_password_field("Password")
    email = email_field()
    field_order = ["username", "password", "again", "email"]


class ConfirmedForm(forms.Form):
    """Asks for the current password, so that a borrowed browser cannot take the account."""

    current = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your password.")


class ChangePasswordForm(ConfirmedForm, NewPasswordForm):
    field_order = ["current"]


class ChangeEmailForm(ConfirmedForm):
    email = email_field()
    field_order = ["email"]


class ForgottenForm(forms.Form):
    who = forms.CharField(
        label="Name or e-mail address",
        max_length=254,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )
