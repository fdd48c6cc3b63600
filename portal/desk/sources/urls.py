from django.urls import path

from portal.desk.sources import adding, listing, one

urlpatterns = [
    path("sources/", listing.sources, name="sources"),
    path("sources/add/", adding.add_sources, name="add-sources"),
    path("sources/export/", listing.export, name="export-sources"),
    path("sources/retry/", listing.retry_failing, name="retry-sources"),
    path("sources/<int:source_id>/", one.source, name="source"),
    path("sources/<int:source_id>/<action>/", one.act, name="act-on-source"),
]
