from django.urls import include, path

urlpatterns = [
    path("", include("portal.reader.news.urls")),
    path("", include("portal.reader.search.urls")),
    path("", include("portal.health")),
    path("accounts/", include("portal.reader.accounts.urls")),
    path("profile/", include("portal.reader.profile.urls")),
    path("documents/", include("portal.reader.documents.urls")),
    path("feedback/", include("portal.reader.feedback.urls")),
    path("desk/", include("portal.desk.sources.urls")),
    path("desk/", include("portal.desk.editors.urls")),
    path("desk/", include("portal.desk.admins.urls")),
    path("desk/", include("portal.desk.people.urls")),
    path("", include("portal.api.urls")),
    path("", include("portal.api.delivery.urls")),
    path("demo/", include("portal.demo.urls")),
]
