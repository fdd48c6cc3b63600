"""Why a card is on the reader's page, and why its summary has those sentences."""

import time

from django.http import HttpResponse
from django.shortcuts import render

from portal.access import SignedInRequest, open_to
from portal.editions.coverages import coverages
from portal.editions.factors import with_bars
from portal.reader.masthead import edition_of
from portal.reader.news.story import story_or_404
from profiles.marks import Marks
from profiles.roles import Role
from summarizer.explanation import explain

RUNNERS_UP = 5


@open_to(Role.READER)
def why(request: SignedInRequest, story_id: int) -> HttpResponse:
    edition = edition_of(request)
    story = story_or_404(edition, story_id)
    marks = Marks.on(request.user, list(story.item.articles))
    [card] = edition.cards([story], marks)
    [coverage] = coverages([(edition.update_angle(story, marks) or edition.whole_angle(story)).key])
    explained = explain(coverage, edition.brief(story, coverage))
    left_out = sorted((each for each in explained if not each.chosen), key=lambda each: -each.score)
    chosen, runners_up = with_bars([each for each in explained if each.chosen], left_out[:RUNNERS_UP])
    window = edition.window
    ranked = story.id in window.stories
    reasons = edition.outlook.reasons(window.candidates, story.id, time.time()) if ranked else []
    context = {"card": card, "reasons": reasons, "chosen": chosen, "runners_up": runners_up}
    return render(request, "news/why.html", context)
