from django.urls import path

from portal.desk import changes_page

urlpatterns = [
    path("changes/", changes_page.changes),
    path("changes/<int:change_id>/undo/", changes_page.undo_change),
]
