"""Starting experiments, reading their results, and adopting a winner."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from portal.desk.admins.charts import plotted
from portal.desk.admins.forms import Arms, ExperimentForm, TuningForm
from portal.editions.experiments import results, running
from portal.editions.experiments.findings import Findings
from portal.editions.experiments.measures import GOALS
from portal.editions.models import Experiment
from portal.editions.tuning import in_force
from profiles.roles import Role
from summarizer import Refusal


@open_to(Role.ADMIN)
def overview(request: SignedInRequest) -> HttpResponse:
    current = in_force()
    context = {"current": current, "experiments": Experiment.objects.order_by("-started")}
    return render(
        request, "desk/experiments.html", context | _shown(results.standing_findings(current.tuning))
    )


@open_to(Role.ADMIN)
def new(request: SignedInRequest) -> HttpResponse:
    given = request.POST if request.method == "POST" else None
    values = TuningForm.values(in_force().tuning)
    form, arms = ExperimentForm(given), Arms(given, initial=[values, values], form_kwargs={"usual": values})
    if form.is_valid() and arms.is_valid():
        try:
            tunings = [arm.tuning for arm in arms if arm.cleaned_data]
            experiment = running.start(
                form.cleaned_data["name"], form.cleaned_data["goal"], tunings, request.user
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("experiment", experiment.pk)
    named = zip(running.ARM_NAMES, arms, strict=False)
    return render(
        request,
        "desk/experiment_new.html",
        {"tab": "experiments", "form": form, "arms": arms, "named": named},
    )


@open_to(Role.ADMIN)
def detail(request: SignedInRequest, experiment_id: int) -> HttpResponse:
    experiment = get_object_or_404(Experiment, pk=experiment_id)
    findings, arms, tuning = results.findings_of(experiment), running.arms_of(experiment), in_force().tuning
    context = {
        "experiment": experiment,
        "goal": GOALS[experiment.measure],
        "arms": list(zip(running.ARM_NAMES, arms, strict=False)),
        "enrolled": experiment.trials.count(),
        "in_force": tuning,
        "adopted": experiment.ended and findings.winner is not None and arms[findings.winner] == tuning,
    }
    return render(request, "desk/experiment.html", context | _shown(findings))


@open_to(Role.ADMIN)
@require_POST
def end(request: SignedInRequest, experiment_id: int) -> HttpResponse:
    running.end(get_object_or_404(Experiment, pk=experiment_id), request.user)
    messages.success(request, "The experiment has ended, and everyone has the weights in force.")
    return redirect("experiment", experiment_id)


@open_to(Role.ADMIN)
@require_POST
def adopt(request: SignedInRequest, experiment_id: int) -> HttpResponse:
    results.adopt_winner(get_object_or_404(Experiment, pk=experiment_id), request.user)
    return _adopted(request)


@open_to(Role.ADMIN)
@require_POST
def adopt_standing(request: SignedInRequest) -> HttpResponse:
    results.adopt_standing_winner(request.user)
    return _adopted(request)


def _adopted(request: SignedInRequest) -> HttpResponse:
    messages.success(request, f"Everyone now has the winner: {in_force().tuning}.")
    return redirect("weights")


def _shown(findings: Findings) -> dict[str, Any]:
    return {
        "tab": "experiments",
        "findings": findings,
        "charts": [(each, plotted(each)) for each in findings.charts],
    }
