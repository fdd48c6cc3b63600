from django.urls import path

from portal.reader.profile import data, keywords, mutes

urlpatterns = [
    path("", keywords.keywords, name="profile"),
    path("keywords/", keywords.change_keyword, name="change-keyword"),
    path("categories/", keywords.choose_categories, name="choose-categories"),
    path("welcome/", keywords.welcome, name="welcome"),
    path("mutes/", mutes.mutes, name="mutes"),
    path("mutes/add/", mutes.mute, name="mute"),
    path("mutes/lift/", mutes.unmute, name="unmute"),
    path("data/", data.data, name="your-data"),
    path("pause/", data.pause, name="pause-learning"),
    path("reset/", data.reset, name="reset-profile"),
    path("export/", data.export, name="export-profile"),
    path("delete/", data.delete, name="delete-account"),
]
