from django.contrib.auth.views import LogoutView
from django.urls import path

from portal.access import open_to
from portal.reader.accounts import joining, passwords
from portal.reader.accounts.signing_in import SignIn
from profiles.roles import Role

anyone = open_to(Role.VISITOR)

urlpatterns = [
    path("login/", anyone(SignIn.as_view()), name="login"),
    path("logout/", anyone(LogoutView.as_view()), name="logout"),
    path("owner/<token>/", joining.become_owner, name="become-owner"),
    path("join/", joining.register, name="register"),
    path("join/<token>/", joining.accept_invitation, name="accept-invitation"),
    path("password/", passwords.change_password, name="change-password"),
    path("email/", passwords.change_email, name="change-email"),
    path("reset/", passwords.forgotten_password, name="forgotten-password"),
    path("reset/<int:user_id>/<token>/", passwords.reset_password, name="reset-password"),
]
