from datetime import timedelta

from django.conf import settings
from django.db.models import Min
from django.utils import timezone

from stories.models import Story
from stories.words.survey import survey_if_due, survey_is_due


def forget_empty_stories() -> None:
    """A story whose articles were pruned stays until every process's window must have let go of it."""
    start = timezone.now() - timedelta(days=settings.WINDOW_DAYS)
    recent = Story.objects.filter(members__article__published__gte=start)
    if settled := recent.aggregate(oldest=Min("revision"))["oldest"]:
        Story.objects.filter(revision__lt=settled, members=None, merged_into=None).delete()


CHORES = {survey_if_due: timedelta(seconds=10), forget_empty_stories: timedelta(days=1)}
HEAVY_WHEN = {survey_if_due: survey_is_due}
