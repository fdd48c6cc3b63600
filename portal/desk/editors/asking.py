"""What the editors' pages read from a request."""

from typing import Any, NamedTuple

from django.conf.locale import LANG_INFO
from django.http import Http404, HttpRequest, QueryDict

from categorizer.current import current_lists, languages
from categorizer.keyword_list import KeywordList
from categorizer.keywords import last_review
from portal.asking import number_in
from summarizer.errors import Refusal

NAMES = {code: str(about["name"]) for code, about in LANG_INFO.items() if "name" in about} | {"zh": "Chinese"}


class Language(NamedTuple):
    code: str
    name: str


def language_context(request: HttpRequest) -> dict[str, Any]:
    """The language asked for, or else the site's commonest, and all that there are to choose from."""
    codes = languages()
    asked = request.GET.get("language")
    return {
        "language": asked if asked in codes else codes[0],
        "languages": [Language(code, NAMES.get(code, code)) for code in codes],
    }


def keyword_list(category_id: int, language: str) -> KeywordList:
    lists = current_lists()
    if category_id not in lists.homes:
        raise Http404
    review = last_review(category_id, language)
    return KeywordList(lists, category_id, language, review.stems if review else None)


def category_in(values: QueryDict, name: str) -> int:
    if (category := number_in(values, name)) is None:
        raise Refusal("Choose a category.")
    return category
