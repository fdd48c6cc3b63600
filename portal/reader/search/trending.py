"""Today's words against the archive's."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from portal.access import open_to
from portal.reader.masthead import edition_of
from profiles.roles import Role
from stories.words.clouds import CloudWord
from stories.words.current import current_findings
from summarizer.terms import stems_of

SMALLEST_IN_A_PREVIEW = 3


@open_to(Role.READER)
def trending(request: HttpRequest, category: str = "") -> HttpResponse:
    edition, findings = edition_of(request), current_findings()
    categories, outlook = edition.lists.categories.values(), edition.outlook
    if category and category not in categories:
        raise Http404
    muted = {language: stems for language in findings.backgrounds if (stems := outlook.muted_stems(language))}

    def cloud(scope: str, smallest: int = 1) -> list[CloudWord]:
        return [
            each
            for each in findings.trends.get(scope, ())
            if each.size >= smallest
            and all(stems.isdisjoint(stems_of(each.word, language)) for language, stems in muted.items())
        ]

    listed = [
        name for name in categories if findings.trends.get(name) and name not in outlook.muted_categories
    ]
    previews = {} if category else {name: cloud(name, SMALLEST_IN_A_PREVIEW) for name in listed}
    context = {"category": category, "words": cloud(category), "categories": listed, "previews": previews}
    return render(request, "search/trending.html", context)
