from django.urls import path

from portal.desk import changes_page
from portal.desk.editors import accuracy, categories, deciding, keywords, queue, stories, transfer

urlpatterns = [
    path("", categories.overview),
    path("categories/add/", categories.add),
    path("categories/<int:category_id>/", keywords.category),
    path("categories/<int:category_id>/keyword/", keywords.keyword),
    path("categories/<int:category_id>/reviewed/", keywords.reviewed),
    path("categories/<int:category_id>/propose/", deciding.propose),
    path("categories/<int:category_id>/rename/", categories.rename),
    path("categories/<int:category_id>/merge/", categories.merge),
    path("keywords/save/", deciding.save),
    path("keywords/export/", transfer.export_lists),
    path("keywords/import/", transfer.import_lists),
    path("queue/", queue.queue),
    path("queue/<int:article_id>/", queue.label),
    path("accuracy/", accuracy.accuracy),
    path("stories/", stories.stories),
    path("stories/merge/", stories.merge),
    path("stories/<int:story_id>/", stories.story),
    path("stories/<int:story_id>/split/", stories.split),
    path("changes/", changes_page.changes),
    path("changes/<int:change_id>/undo/", changes_page.undo_change),
]
