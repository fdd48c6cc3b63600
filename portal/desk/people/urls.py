from django.urls import path

from portal.desk.people import views

urlpatterns = [
    path("people/", views.people, name="people"),
    path("people/<int:user_id>/", views.change_account, name="change-account"),
    path("people/invite/", views.invite, name="invite"),
    path("people/invite/<int:invitation_id>/withdraw/", views.withdraw, name="withdraw-invitation"),
    path("people/admission/", views.set_admission, name="set-admission"),
]
