from django.urls import path

from portal.api.delivery import feed_views, views

urlpatterns = [
    path("feeds/<slug:secret>/front.atom", feed_views.front, name="front-feed"),
    path("feeds/<slug:secret>/category/<path:category>.atom", feed_views.front, name="category-feed"),
    path("feeds/<slug:secret>/stories/<int:story_id>.atom", feed_views.story, name="story-feed"),
    path("feeds/<slug:secret>/saved.atom", feed_views.saved, name="saved-feed"),
    path("briefing/", views.briefing, name="briefing"),
    path("unsubscribe/<slug:secret>/", views.unsubscribe, name="unsubscribe"),
    path("connect/feeds/renew/", views.renew_feeds, name="renew-feeds"),
    path("connect/feeds/revoke/", views.revoke_feeds, name="revoke-feeds"),
    path("connect/mail/start/", views.start_mail, name="start-mail"),
    path("connect/mail/stop/", views.stop_mail, name="stop-mail"),
]
