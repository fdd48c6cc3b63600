from django.urls import path

from portal.reader.feedback import views

urlpatterns = [
    path("blind/", views.blind_test, name="blind"),
    path("blind/willing/", views.willing, name="blind-willing"),
    path("blind/vote/", views.vote, name="blind-vote"),
]
