"""The two lists, the chosen categories, and the newcomer's first choices."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from portal.access import SignedInRequest, open_to
from profiles import choosing
from profiles.models import User
from profiles.overview import overview_of
from profiles.roles import Role
from summarizer.errors import Refusal


def _pin(user: User, word: str, liked: bool) -> None:
    choosing.pin(user, [word], liked)


# A button beside a word has one of these names, and the word as its value.
BUTTONS: dict[str, tuple[Callable[[User, str], None], str]] = {
    "like": (partial(_pin, liked=True), "Pinned “{}”. It will not fade."),
    "dislike": (partial(_pin, liked=False), "Pinned “{}”. It will not fade."),
    "unpin": (choosing.unpin, "Unpinned “{}”."),
    "remove": (choosing.remove_keyword, "Removed “{}”. Reading will not bring it back."),
    "restore": (choosing.restore_keyword, "Reading can teach “{}” again."),
}


@open_to(Role.READER)
def keywords(request: SignedInRequest) -> HttpResponse:
    typed, error = request.POST.get("words", ""), None
    if request.method == "POST":
        liked = request.POST.get("list") != "negative"
        try:
            choosing.pin(request.user, choosing.split_phrases(typed) or [""], liked)
        except Refusal as refusal:
            error = refusal
        else:
            messages.success(request, f"You will see {'more' if liked else 'less'} about that.")
            return redirect("profile")
    context = {"tab": "keywords", "overview": overview_of(request.user), "typed": typed, "error": error}
    return render(request, "profile/keywords.html", context, status=400 if error else 200)


@open_to(Role.READER)
@require_POST
def change_keyword(request: SignedInRequest) -> HttpResponse:
    for name, (change, done) in BUTTONS.items():
        if word := request.POST.get(name):
            change(request.user, word)
            messages.success(request, done.format(word))
            return redirect("profile")
    raise Refusal("Choose a keyword, and what to do with it.")


@open_to(Role.READER)
@require_POST
def choose_categories(request: SignedInRequest) -> HttpResponse:
    choosing.choose_categories(request.user, request.POST.getlist("category"))
    messages.success(request, "Your categories are saved.")
    return redirect("profile")


@open_to(Role.READER)
@require_POST
def welcome(request: SignedInRequest) -> HttpResponse:
    categories, typed = request.POST.getlist("category"), request.POST.get("words", "")
    if "skip" in request.POST:
        categories, typed = [], ""
    try:
        choosing.welcome(request.user, categories, choosing.split_phrases(typed))
    except Refusal as refusal:
        context = {"error": refusal, "ticked": categories, "typed": typed}
        return render(request, "profile/welcome_again.html", context, status=400)
    if categories or typed.strip():
        messages.success(request, "Your page now leans that way. You can change it under Menu, Your profile.")
    return redirect("front")
