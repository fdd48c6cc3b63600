"""From a form to a proposal, from a proposal to its preview, and from there to the lists."""

from typing import NamedTuple

import msgspec
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from categorizer.current import current_lists
from categorizer.decisions import Decision, Keyword, Proposal, check_proposal
from categorizer.keyword_list import KeywordList, Row
from portal.access import SignedInRequest, open_to
from portal.asking import go_back, number_in, origin
from portal.desk.changes import last_changes, latest_change
from portal.desk.changes_page import change_from
from portal.desk.editors import actions, aspects
from portal.desk.editors.asking import keyword_list, language_context
from portal.desk.editors.effects import effects_of
from portal.desk.models import Change
from portal.refusals import refusals_as_notices
from profiles.roles import Role
from summarizer.errors import Refusal

MOST_SHOWN = 50


class Line(NamedTuple):
    category: str
    language: str
    now: Row
    decision: Decision | None
    replaces: Change | None


@open_to(Role.EDITOR)
@require_POST
def propose(request: SignedInRequest, category_id: int) -> HttpResponse:
    with refusals_as_notices(request):
        keywords = keyword_list(category_id, language_context(request)["language"])
        proposal = _proposal(keywords, request.POST)
        # Approving what is already in force moves nothing, so there is nothing to preview.
        if request.POST["action"] != "approve" or any(each.stem not in keywords.weights for each in proposal):
            return preview(request, proposal)
        with change_from(request) as change:
            actions.decide(change, proposal)
    return go_back(request, "/desk/")


def preview(request: SignedInRequest, proposal: Proposal) -> HttpResponse:
    check_proposal(proposal)
    lists, seen = current_lists(), number_in(request.POST, "seen")
    keys = {keyword: aspects.keyword_key(keyword) for keyword in proposal}
    earlier = last_changes(aspects.DECISION, keys.values())
    lines = []
    # Whatever replaces a decision comes first, so that a long import cannot hide it.
    for keyword in sorted(proposal, key=lambda keyword: keys[keyword] not in earlier)[:MOST_SHOWN]:
        keywords = KeywordList(lists, keyword.category, keyword.language)
        now = keywords.row(keyword.stem)
        replaces = earlier.get(keys[keyword]) if now.ruling else None
        lines.append(Line(keywords.name, keyword.language, now, proposal[keyword], replaces))
    effects = effects_of(proposal, lists)
    context = {
        "tab": "categories",
        "description": actions.describe(proposal),
        "lines": lines,
        "more_lines": len(proposal) - len(lines),
        "effects": effects,
        "moves": effects.moves[:MOST_SHOWN],
        "proposal": msgspec.json.encode(list(proposal.items())).decode(),
        "seen": latest_change() if seen is None else seen,
        "next": origin(request, "/desk/"),
    }
    return render(request, "desk/editors/preview.html", context)


@open_to(Role.EDITOR)
@require_POST
def save(request: SignedInRequest) -> HttpResponse:
    with refusals_as_notices(request), change_from(request) as change:
        try:
            pairs = msgspec.json.decode(
                request.POST.get("proposal", ""), type=list[tuple[Keyword, Decision | None]]
            )
        except msgspec.DecodeError as error:
            raise Refusal("The preview could not be read. Make the change again.") from error
        actions.decide(change, dict(pairs))
    return go_back(request, "/desk/")


def _proposal(keywords: KeywordList, form: QueryDict) -> Proposal:
    action, stems = form.get("action", ""), form.getlist("stem")
    if action == "add":
        if not (words := form.get("words", "").replace(",", " ").split()):
            raise Refusal("Type the keywords to add.")
        return keywords.add(words, number_in(form, "weight"))
    if not stems:
        raise Refusal("Tick the keywords that you mean first.")
    return keywords.propose(action, stems, number_in(form, "weight"), number_in(form, "to"))
