from django.urls import path

from portal.reader.news import acting, article, beacon, lists, preferences, shelves, sources, story, why

urlpatterns = [
    path("", lists.front, name="front"),
    path("category/<path:category>/", lists.front, name="category"),
    path("articles/<int:article_id>/", article.article, name="article"),
    path("articles/<int:article_id>/picture.webp", article.picture, name="picture"),
    path("articles/<int:article_id>/<slug:action>/", acting.act, name="act"),
    path("stories/<int:story_id>/", story.story_page, name="story"),
    path("stories/<int:story_id>/why/", why.why, name="why"),
    path("mark-all-read/", acting.mark_all_read, name="mark-all-read"),
    path("sources/", sources.all_sources, name="reader-sources"),
    path("sources/<int:source_id>/", sources.one_source),
    path("sources/<int:source_id>/mark-all-read/", sources.mark_source_read),
    path("saved/", shelves.shelf_page, {"kind": "saved"}, name="saved"),
    path("following/", shelves.shelf_page, {"kind": "followed"}, name="following"),
    path("history/", shelves.shelf_page, {"kind": "read"}, name="history"),
    path("settings/", preferences.preferences, name="settings"),
    path("beacon/", beacon.beacon, name="beacon"),
]
