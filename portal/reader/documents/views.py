from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.access import SignedInRequest, open_to
from portal.editions.documents import RATE
from portal.editions.tuning import in_force
from portal.limits import TooOften, caller, spend
from portal.reader.documents.excerpt import excerpt
from portal.reader.documents.forms import BriefForm, DocumentsForm
from portal.reader.documents.saved import save_summary, summarize_again
from profiles.roles import Role
from summarizer import Refusal, Sentence
from summarizer.words import word_count

ON_A_PAGE = 20


@open_to(Role.READER)
def documents(request: SignedInRequest) -> HttpResponse:
    form = DocumentsForm(request.POST, request.FILES) if request.method == "POST" else DocumentsForm()
    refusal = None
    if form.is_valid():
        try:
            spend("summaries", RATE, caller(request))
            brief = form.brief(in_force().tuning.weights)
            return redirect("documents:summary", save_summary(request.user, form.documents(), brief).pk)
        except Refusal as caught:
            refusal = caught
    saved = request.user.saved_summaries.defer("sentences").annotate(count=Count("documents")).order_by("-id")
    page = Paginator(saved, ON_A_PAGE).get_page(request.GET.get("page"))
    return _form_page(request, "documents/documents.html", form, refusal, page=page)


@open_to(Role.READER)
def summary(request: SignedInRequest, pk: int) -> HttpResponse:
    saved = get_object_or_404(request.user.saved_summaries, pk=pk)
    chosen = {name: getattr(saved, name) for name in BriefForm.base_fields}
    form = BriefForm(request.POST if request.method == "POST" else None, initial=chosen)
    refusal = None
    if form.is_valid():
        try:
            spend("summaries", RATE, caller(request))
            summarize_again(saved, form.brief(in_force().tuning.weights))
            return redirect("documents:summary", pk)
        except Refusal as caught:
            refusal = caught
    sources = list(saved.documents.defer("text"))
    cited = [(sentence, sources[sentence["document"]]) for sentence in saved.sentences]
    context = {
        "saved": saved,
        "sources": sources,
        "cited": cited,
        "words": sum(word_count(sentence["text"]) for sentence in saved.sentences),
        "compression": 100 * saved.compression,
        "retention": 100 * saved.retention,
    }
    return _form_page(request, "documents/summary.html", form, refusal, **context)


@open_to(Role.READER)
@require_safe
def source(request: SignedInRequest, pk: int, number: int, start: int = 0) -> HttpResponse:
    saved = get_object_or_404(request.user.saved_summaries, pk=pk)
    document = get_object_or_404(saved.documents, number=number - 1)
    marked = [Sentence(**sentence) for sentence in saved.sentences if sentence["document"] == document.number]
    context = {"saved": saved, "document": document, "part": excerpt(document.text, marked, start)}
    return render(request, "documents/source.html", context)


@open_to(Role.READER)
@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    saved = get_object_or_404(request.user.saved_summaries, pk=pk)
    saved.delete()
    messages.success(request, f"Deleted “{saved.title}” and its documents.")
    return redirect("documents:all")


def _form_page(
    request: SignedInRequest, template: str, form: BriefForm, refusal: Refusal | None, **context: object
) -> HttpResponse:
    """A refusal is shown on the form, so that what was pasted is not lost."""
    context |= {"form": form, "refusal": refusal}
    response = render(request, template, context, status=400 if form.is_bound else 200)
    if isinstance(refusal, TooOften):
        response.status_code, response["Retry-After"] = 429, refusal.retry_after
    return response
