from django.urls import path

from portal.desk.admins import experiments, status, weights

urlpatterns = [
    path("weights/", weights.weights, name="weights"),
    path("weights/preview/", weights.preview, name="weights-preview"),
    path("weights/<int:number>/restore/", weights.restore),
    path("experiments/", experiments.overview, name="experiments"),
    path("experiments/new/", experiments.new, name="experiment-new"),
    path("experiments/blind/adopt/", experiments.adopt_standing, name="blind-adopt"),
    path("experiments/<int:experiment_id>/", experiments.detail, name="experiment"),
    path("experiments/<int:experiment_id>/end/", experiments.end, name="experiment-end"),
    path("experiments/<int:experiment_id>/adopt/", experiments.adopt, name="experiment-adopt"),
    path("status/", status.status_page, name="status"),
    path("status/retry/", status.retry, name="retry-set-aside"),
]
