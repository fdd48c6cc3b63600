from django.contrib.auth import views
from django.urls import path

from portal.access import open_to
from profiles.roles import Role

anyone = open_to(Role.VISITOR)

urlpatterns = [
    path("login/", anyone(views.LoginView.as_view(template_name="accounts/login.html")), name="login"),
    path("logout/", anyone(views.LogoutView.as_view()), name="logout"),
]
