from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path

from portal.access import open_to
from profiles.roles import Role


@open_to(Role.VISITOR)
def healthz(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [path("healthz", healthz, name="healthz")]
