"""The desk's first page, and adding, renaming and merging categories."""

from collections import Counter

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from categorizer.current import current_lists
from categorizer.keyword_list import KeywordList
from categorizer.models import Filing, Learning, Review
from portal.access import SignedInRequest, open_to
from portal.asking import go_back, text_in
from portal.desk.changes_page import change_from
from portal.desk.editors import actions
from portal.desk.editors.asking import category_in, language_context
from portal.refusals import refusals_as_notices
from profiles.roles import Role

WORDS_SHOWN = 9


@open_to(Role.EDITOR)
@require_safe
def overview(request: SignedInRequest) -> HttpResponse:
    context, lists = language_context(request), current_lists()
    language = context["language"]
    learning = Learning.objects.filter(language=language).only("trained", "articles", "labelled").first()
    labelled: Counter[int | None] = Counter()
    for category, count in (learning.labelled if learning else {}).items():
        labelled[lists.homes.get(int(category))] += count
    reviews = dict(Review.objects.filter(language=language).values_list("category", "stems"))
    categories = []
    for category in lists.categories:
        keywords = KeywordList(lists, category, language, reviews.get(category))
        words = [keywords.row(stem).word for stem in keywords.heaviest(WORDS_SHOWN)]
        categories.append({"keywords": keywords, "words": words, "labelled": labelled[category]})
    context |= {
        "categories": categories,
        "learning": learning,
        "weak": Filing.objects.filter(weak=True).count(),
    }
    return render(request, "desk/editors/categories.html", context | {"tab": "categories"})


@open_to(Role.EDITOR)
@require_POST
def add(request: SignedInRequest) -> HttpResponse:
    with refusals_as_notices(request):
        with change_from(request) as change:
            category = actions.add_category(change, text_in(request.POST, "name"))
        return redirect(f"/desk/categories/{category}/?language={language_context(request)['language']}")
    return go_back(request, "/desk/")


@open_to(Role.EDITOR)
@require_POST
def rename(request: SignedInRequest, category_id: int) -> HttpResponse:
    with refusals_as_notices(request), change_from(request) as change:
        actions.rename_category(change, category_id, text_in(request.POST, "name"))
    return go_back(request, "/desk/")


@open_to(Role.EDITOR)
@require_POST
def merge(request: SignedInRequest, category_id: int) -> HttpResponse:
    with refusals_as_notices(request), change_from(request) as change:
        actions.merge_category(change, category_id, category_in(request.POST, "into"))
    # The page of a merged category leads on to the one that took it in.
    return go_back(request, "/desk/")
