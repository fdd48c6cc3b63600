"""A category's keywords, and one keyword with its examples."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from categorizer.current import current_lists
from categorizer.decisions import Keyword
from categorizer.examples import examples_of
from categorizer.keyword_list import SHOWS, USUAL_WEIGHT, KeywordList
from portal.access import SignedInRequest, open_to
from portal.asking import go_back, text_in
from portal.desk.changes import last_changes
from portal.desk.changes_page import change_from
from portal.desk.editors import actions, aspects
from portal.desk.editors.asking import keyword_list, language_context
from portal.refusals import refusals_as_notices
from profiles.roles import Role

KEYWORDS_A_PAGE = 40


@open_to(Role.EDITOR)
@require_safe
def category(request: SignedInRequest, category_id: int) -> HttpResponse:
    context = language_context(request)
    language = context["language"]
    if (home := current_lists().homes.get(category_id)) != category_id:
        return redirect(f"/desk/categories/{home}/?language={language}" if home else "/desk/")
    keywords = keyword_list(category_id, language)
    show, sort = request.GET.get("show", "positive"), request.GET.get("sort", "weight")
    query = text_in(request.GET, "q")
    page = Paginator(keywords.stems(show, query, sort), KEYWORDS_A_PAGE).get_page(request.GET.get("page"))
    review_key = f"{category_id}:{language}"
    context |= {
        "keywords": keywords,
        "shows": [(each, len(keywords.shown(each))) for each in SHOWS],
        "show": "" if query else show,
        "sort": sort,
        "query": query,
        "page": page,
        "rows": [keywords.row(stem) for stem in page],
        "review": keywords.reviewed is not None
        and last_changes(aspects.REVIEW, [review_key]).get(review_key),
        "usual_weight": USUAL_WEIGHT,
    }
    return render(request, "desk/editors/keywords.html", context | {"tab": "categories"})


@open_to(Role.EDITOR)
@require_safe
@vary_on_headers("HX-Request")
def keyword(request: SignedInRequest, category_id: int) -> HttpResponse:
    context = language_context(request)
    keywords, stem = keyword_list(category_id, context["language"]), text_in(request.GET, "stem")
    if not stem:
        raise Http404
    context |= {"keywords": keywords, "row": keywords.row(stem), "examples": examples_of(keywords, stem)}
    if request.headers.get("HX-Request"):
        return render(request, "desk/editors/examples.html", context)
    everywhere = [KeywordList(keywords.lists, each, keywords.language) for each in keywords.lists.categories]
    key = aspects.keyword_key(Keyword(category_id, keywords.language, stem))
    context |= {
        "everywhere": sorted(
            ((each, each.entry(stem)) for each in everywhere), key=lambda pair: -pair[1].weight
        ),
        "decided": last_changes(aspects.DECISION, [key]).get(key),
    }
    return render(request, "desk/editors/keyword.html", context | {"tab": "categories"})


@open_to(Role.EDITOR)
@require_POST
def reviewed(request: SignedInRequest, category_id: int) -> HttpResponse:
    with refusals_as_notices(request), change_from(request) as change:
        actions.mark_reviewed(change, keyword_list(category_id, language_context(request)["language"]))
    return go_back(request, "/desk/")
