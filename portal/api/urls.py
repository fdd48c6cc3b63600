from django.urls import include, path

from portal.api import connect
from portal.api.greader.views import signpost

urlpatterns = [
    path("connect/", connect.connect, name="connect"),
    path("connect/tokens/<int:token_id>/revoke/", connect.revoke, name="revoke-token"),
    path("api/v1/", include("portal.api.rest.urls")),
    path("api/greader", signpost),
    # Apps append their paths to the address as it was typed, which may end in a slash.
    path("api/greader//", include("portal.api.greader.urls")),
    path("api/greader/", include("portal.api.greader.urls")),
]
