"""Exporting and importing keyword lists."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from categorizer.current import current_lists
from categorizer.keyword_list import KeywordList
from categorizer.spreadsheet import LARGEST_FILE, export_csv, read_csv
from portal.access import SignedInRequest, open_to
from portal.asking import go_back, number_in
from portal.desk.editors.asking import language_context
from portal.desk.editors.deciding import preview
from profiles.roles import Role
from summarizer.errors import Refusal


@open_to(Role.EDITOR)
@require_safe
def export_lists(request: SignedInRequest) -> HttpResponse:
    lists, language = current_lists(), language_context(request)["language"]
    category = number_in(request.GET, "category")
    chosen = [KeywordList(lists, each, language) for each in ([category] if category else lists.categories)]
    name = slugify(f"keywords {chosen[0].name if category else ''} {language}")
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    return HttpResponse(export_csv(chosen), content_type="text/csv; charset=utf-8", headers=headers)


@open_to(Role.EDITOR)
@require_POST
def import_lists(request: SignedInRequest) -> HttpResponse:
    language = language_context(request)["language"]
    try:
        if not (files := request.FILES.getlist("file")):
            raise Refusal("Choose a CSV file.")
        data, adopt = files[0].read(LARGEST_FILE + 1), "adopt" in request.POST
        if proposal := read_csv(data, current_lists(), language, adopt_learned=adopt):
            return preview(request, proposal)
        messages.info(
            request, "The file changes nothing: no row is edited, or its decisions are in force already."
        )
    except Refusal as refusal:
        messages.error(request, f"Nothing was imported. {refusal}")
    return go_back(request, "/desk/")
