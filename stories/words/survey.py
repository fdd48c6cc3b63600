"""Taking the survey of the site's words, from an even sample of the archive and of today's articles."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import batched

import msgspec
from django.db.models import F, QuerySet
from django.utils import timezone

from ingest.models import Article
from stories.models import Membership, WordSurvey
from stories.revisions import current_revision
from stories.words.background import Background
from stories.words.current import current_findings
from stories.words.tally import Counted, findings_of

TODAY = timedelta(hours=24)
SAMPLE = 2000
FRESH_FOR = timedelta(minutes=20)
QUIET_FOR = timedelta(hours=2)
BATCH = 200


def survey_is_due() -> bool:
    """Early when many articles have come at once, and late when none have."""
    if not (last := WordSurvey.objects.defer("findings").first()):
        return True
    age, changed = timezone.now() - last.taken, last.revision != current_revision()
    return age >= (FRESH_FOR if changed else QUIET_FOR) or _recent().count() > 1.2 * last.recent_articles


def survey_if_due() -> None:
    if survey_is_due():
        survey_words()


def survey_words() -> None:
    taken, revision, recent = timezone.now(), current_revision(), _recent().count()
    findings = findings_of(_articles())
    # Search stems a query in each of these languages, and a sample may miss a rare one.
    for language in current_findings().backgrounds:
        findings.backgrounds.setdefault(language, Background())
    survey = WordSurvey(1, taken, revision, recent, msgspec.msgpack.encode(findings))
    survey.save()


def _recent() -> QuerySet[Membership]:
    return Membership.objects.filter(article__published__gte=timezone.now() - TODAY)


def _articles() -> Iterator[Counted]:
    """A copy of a wire text does not make its words any more of a trend."""
    today, sampled = (
        _sample(members.filter(copy_of=None)) for members in (_recent(), Membership.objects.all())
    )
    wanted = sorted(today | sampled)
    articles = Article.objects.annotate(category=F("filing__category__name"), story=F("membership__story"))
    for batch in batched(wanted, BATCH):
        for each in articles.filter(pk__in=batch):
            yield Counted(
                each.analysis(), each.category or "", each.story, each.pk in today, each.pk in sampled
            )


def _sample(members: QuerySet[Membership]) -> set[int]:
    ids = list(members.order_by("pk").values_list("pk", flat=True))
    return {ids[step * len(ids) // SAMPLE] for step in range(SAMPLE)} if ids else set()
