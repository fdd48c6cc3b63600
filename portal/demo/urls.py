from django.urls import path

from portal.demo import views

urlpatterns = [
    path("", views.welcome, name="demo"),
    path("enter/<name>/", views.enter, name="enter-demo"),
]
