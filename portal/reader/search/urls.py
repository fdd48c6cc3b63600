from django.urls import path

from portal.reader.search import sections, trending, views

urlpatterns = [
    path("search/", views.results, name="search"),
    path("sections/", sections.add),
    path("sections/<int:section_id>/", sections.show),
    path("sections/<int:section_id>/remove/", sections.remove),
    path("trending/", trending.trending, name="trending"),
    path("trending/<path:category>/", trending.trending),
]
