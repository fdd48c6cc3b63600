"""One story: the longer summary, its coverage in time order, and the words that set it apart."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from portal.access import open_to
from portal.editions.dossier import dossier
from portal.editions.edition import Edition
from portal.editions.story import CoveredStory
from portal.reader.masthead import edition_of
from portal.reader.news.beacon import view_ticket
from profiles.marks import Marks
from profiles.roles import Role


def story_or_404(edition: Edition, story_id: int) -> CoveredStory:
    if story := edition.story(story_id):
        return story
    raise Http404


@open_to(Role.READER, public_summaries=True)
def story_page(request: HttpRequest, story_id: int) -> HttpResponse:
    edition = edition_of(request)
    story, user = story_or_404(edition, story_id), edition.user
    if story.id != story_id:
        return redirect("story", story.id)
    marks = Marks.on(user, list(story.item.articles))
    [card] = edition.cards([story], marks)
    [longer] = edition.summaries([edition.whole_angle(story)], budget=edition.longer_budget)
    shown = dossier(story, card.reports)
    if not user:
        # With a sentence from each report, a visitor could piece a short text together.
        shown = shown._replace(timeline=[moment._replace(news="") for moment in shown.timeline])
    context = {"card": card, "longer": longer, "dossier": shown, "read": marks.read}
    if user:
        context["ticket"] = view_ticket(user, card.lead.id, card.newest)
    return render(request, "news/story.html", context)
