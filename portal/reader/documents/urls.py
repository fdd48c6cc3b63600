from django.urls import path

from portal.reader.documents import views

app_name = "documents"
urlpatterns = [
    path("", views.documents, name="all"),
    path("<int:pk>/", views.summary, name="summary"),
    path("<int:pk>/delete/", views.delete, name="delete"),
    path("<int:pk>/<int:number>/", views.source, name="source"),
    path("<int:pk>/<int:number>/<int:start>/", views.source, name="passage"),
]
