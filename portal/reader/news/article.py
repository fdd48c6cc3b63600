"""One article in full, with the reader's summary marked in it."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from ingest.models import Article
from ingest.pictures import thumbnail
from portal.access import SignedInRequest, open_to
from portal.editions.edition import Angle
from portal.reader.masthead import edition_of
from portal.reader.news.beacon import view_ticket
from portal.reader.passages import lines_of, paragraphs
from profiles.roles import Role
from summarizer.words import word_count

WORDS_A_MINUTE = 230


@open_to(Role.READER)
def article(request: SignedInRequest, article_id: int) -> HttpResponse:
    stored = get_object_or_404(
        Article.objects.select_related("membership"), pk=article_id, membership__isnull=False
    )
    edition = edition_of(request)
    stories = edition.stories([stored.membership.story_id])
    reports = [report for story in stories for report in story.reports if report.id == article_id]
    if not reports:
        raise Http404
    [card] = edition.cards(stories, updates=False)
    [summary] = edition.summaries([Angle(card.story, (reports[0],))])
    marked = [(sentence.start, sentence.end) for sentence in summary]
    context = {
        "article": stored,
        "card": card,
        "summary": summary,
        "paragraphs": paragraphs(stored.text, lines_of(stored.text), marked, stored.analysis().spans),
        "minutes": max(1, round(word_count(stored.text) / WORDS_A_MINUTE)),
        "ticket": view_ticket(request.user, article_id, card.newest),
    }
    return render(request, "news/article.html", context)


@open_to(Role.READER, public_summaries=True)
def picture(request: SignedInRequest, article_id: int) -> HttpResponse:
    if (webp := thumbnail(article_id)) is None:
        raise Http404
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": "private, max-age=604800"})
