from django.urls import include, path

from portal.api import connect

urlpatterns = [
    path("connect/", connect.connect, name="connect"),
    path("connect/tokens/<int:token_id>/revoke/", connect.revoke, name="revoke-token"),
    path("api/v1/", include("portal.api.rest.urls")),
]
