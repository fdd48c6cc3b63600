"""One page for k1, k2, A, B and the method, with their effect on a real article."""

import time
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.timezone import get_current_timezone
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from portal.asking import number_in
from portal.desk.admins.forms import TuningForm, WeightsForm
from portal.editions.coverages import coverages
from portal.editions.edition import Angle, Edition
from portal.editions.factors import with_bars
from portal.editions.front_page import Section, in_section
from portal.editions.models import WeightsVersion
from portal.editions.story import CoveredStory
from portal.editions.tuning import Tuning, in_force, roll_back, set_tuning
from portal.refusals import refusals_as_notices
from profiles.marks import Marks
from profiles.roles import Role
from summarizer import Refusal
from summarizer.explanation import Explanation, explain
from summarizer.taste import stated_taste
from summarizer.weights import PRESETS

VERSIONS_SHOWN = 30
STORIES_OFFERED = 20
MOST_LEFT_OUT = 40


@open_to(Role.ADMIN)
def weights(request: SignedInRequest) -> HttpResponse:
    current = in_force()
    given = request.POST.copy() if request.method == "POST" else QueryDict(mutable=True)
    if not given:
        given.update(TuningForm.values(current.tuning) | {"based_on": str(current.version)})
    if preset := PRESETS.get(request.POST.get("preset", "")):
        given["a"], given["b"] = (f"{value:g}" for value in preset)
    form = WeightsForm(given)
    if form.is_valid() and "save" in request.POST:
        if form.tuning == current.tuning:
            messages.info(request, f"These are the weights in force: {form.tuning}.")
            return redirect("weights")
        try:
            set_tuning(form.tuning, request.user, form.cleaned_data["based_on"], form.cleaned_data["note"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            given["based_on"] = str(current.version)
        else:
            messages.success(request, f"Saved: {form.tuning}. Readers get it on their next page.")
            return redirect("weights")
    edition = Edition(request.user)
    choices = _top_stories(edition)
    versions = WeightsVersion.objects.order_by("-number")[:VERSIONS_SHOWN]
    zone = get_current_timezone()
    context = {
        "tab": "weights",
        "current": current,
        "choices": choices,
        "presets": PRESETS.items(),
        "versions": [(each, Tuning.load(each.tuning), each.created.astimezone(zone)) for each in versions],
        "original": Tuning(),
    }
    return render(request, "desk/weights.html", context | _preview(edition, form, choices))


@open_to(Role.ADMIN)
@require_POST
def preview(request: SignedInRequest) -> HttpResponse:
    context = _preview(Edition(request.user), WeightsForm(request.POST), [])
    return render(request, "desk/weights_preview.html", context)


@open_to(Role.ADMIN)
@require_POST
def restore(request: SignedInRequest, number: int) -> HttpResponse:
    based_on = number_in(request.POST, "based_on")
    with refusals_as_notices(request):
        roll_back(number, request.user, -1 if based_on is None else based_on)
        messages.success(request, f"The weights of version {number} are back in force.")
    return redirect("weights")


def _top_stories(edition: Edition) -> list[CoveredStory]:
    allowed = in_section(edition, Section(with_read=True), Marks())
    return edition.stories(
        edition.outlook.best(edition.window.candidates, allowed, STORIES_OFFERED, time.time())
    )


def _preview(edition: Edition, form: WeightsForm, otherwise: list[CoveredStory]) -> dict[str, Any]:
    if not form.is_valid():
        return {"form": form}
    given = form.cleaned_data
    stories = (edition.stories([given["story"]]) if given["story"] else []) or otherwise
    if not stories:
        return {"form": form}
    story = stories[0]
    [coverage] = coverages([Angle(story, story.reports[:1]).key])
    brief = replace(edition.brief(story, coverage), weights=form.tuning.weights, method=form.tuning.method)
    if typed := bool(given["likes"] or given["dislikes"]):
        taste = stated_taste(given["likes"].split(","), given["dislikes"].split(","), coverage.language)
        brief = replace(brief, taste=taste)
    explained = explain(coverage, replace(brief, taste={})), explain(coverage, brief)
    room = MOST_LEFT_OUT if given["left_out"] else 0
    generic, personal = with_bars(*(_chosen_first(side, room) for side in explained))
    sides = [
        {
            "title": title,
            "chosen": [each for each in side if each.explanation.chosen],
            "rest": [each for each in side if not each.explanation.chosen],
        }
        for title, side in (("Generic", generic), ("For those keywords" if typed else "For you", personal))
    ]
    alike = [each.chosen for each in explained[0]] == [each.chosen for each in explained[1]]
    return {"form": form, "story": story, "sides": sides, "alike": alike, "has_taste": bool(brief.taste)}


def _chosen_first(sentences: list[Explanation], most_others: int) -> list[Explanation]:
    others = [each for each in sentences if not each.chosen]
    return [each for each in sentences if each.chosen] + others[:most_others]
