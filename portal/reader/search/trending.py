"""Today's words against the archive's."""

from collections.abc import Iterable

from django.http import Http404, HttpResponse
from django.shortcuts import render

from portal.access import SignedInRequest, open_to
from portal.reader.masthead import edition_of
from profiles.outlook import Outlook
from profiles.roles import Role
from stories.words.clouds import CloudWord
from stories.words.current import current_findings
from stories.words.findings import Findings
from stories.words.tally import WHOLE_SITE
from summarizer.terms import stems_of

SMALLEST_IN_A_PREVIEW = 3


@open_to(Role.READER)
def trending(request: SignedInRequest, category: str = WHOLE_SITE) -> HttpResponse:
    edition = edition_of(request)
    categories = edition.lists.categories.values()
    if category and category not in categories:
        raise Http404
    trends = _wanted(current_findings(), edition.outlook, request.user.languages)
    listed = [
        name for name in categories if trends.get(name) and name not in edition.outlook.muted_categories
    ]
    previews = {
        name: [each for each in trends[name] if each.size >= SMALLEST_IN_A_PREVIEW]
        for name in ([] if category else listed)
    }
    context = {
        "category": category,
        "words": trends.get(category),
        "categories": listed,
        "previews": previews,
    }
    return render(request, "search/trending.html", context)


def _wanted(findings: Findings, outlook: Outlook, languages: list[str]) -> dict[str, list[CloudWord]]:
    """The trends in the reader's languages, less muted words and those that only a muted category has."""
    muted = {language: stems for language in findings.backgrounds if (stems := outlook.muted_stems(language))}
    trends = {
        scope: [
            each
            for each in words
            if (not languages or each.language in languages)
            and all(stems.isdisjoint(stems_of(each.word, language)) for language, stems in muted.items())
        ]
        for scope, words in findings.trends.items()
    }

    def words_of(categories: Iterable[str]) -> set[str]:
        return {each.word for name in categories for each in trends.get(name, ())}

    off = outlook.muted_categories
    unwanted = words_of(off) - words_of(trends.keys() - {WHOLE_SITE, *off})
    trends[WHOLE_SITE] = [each for each in trends.get(WHOLE_SITE, ()) if each.word not in unwanted]
    return trends
