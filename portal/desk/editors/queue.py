"""Weak articles, one at a time, each filed with one key. A search reaches any other article."""

from collections.abc import Iterable
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import Truncator
from django.views.decorators.http import require_POST, require_safe

from categorizer.classifier import article_vector
from categorizer.current import current_lists
from categorizer.filing import recent_filings
from categorizer.models import Filing
from ingest.models import Article
from portal.access import SignedInRequest, open_to
from portal.asking import go_back, number_in, text_in
from portal.desk.changes_page import change_from
from portal.desk.editors import actions
from portal.desk.editors.asking import category_in, language_context
from portal.refusals import refusals_as_notices
from profiles.roles import Role

LISTED = 12
SUGGESTED = 3
CLUES = 5
OPENING_WORDS = 130
KEPT_KEYS = "u"


class Choice(NamedTuple):
    category: int
    name: str
    key: str
    clues: list[str]
    """The words that speak most for it, if it is among the nearest."""


def keys_for(names: Iterable[str]) -> dict[str, str]:
    """A letter of its own name where one is free. Earlier categories keep theirs when one is added."""
    keys: dict[str, str] = {}
    for name in names:
        free = [
            key
            for key in digits[1:] + "0" + ascii_lowercase
            if key not in KEPT_KEYS and key not in keys.values()
        ]
        keys[name] = next(key for key in [*name, *free] if key in free)
    return keys


@open_to(Role.EDITOR)
@require_safe
def queue(request: SignedInRequest) -> HttpResponse:
    query, asked, after = (
        text_in(request.GET, "q"),
        number_in(request.GET, "article"),
        number_in(request.GET, "after"),
    )
    context = language_context(request)
    weak = Filing.objects.filter(weak=True)
    if "language" in request.GET:
        weak = weak.filter(language=context["language"])
    else:
        context["language"] = ""
    if query:
        listed = recent_filings().filter(article__title__icontains=query)
    else:
        listed = weak.filter(article__lt=after) if after else weak
    columns = ("weak", "basis", "category__name", "article__title", "article__outlet")
    filings = list(listed.select_related("article", "category").only(*columns).order_by("-article")[:LISTED])
    if asked is None and filings and not query:
        asked = filings[0].pk
    context |= {
        "tab": "queue",
        "query": query,
        "waiting": weak.count(),
        "listed": [filing for filing in filings if filing.pk != asked],
    }
    if asked is not None:
        context |= _question(
            get_object_or_404(Filing.objects.select_related("article", "category"), pk=asked)
        )
    return render(request, "desk/editors/queue.html", context)


def _question(filing: Filing) -> dict[str, Any]:
    lists, analysis = current_lists(), filing.article.analysis()
    classifier, vector = lists.classifier(filing.language), article_vector(analysis)
    cosines = classifier.cosines(vector)
    clues = {}
    for name in sorted(cosines, key=cosines.__getitem__, reverse=True)[:SUGGESTED]:
        pull = {stem: value * classifier.lists[name].get(stem, 0) for stem, value in vector.items()}
        strongest = sorted(pull, key=pull.__getitem__, reverse=True)[:CLUES]
        clues[name] = [analysis.word_for[stem] for stem in strongest if pull[stem] > 0]
    keys = keys_for(lists.ids)
    choices = {name: Choice(lists.ids[name], name, key, clues.get(name, [])) for name, key in keys.items()}
    return {
        "filing": filing,
        "article": filing.article,
        "opening": Truncator(filing.article.text[: OPENING_WORDS * 20]).words(OPENING_WORDS),
        "choices": choices.values(),
        "nearest": [choices[name] for name in clues if clues[name]],
    }


@open_to(Role.EDITOR)
@require_POST
def label(request: SignedInRequest, article_id: int) -> HttpResponse:
    article = get_object_or_404(Article.objects.only("title"), pk=article_id)
    with refusals_as_notices(request), change_from(request) as change:
        actions.label_article(change, article, category_in(request.POST, "category"))
    return go_back(request, "/desk/queue/")
