"""The blind test, as a reader takes it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from ingest.models import Article
from portal.access import SignedInRequest, open_to
from portal.editions.experiments import blind
from profiles.roles import Role
from summarizer import Refusal


class VoteForm(forms.Form):
    contest = forms.CharField()
    article_id = forms.IntegerField()
    position = forms.IntegerField(min_value=blind.NEITHER, max_value=1)


@open_to(Role.READER)
def blind_test(request: SignedInRequest) -> HttpResponse:
    agreed = blind.is_willing(request.user)
    question = blind.next_question(request.user) if agreed else None
    article = Article.objects.filter(pk=question.article_id).first() if question else None
    return render(
        request, "feedback/blind.html", {"willing": agreed, "question": question, "article": article}
    )


@open_to(Role.READER)
@require_POST
def willing(request: SignedInRequest) -> HttpResponse:
    agreed = "yes" in request.POST
    blind.set_willing(request.user, agreed)
    return redirect("blind" if agreed else "front")


@open_to(Role.READER)
@require_POST
def vote(request: SignedInRequest) -> HttpResponse:
    form = VoteForm(request.POST)
    if not form.is_valid():
        raise Refusal("That is not a vote from the blind test’s page.")
    blind.vote(request.user, **form.cleaned_data)
    messages.success(request, "Thank you. Your vote has been added to the totals.")
    return redirect("blind")
