from django.urls import path

from portal.api.greader import views

CONTENTS = {"name": "stream/contents"}

urlpatterns = [
    path("", views.signpost),
    path("accounts/ClientLogin", views.sign_in),
    path("reader/api/0/stream/contents/", views.endpoint, CONTENTS),
    path("reader/api/0/stream/contents/<path:stream>", views.endpoint, CONTENTS),
    path("reader/api/0/<path:name>", views.endpoint),
    path("reader/atom/<path:stream>", views.atom),
    path("<path:rest>", views.signpost),
]
